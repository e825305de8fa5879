package zstream

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"hash/adler32"
	"io"
	"slices"
	"testing"
)

func decompress(t *testing.T, stream, dictionary []byte, nowrap bool) []byte {
	r := flate.NewReaderDict(bytes.NewReader(stream), dictionary)
	if !nowrap {
		var err error
		r, err = zlib.NewReaderDict(bytes.NewReader(stream), dictionary)
		must(t, err)
	}
	data, err := io.ReadAll(r)
	must(t, err)
	return data
}

func TestDeflateUnderRandomCalls(t *testing.T) {
	g := newGenerator()
	deflaters := map[bool]*Deflater{false: newDeflater(t, 1, Filtered, false), true: newDeflater(t, 1, Filtered, true)}
	for i := range 400 {
		nowrap := i%2 == 0
		z, reader := deflaters[nowrap], NewInflater(nowrap)
		all := g.data(g.size(19))
		split := min(len(all), g.IntN(2)*g.size(16))
		dictionary, data := all[:split], all[split:]
		must(t, z.SetDictionary(dictionary))
		if nowrap {
			must(t, reader.SetDictionary(dictionary))
		}

		var stream, received []byte
		sent, delivered := 0, 0
		for flush := NoFlush; flush != Finish; {
			if g.IntN(4) == 0 {
				must(t, z.SetParams(g.IntN(11)-1, Strategy(g.IntN(3))))
			}
			piece := data[sent:min(len(data), sent+g.size(19))]
			flush = []Flush{NoFlush, NoFlush, SyncFlush, FullFlush}[g.IntN(4)]
			if sent += len(piece); sent == len(data) && g.IntN(2) == 0 {
				flush = Finish
			}
			stream = append(stream, g.deflate(t, z, piece, flush)...)
			if flush != NoFlush {
				r := g.inflate(t, reader, stream[delivered:], dictionary)
				must(t, r.err)
				received, delivered = append(received, r.data...), len(stream)
				expectBytes(t, "decodable after a flush", received, data[:sent])
			}
		}
		expectBytes(t, "round trip", decompress(t, stream, dictionary, nowrap), data)
		if !nowrap && z.Adler() != adler32.Checksum(data) {
			t.Fatalf("Adler() = %#x", z.Adler())
		}
		if z.Reset(); g.IntN(8) == 0 {
			z.Close()
		}
	}
}

func TestStreamRestartsAfterFullFlushOrNewDictionary(t *testing.T) {
	g := newGenerator()
	text := g.data(500)
	for _, dictionary := range [][]byte{nil, text} {
		z := newDeflater(t, DefaultLevel, DefaultStrategy, true)
		must(t, z.SetDictionary(text))
		g.deflate(t, z, text, FullFlush)
		if dictionary != nil {
			must(t, z.SetDictionary(dictionary))
		}
		rest := g.deflate(t, z, text, Finish)
		expectBytes(t, "the rest alone", decompress(t, rest, dictionary, true), text)
		if dictionary != nil && len(rest) > 20 {
			t.Errorf("a copy of the dictionary took %d bytes", len(rest))
		}
	}
}

func TestDictionaryStaysOutOfStoredBlocks(t *testing.T) {
	g, dictionary, noise := newGenerator(), []byte("dictionary"), make([]byte, 40000)
	for i := range noise {
		noise[i] = byte(g.Uint32())
	}
	z := newDeflater(t, DefaultLevel, DefaultStrategy, false)
	must(t, z.SetDictionary(dictionary))
	expectBytes(t, "round trip", decompress(t, g.deflate(t, z, noise, Finish), dictionary, false), noise)
}

// Builds that are to be reproducible rely on this.
func TestOutputDoesNotDependOnEarlierDeflaters(t *testing.T) {
	g, shared := newGenerator(), new(Writers)
	for range 40 {
		level, data := g.IntN(10), g.data(g.size(16))
		compress := func(writers *Writers) []byte {
			z, err := writers.NewDeflater(level, DefaultStrategy, true)
			must(t, err)
			defer z.Close()
			return newGenerator().deflate(t, z, data, Finish)
		}
		expectBytes(t, "stream", compress(shared), compress(new(Writers)))
	}
}

// DeflaterOutputStream flushes until a call leaves room, so a repeated flush must add nothing.
func TestRepeatedFlushIsSilent(t *testing.T) {
	g, z := newGenerator(), newDeflater(t, DefaultLevel, DefaultStrategy, false)
	if stream := g.deflate(t, z, []byte("ping"), SyncFlush); !bytes.HasSuffix(stream, []byte{0, 0, 0xff, 0xff}) {
		t.Errorf("%x does not end with the flush marker", stream)
	}
	expectBytes(t, "second flush", g.deflate(t, z, nil, SyncFlush), nil)
}

func TestNewLevelFollowsTheNextCall(t *testing.T) {
	g, z := newGenerator(), newDeflater(t, 9, DefaultStrategy, true)
	zeros := make([]byte, 1000)
	g.deflate(t, z, zeros, NoFlush)
	must(t, z.SetParams(0, DefaultStrategy))
	if old, stored := g.deflate(t, z, zeros, NoFlush), g.deflate(t, z, zeros, Finish); len(old) > 50 || len(stored) < 1000 {
		t.Errorf("%d bytes at level 9, then %d at level 0", len(old), len(stored))
	}
}

func TestEmptyStreamsEqualZlibs(t *testing.T) {
	for level, flags := range map[int]byte{1: 0x01, 5: 0x5e, DefaultLevel: 0x9c, 9: 0xda} {
		stream := newGenerator().deflate(t, newDeflater(t, level, DefaultStrategy, false), nil, Finish)
		expectBytes(t, "empty stream", stream, []byte{0x78, flags, 3, 0, 0, 0, 0, 1})
	}
}

func TestMisuseOfDeflater(t *testing.T) {
	z := newDeflater(t, 1, DefaultStrategy, false)
	newGenerator().deflate(t, z, nil, NoFlush)
	_, badLevel := new(Writers).NewDeflater(10, DefaultStrategy, false)
	_, _, _, badFlush := z.Deflate(nil, nil, 1)
	errs := []error{badLevel, badFlush, z.SetParams(1, 3), z.SetDictionary([]byte("late"))}
	if i := slices.IndexFunc(errs, func(err error) bool { return !errors.As(err, new(UsageError)) }); i >= 0 {
		t.Errorf("misuse %d gave %v", i, errs[i])
	}
}
