// Package snapshot runs a few Java threads again and again from one state of the heap, for jmm/explore.
//
// Nothing is copied. Each thread allocates in an arena of its own, which is wiped, and writes to older objects are
// logged and undone. What the VM does only once, such as loading a class, cannot be undone: the execution
// in which that happens is spoiled, its effects are kept, and a new snapshot is taken.
package snapshot

import (
	"errors"
	"fmt"
	"time"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// Plan is what the threads do.
type Plan struct {
	// Names has one for each thread. The last thread starts when the others have ended.
	Names []string
	// Prepare makes the state that executions start from. It runs before each snapshot.
	Prepare func(t *vm.Thread) error
	// Run is one thread's part of an execution.
	Run func(t *vm.Thread, number int) error
}

const (
	firstArena   heap.Words = 64 << 10 / heap.WordSize
	largestArena heap.Words = 4 << 20 / heap.WordSize
	maxSnapshots            = 500
)

// World is a VM under the deterministic dispatcher. With an Outcome method it is an explore.Program.
// The heap must be large enough never to be collected.
type World struct {
	Plan       Plan
	Dispatcher *actors.Deterministic
	// Spares is how many threads the program may start.
	Spares int
	// Fault reports what has ended the VM, if anything has.
	Fault func() error
	// Starts and Natives are for a user that runs threads of its own instead of a Plan. They are vm.Config's Divert and WrapNative.
	Starts  func(object heap.Ref, task func(*vm.Thread) error) bool
	Natives func(*classloader.Method, vm.Native) vm.Native

	machine *vm.VM
	host    jmm.Host
	main    *vm.Thread
	job     func()
	threads []*thread
	current *thread
	spawned int
	cast    []casting // by spare

	usage     map[mem.Addr]usage
	execution uint32
	undo      []overwritten
	arenaSize heap.Words
	snapshots int
	roots     uint64
	epoch     time.Duration
	named     naming

	// irreversible says that the execution cannot be undone, and learnt that it has shown a variable to be shared.
	irreversible, learnt bool
	refusal              error
}

// overwritten is an entry of the undo log.
type overwritten struct {
	at    jmm.Location
	value uint64
	// always marks the program's own static fields, which are put back even after an irreversible execution.
	always bool
}

// NewWorld makes a world, whose Dispatcher and Memory must go into the VM that it boots.
func NewWorld() *World {
	return &World{Dispatcher: actors.NewDeterministic(actors.InOrder), usage: map[mem.Addr]usage{}, arenaSize: firstArena}
}

// Memory is vm.Config.Memory.
func (w *World) Memory(base heap.Base) jmm.Memory {
	w.spawned++
	return jmm.Exclusive{Host: jmm.Host{Base: base}}
}

// Boot starts the main thread, which runs boot and then whatever Do gives it.
func (w *World) Boot(machine *vm.VM, boot func(*vm.Thread) error) error {
	w.machine, w.host = machine, jmm.Host{Base: machine.Heap.Base}
	err := machine.Spawn(heap.Null, false, 0, func(t *vm.Thread) error {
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
	w.Dispatcher.Settle()
	if w.threads != nil && w.spawned > 0 {
		w.refuse("starts a thread outside its actors")
	}
	if w.refusal != nil {
		return w.refusal
	}
	return w.Fault()
}

func (w *World) refuse(deed string) {
	if w.refusal == nil {
		w.refusal = fmt.Errorf("the test %s, which cannot be explored", deed)
	}
}

// Start implements explore.Program. The first execution is only a warm-up.
func (w *World) Start() (int, error) {
	var threads []*thread
	err := w.Do(func(main *vm.Thread) error {
		group, err := main.CallVirtual("getThreadGroup", "()Ljava/lang/ThreadGroup;", vm.Bits(main.Self))
		for i := 0; err == nil && i < min(len(w.Plan.Names)+w.Spares, model.MaxThreads); i++ {
			t := &thread{world: w, Exclusive: jmm.Exclusive{Host: w.host}}
			t.request.Thread, threads = i, append(threads, t)
			err = w.machine.Spawn(heap.Null, true, 0, func(java *vm.Thread) error { return t.live(java, heap.Ref(group)) })
		}
		return err
	})
	if w.threads, w.spawned = threads, 0; err == nil {
		err = w.take()
	}
	w.irreversible = true
	return len(threads), err
}

// take makes the snapshot.
func (w *World) take() error {
	if w.snapshots++; w.snapshots > maxSnapshots {
		w.refuse("keeps defining classes or interning strings")
	}
	err := w.Do(func(main *vm.Thread) error {
		for _, t := range w.threads {
			if t.arena = t.java.TLAB; heap.Words(t.arena.End-t.arena.Top) < w.arenaSize {
				start := main.Allocate(2 * w.arenaSize)
				t.arena = heap.TLAB{Top: start, End: start + heap.Ref(2*w.arenaSize)}
			}
			t.java.TLAB = t.arena
			vm.SetVolatile(main, t.java.Self, w.machine.Known.ThreadInterrupted, false)
			vm.SetField(main, t.java.Self, "threadLocals", heap.Null)
		}
		return w.Plan.Prepare(main)
	})
	if err == nil && w.machine.Heap.Collections() > 0 {
		w.refuse("fills the heap or calls System.gc while it is set up")
		return w.refusal
	}
	clear(w.usage)
	w.roots, w.epoch = w.machine.Heap.RootsMade(), w.Dispatcher.Now()
	return err
}

// Spoiled implements explore.Program.
func (w *World) Spoiled() bool { return w.learnt || w.cannotUndo() }

func (w *World) cannotUndo() bool { return w.irreversible || w.machine.Heap.RootsMade() != w.roots }

// Restore implements explore.Program.
func (w *World) Restore() (changed bool, err error) {
	changed, keep := w.Spoiled(), w.cannotUndo()
	for i := len(w.undo) - 1; i >= 0; i-- {
		if entry := &w.undo[i]; !keep || entry.always {
			w.host.Store(entry.at, jmm.Plain, entry.value)
		}
	}
	w.undo, w.irreversible, w.learnt = w.undo[:0], false, false
	if w.execution++; keep {
		return true, w.take()
	}
	for _, t := range w.threads {
		mem.Clear(w.host.Addr(t.arena.Top), heap.Words(t.java.TLAB.Top-t.arena.Top).Bytes())
		t.java.TLAB = t.arena
	}
	return changed, nil
}

// Threads counts the plan's threads and the spares.
func (w *World) Threads() int { return len(w.threads) }

// Failure is the exception that ended a thread's part of the last execution, or nil.
func (w *World) Failure(thread int) error { return w.threads[thread].failure }

func (w *World) isNewborn(object heap.Ref) bool {
	for _, t := range w.threads {
		if t.arena.Top <= object && object < t.arena.End {
			return true
		}
	}
	return false
}
