package threads

import (
	"sync"
	"sync/atomic"

	"actorjvm/actors"
)

// excursion is a thread's time in C. Most calls into C are far shorter than becoming safe and lending a core out,
// so the thread only notes that it lingers. Whoever then raises its tripwire has the rest done on its behalf.
type excursion struct {
	lingering atomic.Bool
	vacating  sync.Mutex
	// hasty counts the coming calls for which the thread vacates at once, since one has kept others waiting.
	hasty int
}

const hastyCalls = 1000

// coreLender is a dispatcher whose Block comes in two halves. Under any other, C code keeps its turn.
type coreLender interface {
	Lend(*actors.Address)
	Reclaim(*actors.Address)
}

// GoOutside is the first half of Outside, for calls that call back.
func (t *Thread) GoOutside() {
	// The thread stores before it reads the wire, and evict's callers the other way round, so one sees the other.
	if t.os.lingering.Store(true); t.os.hasty > 0 || t.Tripped(raised-1) {
		t.os.hasty = max(t.os.hasty-1, 0)
		t.vacate()
	}
}

// evict follows the raising of the tripwire. Its callers hold locks that vacate needs.
func (t *Thread) evict() {
	if t.os.lingering.Load() {
		go t.vacate()
	}
}

func (t *Thread) vacate() {
	t.os.vacating.Lock()
	defer t.os.vacating.Unlock()
	if t.os.lingering.Swap(false) {
		t.becomeSafe()
		if lender, is := t.services.System.Dispatcher.(coreLender); is {
			lender.Lend(t.address)
		}
	}
}

// ComeInside is the second half of Outside. It is a safepoint.
func (t *Thread) ComeInside() {
	if t.os.lingering.Swap(false) {
		return
	}
	t.os.vacating.Lock()
	if t.preempted.Load() {
		t.os.hasty = hastyCalls
	}
	t.os.vacating.Unlock()
	if lender, is := t.services.System.Dispatcher.(coreLender); is {
		lender.Reclaim(t.address)
	}
	t.becomeRunning()
}
