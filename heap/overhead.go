package heap

import (
	"sync/atomic"
	"time"
)

// overhead notices a heap so full that the program does next to nothing between full collections.
type overhead struct {
	strikes  int
	resumed  time.Time
	exceeded atomic.Bool
}

// note is told of a full collection and the share of the heap that it left free. It reports whether the allocation should fail.
func (o *overhead) note(began, ended time.Time, free float64) bool {
	const little, mostStrikes = 0.02, 5
	ran := float64(began.Sub(o.resumed)) / float64(ended.Sub(o.resumed))
	if o.strikes++; free >= little || ran >= little {
		o.strikes = 0
	}
	o.resumed = ended
	if o.strikes < mostStrikes {
		return false
	}
	o.strikes = 0
	o.exceeded.Store(true)
	return true
}

// thrashes is asked after a full collection.
func (h *Heap) thrashes(began time.Time) bool {
	free := 1 - float64(h.Usage().Total().Used)/float64(h.config.Max)
	return h.plan.limitsOverhead && !h.config.NoOverheadLimit && h.overhead.note(began, time.Now(), free)
}

// OverheadExceeded reports whether the last collection refused an allocation for which there was still room.
func (h *Heap) OverheadExceeded() bool { return h.overhead.exceeded.Load() }
