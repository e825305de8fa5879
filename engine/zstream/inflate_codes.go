package zstream

// codeHeader is the progress through a block's description of its codes (RFC 1951, 3.2.7).
type codeHeader struct {
	literals, distances, lengthCodes int // how many lengths are given for each code
	read                             int
}

func fillLengths(lengths []uint8, length uint8) {
	for i := range lengths {
		lengths[i] = length
	}
}

// useFixedCodes installs the codes of RFC 1951, 3.2.6.
func (z *Inflater) useFixedCodes() outcome {
	if !z.hasFixedCodes {
		literals, distances := z.lengths[:fixedLiteralSymbols], z.lengths[fixedLiteralSymbols:]
		fillLengths(literals, 8)
		fillLengths(literals[144:256], 9)
		fillLengths(literals[256:280], 7)
		fillLengths(distances, 5)
		z.hasFixedCodes = z.literals.build(literalAlphabet, literals) && z.distances.build(distanceAlphabet, distances)
	}
	return z.enter(inCodedBlock)
}

func (z *Inflater) startCodeHeader(field uint32) outcome {
	z.header = codeHeader{literals: 257 + int(field&31), distances: 1 + int(field>>5&31), lengthCodes: 4 + int(field>>10)}
	if z.header.literals > literalSymbols || z.header.distances > distanceSymbols {
		return z.fail("too many length or distance symbols")
	}
	z.hasFixedCodes = false
	clear(z.lengths[:lengthSymbols])
	return z.enter(inLengthCode)
}

// lengthCode borrows the distance code's memory, which is idle until all lengths are read.
func (z *Inflater) lengthCode() *huffmanCode { return &z.distances }

func (z *Inflater) readLengthCode() outcome {
	order := [lengthSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	for h := &z.header; h.read < h.lengthCodes; h.read++ {
		length, ok := z.input.read(3)
		if !ok {
			return starved
		}
		z.lengths[order[h.read]] = uint8(length)
	}
	if !z.lengthCode().build(lengthAlphabet, z.lengths[:lengthSymbols]) {
		return z.fail("invalid code lengths set")
	}
	z.header.read = 0
	return z.enter(inCodeLengths)
}

func (z *Inflater) readCodeLengths() outcome {
	h, input := &z.header, &z.input
	lengths := z.lengths[:h.literals+h.distances]
	for h.read < len(lengths) {
		input.fill()
		e := z.lengthCode().decode(input.bits)
		if e.totalBits() > input.count {
			return starved
		}
		symbol, extra := e.base(), e.value(input.bits)-e.base()
		input.drop(e.totalBits())

		length, repeats := uint8(0), 3+extra
		switch {
		case symbol < repeatPrevious: // zlib reads an empty code as zeros too
			lengths[h.read] = uint8(symbol)
			h.read++
			continue
		case symbol == repeatZeroLong:
			repeats = 11 + extra
		case symbol == repeatPrevious && h.read > 0:
			length = lengths[h.read-1]
		}
		if symbol == repeatPrevious && h.read == 0 || h.read+repeats > len(lengths) {
			return z.fail("invalid bit length repeat")
		}
		fillLengths(lengths[h.read:h.read+repeats], length)
		h.read += repeats
	}
	return z.useCodes(lengths[:h.literals], lengths[h.literals:])
}

func (z *Inflater) useCodes(literals, distances []uint8) outcome {
	switch {
	case literals[endOfBlockSymbol] == 0:
		return z.fail("invalid code -- missing end-of-block")
	case !z.literals.build(literalAlphabet, literals):
		return z.fail("invalid literal/lengths set")
	case !z.distances.build(distanceAlphabet, distances):
		return z.fail("invalid distances set")
	default:
		return z.enter(inCodedBlock)
	}
}
