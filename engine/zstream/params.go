package zstream

import (
	"fmt"

	"github.com/klauspost/compress/flate"
)

// DefaultLevel stands for level 6.
const DefaultLevel = -1

// A Strategy tunes compression to the kind of data. The values are zlib's and Java's.
type Strategy int

const (
	DefaultStrategy Strategy = iota
	Filtered                 // only a hint, and compressed as DefaultStrategy is
	HuffmanOnly
)

type params struct {
	level    int
	strategy Strategy
}

func newParams(level int, strategy Strategy) (params, error) {
	switch {
	case level < DefaultLevel || level > flate.BestCompression:
		return params{}, UsageError(fmt.Sprintf("invalid compression level %d", level))
	case strategy < DefaultStrategy || strategy > HuffmanOnly:
		return params{}, UsageError(fmt.Sprintf("invalid compression strategy %d", strategy))
	case level == DefaultLevel:
		level = 6
	}
	return params{level, strategy}, nil
}

// writerLevel is the library's nearest equivalent. Its levels up to 6 seek no matches in short inputs, and it takes
// its level 7 to compress as well as zlib's default.
func (p params) writerLevel() int {
	switch {
	case p.level > 0 && p.strategy == HuffmanOnly:
		return flate.HuffmanOnly
	case p.level == 6 || p.level == 7:
		return p.level + 1
	default:
		return p.level
	}
}

// headerLevel is the header's FLEVEL field, as zlib sets it.
func (p params) headerLevel() uint16 {
	switch {
	case p.level < 2 || p.strategy == HuffmanOnly:
		return 0
	case p.level < 6:
		return 1
	case p.level == 6:
		return 2
	default:
		return 3
	}
}
