package unchecked

import (
	"math"
	"time"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// park takes a deadline in milliseconds since the epoch, or else nanoseconds, of which zero means for ever.
func park(t *vm.Thread, _ heap.Ref, absolute bool, when int64) error {
	const longest = threads.Forever - 1 // and still timed
	switch {
	case absolute:
		t.Park(min(time.UnixMilli(min(when, math.MaxInt64/2)).Sub(t.VM.WallClock()), longest))
	case when == 0:
		t.Park(threads.Forever)
	default:
		t.Park(min(time.Duration(when), longest))
	}
	if working, modelled := t.Memory.(*jmm.Working); modelled {
		working.Woke()
	}
	return nil
}

func unpark(t *vm.Thread, _, thread heap.Ref) error {
	if thread == heap.Null {
		return nil
	}
	if target := t.ThreadOf(thread); target != nil {
		target.Unpark()
	}
	return nil
}
