package report

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"time"
)

const (
	// mostExact is how many different lengths are kept exactly.
	mostExact = 1 << 16
	// keptBits is the precision from then on: a length is rounded up by less than 0.1%.
	keptBits = 11
)

// A distribution counts pauses by length.
type distribution struct {
	counts  map[time.Duration]int
	rounded bool
	count   int
	longest time.Duration
}

func roundUp(d time.Duration) time.Duration {
	return d | (1<<max(bits.Len64(uint64(d))-keptBits, 0) - 1)
}

func (s *distribution) add(d time.Duration) {
	s.count, s.longest = s.count+1, max(s.longest, d)
	if s.rounded {
		d = roundUp(d)
	}
	if s.counts == nil {
		s.counts = map[time.Duration]int{}
	}
	s.counts[d]++
	if !s.rounded && len(s.counts) > mostExact {
		exact := s.counts
		s.counts, s.rounded = map[time.Duration]int{}, true
		for d, n := range exact {
			s.counts[roundUp(d)] += n
		}
	}
}

// percentiles returns a function that gives the least length which that percentage of the pauses do not exceed.
func (s *distribution) percentiles() func(percent float64) time.Duration {
	lengths := slices.Sorted(maps.Keys(s.counts))
	ranks, rank := make([]int, len(lengths)), 0
	for i, d := range lengths {
		rank += s.counts[d]
		ranks[i] = rank
	}
	return func(percent float64) time.Duration {
		if len(lengths) == 0 {
			return 0
		}
		const slack = 1e-6 // 99.9% of 1000 is 999, whatever binary fractions say
		i, _ := slices.BinarySearch(ranks, int(math.Ceil(percent/100*float64(s.count)-slack)))
		return min(lengths[min(i, len(lengths)-1)], s.longest)
	}
}
