package threads

import (
	"time"

	"actorjvm/heap"
)

// usage is what a thread has consumed. Other threads read it only while the world is stopped.
type usage struct {
	ran, runningSince time.Duration
	// granted is the bytes of the chunks that the thread has had, less what it left unused.
	granted int64
}

func (t *Thread) startRunning() { t.runningSince = t.services.System.Dispatcher.Now() }

// becomeSafe ends a spell of running.
func (t *Thread) becomeSafe() {
	t.ran += t.services.System.Dispatcher.Now() - t.runningSince
	t.member.BecomeSafe()
}

// RunTime is how long the thread has had a core, up to when it last gave it up.
func (t *Thread) RunTime() time.Duration { return t.ran }

// OwnRunTime is RunTime up to now. Only the thread itself may ask.
func (t *Thread) OwnRunTime() time.Duration {
	return t.ran + t.services.System.Dispatcher.Now() - t.runningSince
}

// Allocated is the bytes of the objects that the thread has made.
func (t *Thread) Allocated() int64 { return t.granted - t.unusedTLAB() }

func (t *Thread) unusedTLAB() int64 { return int64(heap.Words(t.TLAB.End - t.TLAB.Top).Bytes()) }

// replaceTLAB gives up what is left of the TLAB.
func (t *Thread) replaceTLAB(next heap.TLAB) {
	t.granted -= t.unusedTLAB()
	t.TLAB = next
}
