package actors

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"
)

func testSystem(t *testing.T, d Dispatcher) *System {
	t.Helper()
	s := NewSystem(d, zap.NewNop(), func(reason any, stack []byte) { t.Errorf("%v\n%s", reason, stack) })
	t.Cleanup(s.Close)
	return s
}

func spawn(a *Address, receive func(message any)) *Address {
	a.Spawn(actor.ReceiveFunc(func(context actor.Context) { receive(context.Message()) }))
	return a
}

func TestEachSendersMessagesArriveInOrderOneAtATime(t *testing.T) {
	const senders, each = 4, 5000
	s := testSystem(t, NewParallel(2))
	for name, address := range map[string]*Address{"service": s.NewService(), "thread": s.NewThread(func() {})} {
		var next [senders]int
		var inside atomic.Int32
		var all sync.WaitGroup
		all.Add(senders * each)
		spawn(address, func(message any) {
			if m, isNumbered := message.([2]int); isNumbered {
				if inside.Add(1) != 1 || m[1] != next[m[0]] {
					t.Errorf("the %s got %v out of turn", name, m)
				}
				next[m[0]]++
				inside.Add(-1)
				all.Done()
			}
		})
		for sender := range senders {
			go func() {
				for i := range each {
					address.Send([2]int{sender, i})
				}
			}()
		}
		all.Wait()
	}
}

// Each thread spins until all have had a turn, so the test ends only if turns are taken away.
func TestSpinningThreadsShareTheCores(t *testing.T) {
	const cores, threads = 2, 9
	s := testSystem(t, NewParallel(cores))
	var running, started atomic.Int32
	var ended sync.WaitGroup
	ended.Add(threads)
	for range threads {
		var preempted atomic.Bool
		self := s.NewThread(func() { preempted.Store(true) })
		spawn(self, func(message any) {
			if _, isFirst := message.(*actor.Started); isFirst {
				started.Add(1)
			}
			if running.Add(1) > cores {
				t.Error("more threads run than there are cores")
			}
			defer running.Add(-1)
			for started.Load() < threads {
				if time.Sleep(10 * time.Microsecond); preempted.Swap(false) {
					self.EndTurn()
					self.Send(Continue{})
					return
				}
			}
			ended.Done()
		})
	}
	ended.Wait()
}

func TestABlockedThreadLendsItsCore(t *testing.T) {
	s := testSystem(t, NewParallel(1))
	blocked, helped, done := make(chan struct{}), make(chan struct{}), make(chan struct{})
	first := s.NewThread(func() {})
	spawn(first, func(any) {
		s.Dispatcher.Block(first, func() {
			close(blocked)
			<-helped
		})
		close(done)
	})
	<-blocked
	spawn(s.NewThread(func() {}), func(any) { close(helped) })
	<-done
}

func TestAPanicIsReportedAndNothingRestarts(t *testing.T) {
	var crashes []any
	s := NewSystem(NewParallel(1), zap.NewNop(), func(reason any, _ []byte) { crashes = append(crashes, reason) })
	starts := 0
	spawn(s.NewService(), func(message any) {
		if message == "fail" {
			panic("broken")
		}
		starts++
	}).Send("fail")
	if !slices.Equal(crashes, []any{"broken"}) || starts != 1 {
		t.Errorf("crashes %v, %d starts", crashes, starts)
	}
}

func TestEqualChoicesGiveEqualRuns(t *testing.T) {
	history := func(seed uint64) (events []string) {
		d := NewDeterministic(rand.New(rand.NewPCG(seed, 0)).IntN)
		s := testSystem(t, d)
		for id := range 3 {
			self, steps := s.NewThread(func() {}), 0
			alarm := d.NewAlarm(self)
			spawn(self, func(any) {
				events = append(events, fmt.Sprint(id, " at ", d.Now()))
				if steps++; steps < 4 {
					self.Send(Continue{})
				} else if steps == 4 {
					alarm.Reset(time.Duration(3-id) * time.Hour)
				}
			})
		}
		d.Run()
		return events
	}
	first := history(1)
	if !slices.Equal(first, history(1)) || slices.Equal(first, history(2)) {
		t.Errorf("the choices do not decide the run: %q", first)
	}
	if want := []string{"2 at 1h0m0s", "1 at 2h0m0s", "0 at 3h0m0s"}; !slices.Equal(first[12:], want) {
		t.Errorf("the alarms went off as %q", first[12:])
	}
}

func TestAHurriedThreadGoesFirst(t *testing.T) {
	s := testSystem(t, NewParallel(1))
	order, hurried := make(chan string, 2), s.NewThread(func() {})
	spawn(hurried, func(message any) {
		if hurried.Hurry(true); message == "reply" {
			order <- "hurried"
		}
	})
	// The one core runs this after the hurried thread has started, and is free again once both others are queued.
	spawn(s.NewThread(func() {}), func(any) {
		spawn(s.NewThread(func() {}), func(any) { order <- "new" })
		hurried.Send("reply")
	})
	if first, second := <-order, <-order; first != "hurried" {
		t.Errorf("%s ran before %s", first, second)
	}
}

func TestQueueKeepsOrderAsItGrows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var q Queue[int]
	var want []int
	for item := range 10000 {
		switch choice := random.IntN(5); {
		case choice == 0:
			q.PushFront(item)
			want = slices.Insert(want, 0, item)
		case choice < 3 || q.Len() == 0:
			q.Push(item)
			want = append(want, item)
		default:
			if got := q.Pop(); got != want[0] {
				t.Fatalf("popped %d, want %d", got, want[0])
			}
			want = want[1:]
		}
	}
}
