package zstream

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"flag"
	"io"
	"math/rand/v2"
	"testing"
)

var seed = flag.Uint64("seed", 1, "seed of the random streams")

type generator struct{ *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(*seed, 0))} }

// size is spread evenly over the magnitudes below 2^bits.
func (g generator) size(bits int) int { return g.IntN(1 << g.IntN(bits+1)) }

// data mixes noise, skewed text that needs long codes, runs and far repeats.
func (g generator) data(size int) []byte {
	var data []byte
	for kinds := 1 + g.IntN(4); len(data) < size; {
		kind, distance := g.IntN(kinds), 1+g.size(16)
		for range 1 + g.size(10) {
			switch {
			case kind == 0:
				data = append(data, byte(g.Uint32()))
			case kind == 1 || distance > len(data):
				data = append(data, byte(g.ExpFloat64()*4))
			default:
				data = append(data, data[len(data)-distance])
			}
		}
	}
	return data[:size]
}

// compressed is data as the standard library compresses it, at a random level and with random flushes.
func (g generator) compressed(t testing.TB, data []byte, nowrap bool) []byte {
	var stream bytes.Buffer
	var w interface {
		io.WriteCloser
		Flush() error
	}
	var err error
	if level := g.IntN(12) - 2; nowrap {
		w, err = flate.NewWriter(&stream, level)
	} else {
		w, err = zlib.NewWriterLevel(&stream, level)
	}
	must(t, err)
	for {
		n, err := w.Write(data[:min(len(data), g.size(20))])
		must(t, err)
		if data = data[n:]; len(data) == 0 {
			must(t, w.Close())
			return stream.Bytes()
		}
		must(t, w.Flush())
	}
}

type inflated struct {
	data     []byte
	consumed int
	finished bool
	err      error
}

// inflate pushes stream through z in pieces of random sizes, until z can do no more.
func (g generator) inflate(t *testing.T, z *Inflater, stream, dictionary []byte) (r inflated) {
	inBits, outBits := 1+g.IntN(17), 1+g.IntN(17)
	for {
		in := stream[r.consumed:min(len(stream), r.consumed+g.size(inBits))]
		out := make([]byte, g.size(outBits))
		consumed, produced, finished, needsDict, err := z.Inflate(in, out)
		if bytes.Count(out[produced:], []byte{0}) != len(out)-produced {
			t.Fatal("Inflate wrote beyond what it produced")
		}
		r = inflated{append(r.data, out[:produced]...), r.consumed + consumed, finished, err}
		switch {
		case finished || err != nil || needsDict && dictionary == nil:
			return r
		case needsDict:
			must(t, z.SetDictionary(dictionary))
		case produced < len(out) && consumed < len(in):
			t.Fatal("Inflate stopped with both input and room left")
		case produced < len(out) && r.consumed == len(stream):
			return r
		}
	}
}

// deflate pushes data through z into outputs of random sizes.
func (g generator) deflate(t testing.TB, z *Deflater, data []byte, flush Flush) (stream []byte) {
	for outBits := 1 + g.IntN(17); ; {
		out := make([]byte, g.size(outBits))
		consumed, produced, finished, err := z.Deflate(data, out, flush)
		must(t, err)
		data, stream = data[consumed:], append(stream, out[:produced]...)
		if finished || produced < len(out) {
			if len(data) > 0 || finished != (flush == Finish) {
				t.Fatalf("flush %d ended with %d bytes left and finished = %v", flush, len(data), finished)
			}
			return stream
		}
	}
}

func newDeflater(t testing.TB, level int, strategy Strategy, nowrap bool) *Deflater {
	z, err := new(Writers).NewDeflater(level, strategy, nowrap)
	must(t, err)
	return z
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectBytes(t *testing.T, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("%s: got %d bytes %.24x, want %d bytes %.24x", what, len(got), got, len(want), want)
	}
}
