package zstream

import (
	"hash"
	"hash/adler32"
	"math/bits"
)

// A stage is the item that an Inflater reads next. Each item is taken whole or not at all.
type stage uint8

const (
	atHeader stage = iota
	atDictionaryID
	awaitingDictionary
	atBlockHeader
	atStoredLength
	inStoredBlock
	atCodeCounts
	inLengthCode
	inCodeLengths
	inCodedBlock
	atTrailer
	atEnd
	corrupt
)

// An outcome is how one step of inflation ended.
type outcome uint8

const (
	advanced outcome = iota
	starved          // all the input is taken, and more is needed
	halted           // more input would not help
)

// An Inflater decompresses one stream at a time.
type Inflater struct {
	inflation
	// These survive Reset, which makes it cheap.
	nowrap              bool
	checksum            hash.Hash32
	history             []byte // at least the last window of earlier calls' output
	literals, distances huffmanCode
	hasFixedCodes       bool
	lengths             [fixedLiteralSymbols + fixedDistanceSymbols]uint8
}

// inflation is the progress through one stream.
type inflation struct {
	stage stage
	err   error
	input bitReader

	out              []byte // of the current call
	produced, summed int

	dictionaryID uint32
	lastBlock    bool
	storedBytes  int // left in a stored block
	header       codeHeader
	match        match // what the output had no room for
}

// NewInflater returns an Inflater for zlib streams, or with nowrap for raw DEFLATE as in ZIP and GZIP files.
func NewInflater(nowrap bool) *Inflater {
	z := &Inflater{nowrap: nowrap, checksum: adler32.New()}
	z.Reset()
	return z
}

// Reset prepares z for a new stream.
func (z *Inflater) Reset() {
	z.inflation = inflation{}
	if z.nowrap {
		z.stage = atBlockHeader
	}
	z.history = z.history[:0]
	z.checksum.Reset()
}

// Close resets z and releases its window.
func (z *Inflater) Close() {
	z.history = nil
	z.Reset()
}

// Inflate decodes as much of in as fits in out, and leaves out[produced:] untouched. The caller passes the input that
// was not consumed again; no byte after the stream's end is ever consumed. The counts are valid beside an error,
// which is a DataError and is repeated until Reset.
func (z *Inflater) Inflate(in, out []byte) (consumed, produced int, finished, needsDict bool, err error) {
	z.input.in, z.input.taken = in, 0
	z.out, z.produced, z.summed = out, 0, 0
	result := advanced
	for result == advanced {
		result = z.step()
	}
	if result != starved {
		z.input.giveBack()
	}
	z.sumOutput()
	if z.stage < atTrailer { // a stream decoded in one call never needs a window
		z.remember(out[:z.produced])
	}
	z.input.in, z.out = nil, nil
	return z.input.taken, z.produced, z.stage == atEnd, z.stage == awaitingDictionary, z.err
}

// SetDictionary supplies the preset dictionary: for a zlib stream when Inflate has asked for it, for a raw stream at
// any time.
func (z *Inflater) SetDictionary(dictionary []byte) error {
	if !z.nowrap {
		if z.stage != awaitingDictionary {
			return UsageError("the stream has not asked for a dictionary")
		}
		if adler32.Checksum(dictionary) != z.dictionaryID {
			return UsageError("the dictionary is not the one that the stream was compressed with")
		}
		z.stage = atBlockHeader
	}
	z.remember(dictionary)
	return nil
}

// Adler returns the checksum of the output so far, or of the dictionary that is awaited. For a raw stream it is 0.
func (z *Inflater) Adler() uint32 {
	switch {
	case z.nowrap:
		return 0
	case z.stage == awaitingDictionary:
		return z.dictionaryID
	}
	return z.checksum.Sum32()
}

func (z *Inflater) step() outcome {
	switch z.stage {
	case atHeader:
		return z.withBits(16, z.checkHeader)
	case atDictionaryID:
		return z.withBits(32, z.awaitDictionary)
	case atBlockHeader:
		return z.withBits(3, z.startBlock)
	case atStoredLength:
		return z.withBits(32, z.startStoredBlock)
	case inStoredBlock:
		return z.copyStoredBlock()
	case atCodeCounts:
		return z.withBits(14, z.startCodeHeader)
	case inLengthCode:
		return z.readLengthCode()
	case inCodeLengths:
		return z.readCodeLengths()
	case inCodedBlock:
		return z.decodeBlock()
	case atTrailer:
		return z.withBits(32, z.checkTrailer)
	default:
		return halted
	}
}

// withBits hands the next n bits to use, once they have all arrived.
func (z *Inflater) withBits(n uint, use func(uint32) outcome) outcome {
	value, ok := z.input.read(n)
	if !ok {
		return starved
	}
	return use(value)
}

func (z *Inflater) enter(next stage) outcome {
	z.stage = next
	return advanced
}

func (z *Inflater) fail(err DataError) outcome {
	z.stage, z.err = corrupt, err
	return halted
}

func (z *Inflater) checkHeader(field uint32) outcome {
	switch header := bits.ReverseBytes16(uint16(field)); {
	case header%headerDivisor != 0:
		return z.fail("incorrect header check")
	case header>>headerMethodShift&0xf != methodDeflate:
		return z.fail("unknown compression method")
	case header>>headerWindowShift > maxWindowCode:
		return z.fail("invalid window size")
	case header&headerDictionary != 0:
		return z.enter(atDictionaryID)
	default:
		return z.enter(atBlockHeader)
	}
}

func (z *Inflater) awaitDictionary(field uint32) outcome {
	z.dictionaryID = bits.ReverseBytes32(field)
	return z.enter(awaitingDictionary)
}

func (z *Inflater) checkTrailer(field uint32) outcome {
	if z.sumOutput(); bits.ReverseBytes32(field) != z.checksum.Sum32() {
		return z.fail("incorrect data check")
	}
	return z.enter(atEnd)
}

func (z *Inflater) sumOutput() {
	if !z.nowrap {
		z.checksum.Write(z.out[z.summed:z.produced])
		z.summed = z.produced
	}
}

// remember lets the history grow to two windows before sliding it, so that small outputs cost no more per byte.
func (z *Inflater) remember(data []byte) {
	data = lastWindow(data)
	if len(z.history)+len(data) > 2*windowSize {
		z.history = append(z.history[:0], z.history[len(z.history)+len(data)-windowSize:]...)
	}
	z.history = append(z.history, data...)
}
