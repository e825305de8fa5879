package inspect

import (
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/threads"
)

// Monitor is a monitor that a thread has entered.
type Monitor struct {
	Object vm.Handle
	// Depth is the index in Thread.Frames of the frame that entered it, or UnknownDepth.
	Depth int
}

// UnknownDepth is for a monitor that native code entered, or that cannot be matched to a frame.
const UnknownDepth = -1

// Detail adds a thread's newest frames, and all its monitors, newest first.
//
// The lock stack does not say which frame made an entry, so the frames' code is asked how many each has made.
// Where the sums differ, as when the compiler has removed a lock, no monitor gets a depth.
func (s *Snapshot) Detail(thread *Thread, maxFrames int) {
	var depths []int
	visible := 0
	thread.Frames = []vm.Frame{}
	held := thread.live.Held()
	for f := range thread.live.Frames() {
		if len(held) > 0 {
			depths = append(depths, slices.Repeat([]int{visible}, max(f.LocksHeld(f.Index), 0))...)
		}
		if f.Hidden {
			continue
		}
		if visible == 0 {
			thread.InNative = f.Source == nil && thread.State == threads.Runnable && thread.live != s.asker
		}
		if visible++; visible <= maxFrames {
			s.asker.Keep(f.Method.Class.Mirror) // against unloading
			thread.Frames = append(thread.Frames, f)
		}
	}
	thread.Monitors = nil
	for i, entry := range slices.Backward(held) {
		depth := UnknownDepth
		if len(depths) == len(held) {
			depth = depths[len(held)-1-i]
		}
		thread.Monitors = append(thread.Monitors, Monitor{s.asker.Keep(entry.Object()), depth})
	}
}
