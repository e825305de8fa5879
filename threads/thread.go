package threads

import (
	"iter"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/safepoint"
)

// Services are what the threads of one VM share.
type Services struct {
	System      *actors.System
	Heap        *heap.Heap
	MainMemory  *actors.Address
	Coordinator *safepoint.Coordinator
	Stacks      Stacks
	// Alive counts the threads that have started, and have neither ended nor been unwound.
	Alive sync.WaitGroup
}

// Program is the Java side of a thread, which the engine supplies.
type Program interface {
	actors.Locatable
	// Run is the thread's life. The thread is running when it starts and when it returns.
	Run()
	// SetState publishes the thread's state. It is never called during a pause.
	SetState(State)
	// Interrupted reads the thread's interrupt flag.
	Interrupted() bool
	// Stirred tells the collector that Ran has been set.
	Stirred()
	// Rest may clear Ran, as the thread is about to lose its turn.
	Rest()
	// Ordering is nil unless the thread's memory needs to hear of monitors.
	Ordering() Ordering
}

// State is a java.lang.Thread's threadStatus, in JVM TI's bits.
type State int32

// Thread states.
const (
	Terminated   State = 0x002
	Runnable     State = 0x005
	Sleeping     State = 0x0e1
	Waiting      State = 0x191
	TimedWaiting State = 0x1a1
	Parked       State = 0x291
	TimedParked  State = 0x2a1
	Blocked      State = 0x401
)

// news is a set of the kinds of message that have arrived and not been acted on.
type news uint16

const (
	allocated news = 1 << iota
	entered
	retry
	waitCancelled
	done
	stopAsked
	resumed
	unparked
	interrupted
	timedOut
	continued
	answered
)

// Thread is a Java thread's actor.
type Thread struct {
	Context
	Stack Stack

	services   *Services
	program    Program
	ordering   Ordering
	supervisor Supervisor
	address    *actors.Address
	member     *safepoint.Member

	resume          func() (struct{}, bool)
	unwind          func()
	yield           func(struct{}) bool
	arrived, wanted news
	lastStop        actors.PauseNumber
	preempted       atomic.Bool
	// Ran is set whenever the thread starts running. The collector clears it, or Program.Rest.
	Ran bool

	allocation actors.Allocate
	os         osThread
	locking
	blocking
	usage
}

// Init prepares a thread. Any goroutine may call it.
func (t *Thread) Init(s *Services, p Program, stackSize int) (err error) {
	if t.Stack, err = s.Stacks.Get(stackSize); err != nil {
		return err
	}
	t.services, t.program, t.ordering = s, p, p.Ordering()
	t.Tripwire, t.Transfer.MoreArgs = t.Stack.Limit(), t.Stack.Bottom
	t.address = s.System.NewThread(t.preempt)
	t.member = s.Coordinator.World.Join(t, t.address)
	t.allocation.From, t.enter.From, t.wait.From = t.address, t.address, t.address
	t.BackOff = patient()
	t.growLocks()
	t.address.Prepare(t)
	return nil
}

// Start lets the actor run. Any goroutine may call it.
func (t *Thread) Start() {
	t.services.Alive.Add(1)
	t.address.Release()
}

// Kill unwinds a started thread once the world has halted. Any goroutine may call it.
func (t *Thread) Kill() { t.address.Send(actors.Kill{}) }

// Receive implements actor.Actor.
func (t *Thread) Receive(context actor.Context) {
	switch message := context.Message().(type) {
	case *actor.Started:
		t.resume, t.unwind = iter.Pull(t.live)
		t.resume()
	case *actors.Allocate:
		t.arrived |= allocated
	case *actors.Access:
		t.arrived |= answered
	case actors.Entered:
		t.arrived |= entered
	case actors.Retry:
		t.arrived |= retry
	case actors.WaitCancelled:
		t.arrived |= waitCancelled
	case actors.Done:
		t.arrived |= done
	case *actors.Stop:
		t.arrived, t.lastStop = t.arrived|stopAsked, message.Pause
	case actors.Resume:
		t.arrived |= resumed
	case actors.Unpark:
		t.arrived |= unparked
	case actors.Interrupt:
		t.arrived |= interrupted
	case actors.Timeout:
		t.arrived |= timedOut
	case actors.Continue:
		t.arrived |= continued
	case actors.Kill:
		t.wanted = 0
		t.unwind()
	}
	if t.arrived&t.wanted != 0 {
		t.wanted = 0
		t.resume()
	}
}

// killed is the panic that unwinds a coroutine.
type killed struct{}

func (t *Thread) live(yield func(struct{}) bool) {
	t.yield = yield
	defer func() {
		reason := recover()
		if _, wasKilled := reason.(killed); reason != nil && !wasKilled {
			// Only here is the Go stack still that of the fault.
			t.services.System.Crash(reason, debug.Stack())
			return
		}
		if t.alarm != nil {
			t.alarm.Stop() // or a killed sleeper's would keep the whole VM reachable
		}
		t.endOSThread()
		t.member.Quit()
		t.address.Stop()
		t.services.Alive.Done()
	}()
	t.becomeRunning()
	t.program.Run()
	t.member.BecomeSafe()
	t.services.Stacks.Put(t.Stack)
}

// await returns to the mailbox until one of the wanted messages has come, and takes those that have.
func (t *Thread) await(wanted news) news {
	if t.arrived&wanted == 0 {
		t.wanted = wanted
		if !t.yield(struct{}{}) {
			panic(killed{})
		}
	}
	got := t.arrived & wanted
	t.arrived &^= got
	return got
}

// awaitReply is await for a reply that is on its way. The thread counts as running meanwhile.
func (t *Thread) awaitReply(wanted news) {
	t.address.ExpectMail(1)
	t.address.Hurry(true)
	t.await(wanted)
	t.address.Hurry(false)
}

// block is await as a safepoint.
func (t *Thread) block(wanted news) news {
	t.becomeSafe()
	got := t.await(wanted)
	t.becomeRunning()
	return got
}

func (t *Thread) becomeRunning() {
	for !t.member.TryRun() {
		t.address.HoldPlace()
		t.await(resumed)
	}
	t.stir()
	t.startRunning()
}

func (t *Thread) stir() {
	if !t.Ran {
		t.Ran = true
		t.program.Stirred()
	}
}

// BlockForever makes the thread safe until it is killed.
func (t *Thread) BlockForever() { t.block(0) }

// Outside runs a call that may take long and that leaves the heap alone. It is a safepoint.
func (t *Thread) Outside(call func()) {
	t.becomeSafe()
	t.services.System.Dispatcher.Block(t.address, call)
	t.becomeRunning()
}

// Safely runs a short call that leaves the heap alone, but that the kernel or Go's collector may hold up.
// The thread keeps its core. It is a safepoint.
func (t *Thread) Safely(call func()) {
	t.becomeSafe()
	call()
	t.becomeRunning()
}

// VisitRoots passes on the references that the actor holds outside its stack, and retires its TLAB.
// The collector calls it.
func (t *Thread) VisitRoots(visit func(*heap.Ref)) {
	t.replaceTLAB(heap.TLAB{})
	visit(&t.Self)
	visit(&t.monitor)
	t.visitLocks(visit)
}
