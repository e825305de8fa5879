package heap

import (
	"slices"
	"sync/atomic"
	"time"
)

// task is a piece of a trace. Each kind of trace has its own encoding.
type task uint64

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

func (w *worker) push(t task) { w.gray = append(w.gray, t) }

func (w *worker) pop() task {
	t := w.gray[len(w.gray)-1]
	w.gray = w.gray[:len(w.gray)-1]
	return t
}

// offer reports whether the worker has tasks on offer.
func (w *worker) offer() bool {
	if w.offered.Load() != nil {
		return true
	}
	half := len(w.gray) / 2
	if half > 0 {
		older := slices.Clone(w.gray[:half])
		w.gray = append(w.gray[:0], w.gray[half:]...)
		w.offered.Store(&older)
	}
	return half > 0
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
	// scan does about so many of the worker's tasks, and reports whether none is left.
	scan(tasks int) (done bool)
}

func (w *worker) own() *worker { return w }

const (
	// soloTasks take about as long as waking another core does.
	soloTasks = 8192
	// tasksBetweenOffers bounds how long a thief waits.
	tasksBetweenOffers = 256
	// A thief that finds nothing for so long gives up its core, since a busy member may be waiting for that very one.
	thiefPatience = 100 * time.Microsecond
)

// gang traces with work stealing. The caller is its first member; the others are goroutines that join when
// they get a core, so one that never does delays nothing.
//
// A thief spins rather than yields. Each yield would have Go wake another thread, which takes a core from a busy member.
type gang[S scanner] struct {
	members []S
	resting chan S // those that have no goroutine
	// busy counts the members that have tasks or are taking some. Once it is zero, it stays so.
	busy atomic.Int32
	done chan struct{}
}

// drainTogether finishes the first member's tasks and all that follow from them. It calls on the others once that has
// taken some time, and returns how many members took part.
func drainTogether[S scanner](members []S, alone time.Duration) int {
	leader, began := members[0], time.Now()
	for !leader.scan(soloTasks) {
		if len(members) == 1 || len(leader.own().gray) < 2 || time.Since(began) < alone {
			continue
		}
		g := &gang[S]{members: members, resting: make(chan S, len(members)), done: make(chan struct{})}
		g.busy.Store(1)
		for i, m := range members {
			if m.own().contended = true; i > 0 {
				g.resting <- m
			}
		}
		g.work(leader)
		g.steal(leader)
		<-g.done
		leader.own().contended = false
		return len(members)
	}
	return 1
}

func (g *gang[S]) work(m S) {
	for w := m.own(); len(w.gray) > 0 || w.take(w); {
		for !m.scan(tasksBetweenOffers) {
			if w.offer() {
				g.callOne()
			}
		}
	}
	if g.busy.Add(-1) == 0 {
		close(g.done)
	}
}

func (g *gang[S]) callOne() {
	select {
	case m := <-g.resting:
		go g.steal(m)
	default:
	}
}

// steal works on the others' offers until the trace is complete, or they have had none for a while.
func (g *gang[S]) steal(thief S) {
	for idle := time.Now(); g.busy.Load() > 0 && time.Since(idle) < thiefPatience; {
		for _, victim := range g.members {
			if busy := g.busy.Load(); busy > 0 && victim.own().offered.Load() != nil && g.busy.CompareAndSwap(busy, busy+1) {
				thief.own().take(victim.own())
				g.work(thief)
				idle = time.Now()
			}
		}
	}
	g.resting <- thief
}
