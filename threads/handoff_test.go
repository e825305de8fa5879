package threads

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/zap"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/safepoint"
)

// script is a thread whose program is a Go function.
type script struct {
	Thread
	run func(*Thread)
}

func (s *script) Run()                        { s.run(&s.Thread) }
func (*script) Place() (string, fmt.Stringer) { return "", nil }
func (*script) SetState(State)                {}
func (*script) Interrupted() bool             { return false }
func (*script) Rest()                         {}
func (*script) Stirred()                      {}
func (*script) Ordering() Ordering            { return nil }

// stage has the services that threads need. It never collects.
type stage struct {
	testing.TB
	Services
}

func newStage(t testing.TB, cores int) *stage {
	h, err := heap.New(heap.Config{Max: 16 << 20, Initial: 16 << 20, Collector: heap.Serial})
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{TB: t}
	s.Heap, s.System = h, actors.NewSystem(actors.NewParallel(cores), zap.NewNop(), func(reason any, stack []byte) { t.Errorf("%v\n%s", reason, stack) })
	s.MainMemory = jmm.SpawnMainMemory(s.System, h).Address
	s.Coordinator = safepoint.SpawnCoordinator(s.System, safepoint.Config{Heap: h, MainMemory: s.MainMemory})
	t.Cleanup(func() {
		s.System.Close()
		_, _ = s.Stacks.Close(), h.Close()
	})
	return s
}

// object has a cache line to itself.
func (s *stage) object() heap.Ref {
	chunk, _ := s.Heap.Allocate(16, 16)
	tlab := s.Heap.Zeroed(chunk)
	return tlab.Take(1)
}

// play runs so many threads to their ends.
func (s *stage) play(count int, run func(t *Thread, i int, all []script)) {
	all := make([]script, count)
	for i := range all {
		all[i].run = func(t *Thread) { run(t, i, all) }
		if err := all[i].Init(&s.Services, &all[i], MinStack); err != nil {
			s.Fatal(err)
		}
	}
	for i := range all {
		all[i].Start()
	}
	s.Alive.Wait()
}

// handOff has pairs of threads take so many turns each.
type handOff func(s *stage, pairs, turns int)

func byNotifying(timeout time.Duration) handOff {
	return func(s *stage, pairs, turns int) {
		states := make([]struct {
			object heap.Ref
			turn   int
			_      [128]byte
		}, pairs)
		for i := range states {
			states[i].object = s.object()
		}
		s.play(2*pairs, func(t *Thread, i int, _ []script) {
			for state := &states[i/2]; state.turn < 2*turns; t.Unlock(state.object) {
				for t.Lock(state.object); state.turn%2 != i%2 && state.turn < 2*turns; {
					t.Wait(state.object, timeout)
				}
				state.turn++
				t.Notify(state.object, false)
			}
		})
	}
}

func byUnparking(timeout time.Duration) handOff {
	return func(s *stage, pairs, turns int) {
		s.play(2*pairs, func(t *Thread, i int, all []script) {
			for range turns {
				if i%2 == 0 {
					all[i^1].Unpark()
					t.Park(timeout)
				} else {
					t.Park(timeout)
					all[i^1].Unpark()
				}
			}
		})
	}
}

func handOffs() map[string]handOff {
	return map[string]handOff{
		"wait": byNotifying(Forever), "timed-wait": byNotifying(time.Hour), "park": byUnparking(Forever), "timed-park": byUnparking(time.Hour),
	}
}

func TestMessagesAreNotAllocated(t *testing.T) {
	const turns = 20_000
	for name, do := range handOffs() {
		s := newStage(t, 1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		do(s, 1, turns)
		runtime.ReadMemStats(&after)
		if made := after.Mallocs - before.Mallocs; made > turns/4 {
			t.Errorf("%s: %d allocations in %d turns", name, made, turns)
		}
	}
}

func TestWaitersAreNotifiedInOrderAfterOthersHaveTimedOut(t *testing.T) {
	const waiters = 200
	s, random := newStage(t, 2), rand.New(rand.NewPCG(1, 2))
	object, hasty := s.object(), random.Perm(waiters)[:waiters/2]
	var joined, notified []int
	var lists sync.Mutex // the race detector cannot see that the object's monitor guards them too
	note := func(list *[]int, i int) {
		lists.Lock()
		defer lists.Unlock()
		*list = append(*list, i)
	}
	var accounted atomic.Int32
	s.play(waiters+1, func(thread *Thread, i int, _ []script) {
		awaitCount := func(count int) {
			for int(accounted.Load()) < count {
				thread.Sleep(10 * time.Microsecond)
			}
		}
		if i == waiters {
			for done := range waiters - len(hasty) {
				awaitCount(waiters + done)
				thread.Lock(object)
				thread.Notify(object, false)
				thread.Unlock(object)
			}
			return
		}
		if thread.Lock(object); slices.Contains(hasty, i) {
			if thread.Wait(object, time.Duration(i)*10*time.Microsecond) {
				t.Errorf("%d was notified", i)
			}
		} else {
			note(&joined, i)
			accounted.Add(1)
			thread.Wait(object, Forever)
			note(&notified, i)
		}
		accounted.Add(1)
		thread.Unlock(object)
	})
	if !slices.Equal(joined, notified) || s.Heap.Status(object) != 0 {
		t.Errorf("joined %v\nnotified %v\nstatus %#x", joined, notified, s.Heap.Status(object))
	}
}

// BenchmarkHandOff times two hand-offs in each pair. Pairs share only main memory and the dispatcher.
func BenchmarkHandOff(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(handOffs())) {
		for _, pairs := range []int{1, 2, 8} {
			b.Run(fmt.Sprintf("%s/%d-pairs", name, pairs), func(b *testing.B) { handOffs()[name](newStage(b, 2), pairs, b.N) })
		}
	}
}
