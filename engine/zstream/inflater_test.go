package zstream

import (
	"bytes"
	"compress/zlib"
	"hash/adler32"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/klauspost/compress/flate"
)

func TestInflateInRandomPiecesStopsAtTheStreamsEnd(t *testing.T) {
	g := newGenerator()
	inflaters := map[bool]*Inflater{false: NewInflater(false), true: NewInflater(true)}
	for i := range 600 {
		data, nowrap := g.data(g.size(18)), i%2 == 0
		stream, z := g.compressed(t, data, nowrap), inflaters[nowrap]
		r := g.inflate(t, z, slices.Concat(stream, g.data(g.size(5))), nil)
		must(t, r.err)
		expectBytes(t, "output", r.data, data)
		if !r.finished || r.consumed != len(stream) {
			t.Fatalf("consumed %d of %d, finished = %v", r.consumed, len(stream), r.finished)
		}
		if !nowrap && z.Adler() != adler32.Checksum(data) {
			t.Fatalf("Adler() = %#x", z.Adler())
		}

		z.Reset()
		if _, n, finished, _, err := z.Inflate(stream, make([]byte, len(data))); n != len(data) || !finished {
			t.Fatalf("with an exact buffer: produced %d of %d, finished = %v, %v", n, len(data), finished, err)
		}
		z.Close()
	}
}

func TestInflateAsksForItsDictionary(t *testing.T) {
	dictionary, data := []byte("the quick brown fox"), []byte("the quick brown dog")
	var stream bytes.Buffer
	w, err := zlib.NewWriterLevelDict(&stream, 9, dictionary)
	must(t, err)
	_, err = w.Write(data)
	must(t, err)
	must(t, w.Close())

	z, out := NewInflater(false), make([]byte, 100)
	if z.SetDictionary(dictionary) == nil {
		t.Error("a dictionary was accepted before it was asked for")
	}
	consumed, _, _, needsDict, err := z.Inflate(stream.Bytes(), out)
	if consumed != 6 || !needsDict || err != nil || z.Adler() != adler32.Checksum(dictionary) {
		t.Fatalf("consumed %d, needsDict = %v, Adler() = %#x, %v", consumed, needsDict, z.Adler(), err)
	}
	if z.SetDictionary(data) == nil {
		t.Error("a wrong dictionary was accepted")
	}
	must(t, z.SetDictionary(dictionary))
	expectBytes(t, "output", newGenerator().inflate(t, z, stream.Bytes()[consumed:], nil).data, data)
}

// BenchmarkInflate decodes this test's own executable, in streams the size of a class file and larger.
func BenchmarkInflate(b *testing.B) {
	program, err := os.ReadFile(os.Args[0])
	must(b, err)
	for name, size := range map[string]int{"3KB": 3000, "1MB": 1 << 20} {
		var streams [][]byte // many, so that the CPU cannot learn the branches of one
		for data := range slices.Chunk(program[:2<<20], size) {
			streams = append(streams, newGenerator().deflate(b, newDeflater(b, 6, DefaultStrategy, true), data, Finish))
		}
		out := make([]byte, size+1)
		measure := func(method string, inflate func(stream []byte)) {
			b.Run(name+"/"+method, func(b *testing.B) {
				b.SetBytes(int64(size))
				for i := 0; b.Loop(); i++ {
					inflate(streams[i%len(streams)])
				}
			})
		}
		measure("new", func(stream []byte) {
			_, _, _, _, err = NewInflater(true).Inflate(stream, out)
		})
		z := NewInflater(true)
		measure("reset", func(stream []byte) {
			z.Reset()
			_, _, _, _, err = z.Inflate(stream, out)
		})
		library := flate.NewReader(nil)
		measure("library", func(stream []byte) {
			err = library.(flate.Resetter).Reset(bytes.NewReader(stream), nil)
			_, _ = io.ReadFull(library, out) // always ends early
		})
		must(b, err)
	}
}
