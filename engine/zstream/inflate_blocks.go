package zstream

// Block types (RFC 1951, 3.2.3).
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

// A match repeats earlier output.
type match struct{ length, distance int }

func (z *Inflater) startBlock(field uint32) outcome {
	z.lastBlock = field&1 != 0
	switch field >> 1 {
	case storedBlock:
		z.input.alignToByte()
		return z.enter(atStoredLength)
	case fixedBlock:
		return z.useFixedCodes()
	case dynamicBlock:
		return z.enter(atCodeCounts)
	default:
		return z.fail("invalid block type")
	}
}

func (z *Inflater) endBlock() outcome {
	if !z.lastBlock {
		return z.enter(atBlockHeader)
	}
	if z.nowrap {
		return z.enter(atEnd)
	}
	z.input.alignToByte()
	return z.enter(atTrailer)
}

func (z *Inflater) startStoredBlock(field uint32) outcome {
	length, complement := uint16(field), uint16(field>>16)
	if length != ^complement {
		return z.fail("invalid stored block lengths")
	}
	z.storedBytes = int(length)
	return z.enter(inStoredBlock)
}

func (z *Inflater) copyStoredBlock() outcome {
	room := z.out[z.produced:]
	n := z.input.readBytes(room[:min(len(room), z.storedBytes)])
	z.produced += n
	z.storedBytes -= n
	switch {
	case z.storedBytes == 0:
		return z.endBlock()
	case n == len(room):
		return halted
	default:
		return starved
	}
}

// decodeBlock goes on after the output is full, until it has a byte to write: a caller whose buffer fits exactly
// expects to hear in the same call that the stream has ended.
func (z *Inflater) decodeBlock() outcome {
	input := &z.input
	for {
		if z.match.length > 0 && !z.copyMatch() {
			return halted
		}
		e := z.copyLiterals()
		switch {
		case e.totalBits() > input.count:
			return starved
		case e&literalEntry != 0:
			return halted
		case e&endOfBlockEntry != 0:
			input.drop(e.codeLength())
			return z.endBlock()
		case e&invalidEntry != 0:
			return z.fail("invalid literal/length code")
		}

		afterLength := input.bits >> e.totalBits()
		d := z.distances.decode(afterLength)
		size := e.totalBits() + d.totalBits()
		m := match{e.value(input.bits), d.value(afterLength)}
		switch {
		case size > input.count:
			return starved
		case d&invalidEntry != 0:
			return z.fail("invalid distance code")
		case m.distance > z.produced+len(z.history):
			return z.fail("invalid distance too far back")
		}
		input.drop(size)
		z.match = m
	}
}

// copyLiterals writes literals while it can. It returns the symbol that stopped it, which is left in a filled input.
func (z *Inflater) copyLiterals() entry {
	input := &z.input
	for {
		input.fill()
		e := z.literals.decode(input.bits)
		if e&literalEntry == 0 || e.codeLength() > input.count || z.produced >= len(z.out) {
			return e
		}
		z.out[z.produced] = byte(e.base())
		z.produced++
		input.drop(e.codeLength())
	}
}

// copyMatch reports whether the output had room for all of the match.
func (z *Inflater) copyMatch() bool {
	at, end := z.produced, min(z.produced+z.match.length, len(z.out))
	z.match.length -= end - at
	z.produced = end

	from := at - z.match.distance
	if from < 0 {
		at += copy(z.out[at:end], z.history[len(z.history)+from:])
		from = 0
	}
	for at < end { // a match that overlaps itself doubles with each copy
		at += copy(z.out[at:end], z.out[from:at])
	}
	return z.match.length == 0
}
