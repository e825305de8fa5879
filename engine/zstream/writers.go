package zstream

import (
	"sync"

	"github.com/klauspost/compress/flate"
)

// Writers makes Deflaters that reuse the compressors of closed ones. A compressor takes a megabyte, and making one
// costs twenty times as much as compressing a short message. The zero value is ready, and safe for concurrent use.
type Writers struct {
	byLevel [flate.BestCompression - flate.HuffmanOnly + 1]sync.Pool
}

func (w *Writers) ofLevel(level int) *sync.Pool { return &w.byLevel[level-flate.HuffmanOnly] }

// take gives a writer that needs a Reset.
func (w *Writers) take(level int) (*flate.Writer, error) {
	if writer, found := w.ofLevel(level).Get().(*flate.Writer); found {
		return writer, nil
	}
	return flate.NewWriter(nil, level)
}
