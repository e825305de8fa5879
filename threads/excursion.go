package threads

import (
	"runtime/debug"
	"sync"
	"sync/atomic"

	"actorjvm/actors"
	"actorjvm/heap/mem"
)

// excursion is a thread's time in C. Most calls into C are far shorter than becoming safe and lending a core out,
// so the thread only notes that it lingers. Whoever then raises its tripwire has the rest done on its behalf.
//
// Each side writes and then reads, so one of them sees the other:
//
//	the thread, going out:  sets lingering,   reads the tripwire
//	the thread, coming in:  clears lingering, reads claimed
//	its evictor:            raises the tripwire, sets claimed, reads lingering
//
// That takes a fence on both sides, or a Barrier on the evictor's alone.
type excursion struct {
	lingering uint32
	// claimed is set while an evictor looks at lingering, and stays set if that has made the thread safe.
	claimed  atomic.Bool
	vacating sync.Mutex
	barrier  atomic.Pointer[Barrier]
	// hasty counts the coming calls for which the thread vacates at once, since one has kept others waiting.
	hasty int
}

const hastyCalls = 1000

// coreLender is a dispatcher whose Block comes in two halves. Under any other, C code keeps its turn.
type coreLender interface {
	Lend(*actors.Address)
	Reclaim(*actors.Address)
}

func (x *excursion) setLingering(value uint32) {
	if x.barrier.Load().ready.Load() {
		mem.Release32(mem.Of(&x.lingering), value)
	} else {
		atomic.StoreUint32(&x.lingering, value)
	}
}

// StepOutside is the part of GoOutside that needs nothing of Go's runtime. If it returns false,
// the thread must call GoOutside or ComeInside next.
func (t *Thread) StepOutside() bool {
	t.os.setLingering(1)
	return t.os.hasty == 0 && !t.Tripped(raised-1)
}

// StepInside is the same for ComeInside. If it returns false, the thread must call that next.
func (t *Thread) StepInside() bool {
	t.os.setLingering(0)
	return !t.os.claimed.Load()
}

// Claim is false for as long as the heap has been the thread's since it last came inside. So a thread in C
// may read the heap without stepping inside, if it trusts the value only when this is still false afterwards.
func (t *Thread) Claim() *atomic.Bool { return &t.os.claimed }

// GoOutside is the first half of Outside, for calls that call back. The thread must have a ForeignEnv.
func (t *Thread) GoOutside() {
	if !t.StepOutside() {
		t.os.hasty = max(t.os.hasty-1, 0)
		t.vacate(nil)
	}
}

// evict follows the raising of the tripwire. Its callers hold locks that vacate needs.
func (t *Thread) evict() {
	barrier := t.os.barrier.Load()
	if barrier == nil || !barrier.ready.Load() && atomic.LoadUint32(&t.os.lingering) == 0 {
		return
	}
	go func() {
		if t.Tripped(raised - 1) { // or else the thread has polled
			t.vacate(barrier)
		}
	}()
}

// vacate makes the thread safe if it lingers. Any goroutine but its own must give the barrier.
func (t *Thread) vacate(barrier *Barrier) {
	t.os.vacating.Lock()
	defer t.os.vacating.Unlock()
	if t.os.claimed.Swap(true) {
		return
	}
	if err := barrier.fenceOthers(); err != nil {
		t.services.System.Crash(err, debug.Stack())
		return
	}
	if atomic.LoadUint32(&t.os.lingering) == 0 {
		t.os.claimed.Store(false)
		return
	}
	t.becomeSafe()
	if lender, is := t.services.System.Dispatcher.(coreLender); is {
		lender.Lend(t.address)
	}
}

// ComeInside is the second half of Outside. It is a safepoint.
func (t *Thread) ComeInside() {
	if !t.StepInside() {
		t.reoccupy()
	}
	// While the wire is raised, each call is a slow one. C that only ever calls back would keep it so.
	if t.mayWait() {
		t.Poll()
	}
}

func (t *Thread) reoccupy() {
	t.os.vacating.Lock()
	vacated := t.os.claimed.Swap(false)
	t.os.vacating.Unlock()
	if !vacated {
		return
	}
	if t.preempted.Load() {
		t.os.hasty = hastyCalls
	}
	if lender, is := t.services.System.Dispatcher.(coreLender); is {
		lender.Reclaim(t.address)
	}
	t.becomeRunning()
}
