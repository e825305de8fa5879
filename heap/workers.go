package heap

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"
)

// task is a piece of a trace: the object at start, unless end, which each trace reads in its own way, is set.
type task struct{ start, end Ref }

// worker is one goroutine's share of a trace. It works on a private stack, and keeps the older half on offer.
type worker struct {
	gray []task
	// contended is set while other workers may be tracing too. Until then nothing needs atomic instructions.
	contended bool
	// Thieves poll offered, so it has a cache line of its own.
	_       [64]byte
	offered atomic.Pointer[[]task]
	_       [64]byte
}

func (w *worker) pop() task {
	t := w.gray[len(w.gray)-1]
	w.gray = w.gray[:len(w.gray)-1]
	return t
}

func (w *worker) offer() {
	if half := len(w.gray) / 2; half > 0 && w.offered.Load() == nil {
		older := slices.Clone(w.gray[:half])
		w.gray = append(w.gray[:0], w.gray[half:]...)
		w.offered.Store(&older)
	}
}

func (w *worker) take(victim *worker) bool {
	tasks := victim.offered.Swap(nil)
	if tasks != nil {
		w.gray = append(w.gray, *tasks...)
	}
	return tasks != nil
}

// scanner is a worker with a job.
type scanner interface {
	own() *worker
	// scan does at most so many of the worker's tasks, and reports whether none is left.
	scan(tasks int) (done bool)
}

func (w *worker) own() *worker { return w }

const (
	// soloTasks take about as long as waking another core does.
	soloTasks = 4096
	// tasksBetweenOffers bounds how long a thief waits.
	tasksBetweenOffers = 128
	spinsBeforeSleep   = 256
	thiefSleep         = 200 * time.Microsecond
)

// gang traces with work stealing. The caller is its first member; the others are goroutines that join when
// they get a core, so one that never does delays nothing.
type gang[S scanner] struct {
	members []S
	// busy counts the members that have tasks or are taking some. Once it is zero, it stays so.
	busy atomic.Int32
	done chan struct{}
}

// drainTogether finishes the first member's tasks and all that follow from them. It returns how many it called on.
func drainTogether[S scanner](members []S) int {
	leader := members[0]
	for !leader.scan(soloTasks) {
		if len(members) == 1 || len(leader.own().gray) < 2 {
			continue
		}
		g := &gang[S]{members: members, done: make(chan struct{})}
		g.busy.Store(1)
		leader.own().offer()
		for _, m := range members {
			m.own().contended = true
		}
		for _, m := range members[1:] {
			go g.steal(m)
		}
		g.work(leader)
		g.steal(leader)
		leader.own().contended = false
		return len(members)
	}
	return 1
}

func (g *gang[S]) work(m S) {
	for w := m.own(); len(w.gray) > 0 || w.take(w); {
		for !m.scan(tasksBetweenOffers) {
			w.offer()
		}
	}
	if g.busy.Add(-1) == 0 {
		close(g.done)
	}
}

// steal works on the others' offers until the trace is complete.
func (g *gang[S]) steal(thief S) {
	for spins := 0; g.busy.Load() > 0; spins++ {
		for _, victim := range g.members {
			if busy := g.busy.Load(); busy > 0 && victim.own().offered.Load() != nil && g.busy.CompareAndSwap(busy, busy+1) {
				thief.own().take(victim.own())
				g.work(thief)
				spins = 0
			}
		}
		if spins < spinsBeforeSleep {
			runtime.Gosched()
			continue
		}
		// The busy member may be waiting for this very core.
		select {
		case <-g.done:
		case <-time.After(thiefSleep):
		}
	}
}
