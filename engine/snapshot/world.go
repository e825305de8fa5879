// Package snapshot runs the threads of a Java program again and again from one state of the heap. It is what
// litmus and check have in common: the reset, the threads, and their accesses and waits as messages to main memory.
package snapshot

import (
	"errors"
	"time"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// World is a VM under the deterministic dispatcher. Its heap must have a young generation of YoungSize, and is never collected.
type World struct {
	Dispatcher *actors.Deterministic
	// Fault reports what has ended the VM, if anything has.
	Fault func() error
	// Natives is vm.Config.WrapNative.
	Natives func(*classloader.Method, vm.Native) vm.Native
	// Descriptors are those that the VM has open.
	Descriptors *descriptor.Table
	// ThreadCounter is where, outside the heap, later JDKs count their threads.
	ThreadCounter mem.Addr
	// Restored says that the VM has started from the start-up snapshot.
	Restored bool

	Troupe
	Players []*Player
	// Current is the player whose turn it is, or nil.
	Current *Player
	// Alone says that only one thread has run so far, so that main memory need not hear of its accesses.
	Alone bool

	machine     *vm.VM
	host        jmm.Host
	main        *vm.Thread
	job         func()
	refusal     error
	doubt       string
	cast        int       // players used in this execution
	castings    []casting // by player, after the leads
	waiting     []*Player // in any monitor's wait set
	upcalls     map[upcall]bool
	initiations uint32              // of the method area, when it was last looked at
	interned    map[string]heap.Ref // by the program, in this execution
	named       naming
	locks
	undoLog
}

// Troupe is how the user of a world has its threads played.
type Troupe struct {
	// Leads is how many players begin each execution. The others wait to be started.
	Leads int
	// Part makes a player's.
	Part func(*Player) Part
	// Prepare makes the state that executions start from. It runs before each snapshot.
	Prepare func(main *vm.Thread) error
	// Now is the running thread's time since the execution began.
	Now func() time.Duration
	// Explored says that main memory is jmm/explore's, which must hear of all that orders the threads.
	Explored bool
	Locks    Locking
}

// WorthATwin is how long a search of a world runs unchanged before it boots another for an idle core.
const WorthATwin = 30 * time.Millisecond

// NewWorld makes a world, whose Dispatcher, Memory and Divert must go into the VM that it boots.
func NewWorld() *World {
	return &World{
		Dispatcher: actors.NewDeterministic(actors.InOrder),
		upcalls:    map[upcall]bool{}, interned: map[string]heap.Ref{}, locks: locks{queues: map[heap.Ref]heap.Ref{}},
	}
}

// Memory is vm.Config.Memory.
func (w *World) Memory(base heap.Base) jmm.Memory { return jmm.Exclusive{Host: jmm.Host{Base: base}} }

// Boot starts the main thread, which runs boot and then whatever Do gives it.
func (w *World) Boot(machine *vm.VM, boot func(*vm.Thread) error) error {
	w.machine, w.host = machine, jmm.Host{Base: machine.Heap.Base}
	err := machine.Spawn(false, func(t *vm.Thread) error {
		for w.main = t; ; w.job = nil {
			t.Idle()
			w.job()
		}
	})
	if err != nil {
		return err
	}
	w.Dispatcher.Settle()
	return w.Do(boot)
}

// Do runs a job on the main thread, outside the model. An exception comes back as a Go error.
func (w *World) Do(job func(*vm.Thread) error) (err error) {
	w.job = func() {
		mark := w.main.Mark()
		if err = job(w.main); err != nil {
			err = w.main.Describe(err)
		}
		w.main.Release(mark)
	}
	w.main.Wake()
	for limit := w.Dispatcher.Now() + time.Hour; w.job != nil; {
		if !w.Dispatcher.Step() || w.Dispatcher.Now() > limit {
			return errors.Join(w.Fault(), errors.New("the test's set-up does not end"))
		}
	}
	return errors.Join(err, w.Settle())
}

// Main is the thread that Do uses. While it is idle, others may read the heap through it.
func (w *World) Main() *vm.Thread { return w.main }

// MainMemory implements explore.Program.
func (w *World) MainMemory() *jmm.MainMemory { return w.machine.MainMemory() }

// Settle implements explore.Program.
func (w *World) Settle() error {
	if w.Dispatcher.Settle(); w.refusal != nil {
		return w.refusal
	}
	return w.Fault()
}

// Refuse makes the next Settle fail, unless something has already.
func (w *World) Refuse(reason error) {
	if w.refusal == nil {
		w.refusal = reason
	}
}

// Doubt implements explore.Program.
func (w *World) Doubt() string { return w.doubt }

// RaiseDoubt says why the execution does not stand for all that it should.
func (w *World) RaiseDoubt(reason string) { w.doubt = reason }

// Cast is the players up to the highest that has a role in this execution.
func (w *World) Cast() []*Player { return w.Players[:w.cast] }

// Open spawns the players and takes the first snapshot. Main memory must have its model.
func (w *World) Open(troupe Troupe) error {
	err := w.Do(func(*vm.Thread) (err error) {
		for i := 0; err == nil && i < model.MaxThreads; i++ {
			p := &Player{Number: i, Host: w.host, world: w}
			p.part, w.Players = troupe.Part(p), append(w.Players, p)
			err = w.machine.Spawn(true, p.live)
		}
		return err
	})
	if err != nil {
		return err
	}
	w.Troupe, w.cast, w.gated = troupe, troupe.Leads, troupe.Locks == WholeCalls
	epoch := w.Dispatcher.Now()
	w.Dispatcher.Clock = func() time.Duration {
		if w.Current == nil {
			return epoch
		}
		if w.Explored {
			w.Current.looks++ // or a loop that watches the clock would be taken for idle
		}
		return epoch + w.Now()
	}
	return w.takeSnapshot()
}
