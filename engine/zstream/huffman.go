package zstream

import "math/bits"

const (
	maxCodeLength = 15

	endOfBlockSymbol = 256
	// The fixed codes have two more symbols each, which must not occur.
	literalSymbols, fixedLiteralSymbols   = 286, 288
	distanceSymbols, fixedDistanceSymbols = 30, 32
	lengthSymbols                         = 19
)

// An entry is a decoded symbol. From the top: 16 bits of base value, 4 of kind, 4 that count the extra bits
// after the code, and 8 for the code's length. The zero entry stands for a code too long for the table.
type entry uint32

const (
	literalEntry entry = 1 << (12 + iota)
	endOfBlockEntry
	invalidEntry
)

func newEntry(base, extraBits int) entry { return entry(base<<16 | extraBits<<8) }

func (e entry) codeLength() uint { return uint(e & 0xf) }
func (e entry) extraBits() uint  { return uint(e >> 8 & 0xf) }
func (e entry) totalBits() uint  { return e.codeLength() + e.extraBits() }
func (e entry) base() int        { return int(e >> 16) }

// value adds the extra bits to the base. The input starts at the code.
func (e entry) value(input uint64) int {
	return e.base() + int(input>>e.codeLength()&(1<<e.extraBits()-1))
}

// An alphabet gives symbols their meanings (RFC 1951, 3.2.5 and 3.2.7).
type alphabet uint8

const (
	literalAlphabet alphabet = iota // literals, the end of a block, and match lengths
	distanceAlphabet
	lengthAlphabet // the code lengths of the other two
)

const (
	repeatPrevious = 16 + iota
	repeatZero
	repeatZeroLong
)

func (a alphabet) entry(symbol int) entry {
	switch a {
	case literalAlphabet:
		switch n := symbol - (endOfBlockSymbol + 1); {
		case symbol < endOfBlockSymbol:
			return literalEntry | newEntry(symbol, 0)
		case symbol == endOfBlockSymbol:
			return endOfBlockEntry
		case n < 4:
			return newEntry(3+n, 0)
		case n < 28:
			return newEntry(3+(4+n%4)<<(n/4-1), n/4-1)
		case n == 28:
			return newEntry(258, 0)
		}
	case distanceAlphabet:
		switch {
		case symbol < 2:
			return newEntry(1+symbol, 0)
		case symbol < distanceSymbols:
			return newEntry(1+(2+symbol%2)<<(symbol/2-1), symbol/2-1)
		}
	case lengthAlphabet:
		if symbol < repeatPrevious {
			return newEntry(symbol, 0)
		}
		return newEntry(symbol, [...]int{2, 3, 7}[symbol-repeatPrevious])
	}
	return invalidEntry
}

const maxTableBits = 10

// A huffmanCode decodes short codes by one look-up, and the rare long ones by their canonical order. With no
// sub-tables it is quick to build, which is much of the cost of a small stream.
type huffmanCode struct {
	table  [1 << maxTableBits]entry
	mask   uint64
	sorted [fixedLiteralSymbols]entry // by code
	// For each length, the code and the index in sorted that follow its last symbol.
	endCode, endIndex [maxCodeLength + 1]int
}

// build reports whether lengths describe a code that zlib accepts: a complete one, an empty one, or (except for
// code lengths) a single code of one bit.
func (h *huffmanCode) build(a alphabet, lengths []uint8) bool {
	var counts [maxCodeLength + 1]int
	for _, length := range lengths {
		counts[length]++
	}
	code, index, longest := 0, 0, 0
	for length := 1; length <= maxCodeLength; length++ {
		code = 2*code + counts[length]
		h.endCode[length], h.endIndex[length] = code, index // the loop below advances the index
		if index += counts[length]; counts[length] > 0 {
			longest = length
		}
	}
	complete, single := code == 1<<maxCodeLength, index == 1 && longest == 1 && a != lengthAlphabet
	if !complete && !single && index > 0 {
		return false
	}
	for symbol, length := range lengths {
		if length > 0 {
			h.sorted[h.endIndex[length]] = a.entry(symbol) | entry(length)
			h.endIndex[length]++
		}
	}
	if h.table[0] = 0; !complete {
		h.table[0] = invalidEntry | 1
	}
	h.fillTable(min(max(longest, 1), maxTableBits))
	return true
}

// fillTable doubles the table for each length, which repeats the shorter codes, then adds that length's codes.
func (h *huffmanCode) fillTable(tableBits int) {
	for length := 1; length <= tableBits; length++ {
		copy(h.table[1<<(length-1):], h.table[:1<<(length-1)])
		code := 2 * h.endCode[length-1]
		for i, e := range h.sorted[h.endIndex[length-1]:h.endIndex[length]] {
			h.table[bits.Reverse16(uint16(code+i))>>(16-length)] = e
		}
	}
	h.mask = 1<<tableBits - 1
}

// decode finds the code at the start of input. The result counts only if input holds that many real bits.
func (h *huffmanCode) decode(input uint64) entry {
	if e := h.table[input&h.mask%(1<<maxTableBits)]; e != 0 {
		return e
	}
	return h.decodeLong(input)
}

func (h *huffmanCode) decodeLong(input uint64) entry {
	reversed := int(bits.Reverse16(uint16(input)))
	for length := maxTableBits + 1; ; length++ { // ends, as a code with long members is complete
		if beyond := reversed>>(16-length) - h.endCode[length]; beyond < 0 {
			return h.sorted[h.endIndex[length]+beyond]
		}
	}
}
