package zstream

import (
	"bytes"
	"compress/flate"
	"io"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

// FuzzInflate compares the streams that it accepts with the standard library's reading of them.
func FuzzInflate(f *testing.F) {
	var samples [][]byte
	for level, size := range []int{50, 20, 2000} {
		samples = append(samples, newGenerator().deflate(f, newDeflater(f, level, DefaultStrategy, true), newGenerator().data(size), Finish))
	}
	classtest.Fuzz(f, func(t *testing.T, stream []byte) {
		newGenerator().inflate(t, NewInflater(false), append([]byte{0x78, 0x9c}, stream...), nil)
		got := newGenerator().inflate(t, NewInflater(true), stream, nil)
		if want, err := io.ReadAll(flate.NewReader(bytes.NewReader(stream))); got.finished && err == nil {
			expectBytes(t, "output", got.data, want)
		} else if got.finished {
			t.Errorf("a stream is accepted, despite %v", err)
		}
	}, samples...)
}
