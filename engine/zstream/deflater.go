package zstream

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash"
	"hash/adler32"

	"github.com/klauspost/compress/flate"
)

// A Flush says how much of the input so far must become decodable. The values are zlib's and Java's.
type Flush int

const (
	NoFlush   Flush = 0
	SyncFlush Flush = 2 // all of it
	FullFlush Flush = 3 // all of it, and what follows must decode without it
	Finish    Flush = 4 // all of it, and the stream ends
)

// inputStep bounds how much input is compressed before the output is offered to the caller.
const inputStep = 1 << 16

// A Deflater compresses one stream at a time.
type Deflater struct {
	deflation
	// These survive Reset.
	nowrap         bool
	params, wanted params
	checksum       hash.Hash32
	pending        bytes.Buffer // output that the caller has not had room for
	writers        *Writers
	writer         *flate.Writer // taken at first use and kept
	writerLevel    int
}

// deflation is the progress through one stream.
type deflation struct {
	started    bool
	writing    bool // the writer has been reset for the current run of blocks
	unflushed  bool
	flushed    Flush // the strongest flush since the last input
	dictionary []byte
}

// NewDeflater returns a Deflater that writes zlib streams, or with nowrap raw DEFLATE. The level is from 0 to 9, or
// DefaultLevel.
func (w *Writers) NewDeflater(level int, strategy Strategy, nowrap bool) (*Deflater, error) {
	z := &Deflater{writers: w, nowrap: nowrap, checksum: adler32.New()}
	if err := z.SetParams(level, strategy); err != nil {
		return nil, err
	}
	return z, nil
}

// SetParams changes the level and the strategy. In mid-stream the next Deflate still compresses its input the old
// way, as java.util.zip.Deflater specifies, and then flushes.
func (z *Deflater) SetParams(level int, strategy Strategy) error {
	p, err := newParams(level, strategy)
	if err == nil {
		z.wanted = p
	}
	return err
}

// SetDictionary presets data for matches to refer to: before the first Deflate, or in a raw stream also after a flush.
func (z *Deflater) SetDictionary(dictionary []byte) error {
	if z.unflushed || z.started && !z.nowrap {
		return UsageError("too late to set a dictionary")
	}
	z.sum(dictionary)
	z.dictionary = lastWindow(append(z.dictionary, lastWindow(dictionary)...))
	z.writing = false
	return nil
}

// Adler returns the checksum of the input so far, or before the first Deflate of the dictionary. For a raw stream it is 1.
func (z *Deflater) Adler() uint32 { return z.checksum.Sum32() }

// Reset prepares z for a new stream, with the same level and strategy and no dictionary.
func (z *Deflater) Reset() {
	z.deflation = deflation{}
	z.checksum.Reset()
	z.pending.Reset()
}

// Close resets z and releases its memory.
func (z *Deflater) Close() {
	z.giveWriterBack()
	z.pending = bytes.Buffer{}
	z.Reset()
}

func (z *Deflater) giveWriterBack() {
	if z.writer != nil {
		z.writers.ofLevel(z.writerLevel).Put(z.writer)
		z.writer = nil
	}
}

// Deflate compresses in to out. While it fills out, the caller calls again with the same flush and the input that was
// not consumed. Once the stream's end has been written, no more input is consumed.
func (z *Deflater) Deflate(in, out []byte, flush Flush) (consumed, produced int, finished bool, err error) {
	if flush != NoFlush && (flush < SyncFlush || flush > Finish) {
		return 0, 0, false, UsageError(fmt.Sprintf("invalid flush mode %d", flush))
	}
	if !z.started && len(out) > 0 {
		z.start()
	}
	for err == nil {
		produced += copy(out[produced:], z.pending.Next(len(out)-produced))
		switch {
		case produced == len(out) || z.flushed == Finish:
			return consumed, produced, z.flushed == Finish && z.pending.Len() == 0, nil
		case consumed < len(in):
			step := in[consumed:min(consumed+inputStep, len(in))]
			consumed += len(step)
			err = z.write(step)
		case flush > z.flushed:
			err = z.flush(flush)
		case z.params != z.wanted:
			err = z.changeParams()
		default:
			return consumed, produced, false, nil
		}
	}
	return consumed, produced, false, err
}

func (z *Deflater) start() {
	z.started, z.params = true, z.wanted
	if z.nowrap {
		return
	}
	header := maxWindowCode<<headerWindowShift | methodDeflate<<headerMethodShift | z.params.headerLevel()<<headerLevelShift
	var dictionaryID []byte
	if len(z.dictionary) > 0 {
		header, dictionaryID = header|headerDictionary, z.checksum.Sum(nil)
	}
	header += headerDivisor - header%headerDivisor
	z.pending.Write(binary.BigEndian.AppendUint16(nil, header))
	z.pending.Write(dictionaryID)
	z.checksum.Reset()
}

func (z *Deflater) sum(data []byte) {
	if !z.nowrap {
		z.checksum.Write(data)
	}
}

// prepareWriter starts a run of blocks that refers to nothing before it but the dictionary.
func (z *Deflater) prepareWriter() error {
	if z.writing {
		return nil
	}
	if level := z.params.writerLevel(); z.writer == nil || z.writerLevel != level {
		z.giveWriterBack()
		writer, err := z.writers.take(level)
		if err != nil {
			return err
		}
		z.writer, z.writerLevel = writer, level
	}
	z.writer.Reset(&z.pending)
	z.writing = true
	return z.primeWriter()
}

// primeWriter compresses the dictionary and discards the result. The library's own preset dictionaries corrupt the
// stream: when the first block is incompressible, it is stored with the dictionary in front.
func (z *Deflater) primeWriter() error {
	if len(z.dictionary) == 0 {
		return nil
	}
	defer z.pending.Truncate(z.pending.Len())
	if _, err := z.writer.Write(z.dictionary); err != nil {
		return err
	}
	return z.writer.Flush()
}

func (z *Deflater) write(data []byte) error {
	if err := z.prepareWriter(); err != nil {
		return err
	}
	z.sum(data)
	z.unflushed, z.flushed, z.dictionary = true, NoFlush, nil
	_, err := z.writer.Write(data)
	return err
}

func (z *Deflater) flush(mode Flush) error {
	if err := z.prepareWriter(); err != nil {
		return err
	}
	z.unflushed, z.flushed = false, mode
	switch mode {
	case Finish:
		err := z.writer.Close()
		if !z.nowrap {
			z.pending.Write(z.checksum.Sum(nil))
		}
		return err
	case FullFlush:
		z.writing, z.dictionary = false, nil
	}
	return z.writer.Flush()
}

func (z *Deflater) changeParams() (err error) {
	if z.unflushed {
		err = z.flush(SyncFlush)
	}
	z.params, z.writing = z.wanted, false
	return err
}
