package vm

import (
	"fmt"
	"runtime/debug"

	"actorjvm/engine/compiled"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// Thread is a Java thread: its actor, and what the engine keeps for it.
type Thread struct {
	threads.Thread
	VM     *VM
	Memory jmm.Memory

	base      heap.Base
	top       frame
	pending   heap.Ref // the exception being thrown
	handles   []heap.Ref
	scratch   []uint64
	buffer    []byte
	nesting   int // of calls from Go
	lastCast  lastCast
	hashState uint32
	exits     uint32
	gate      Gate
	watched   bool // some of its slots may be in VM.watched

	faultMemo    *compiled.FaultMemo
	faultsServed uint32

	Contention Contention
	life
}

// Token implements classloader.Thread. Generated code has the same value in a register.
func (t *Thread) Token() uint64 { return uint64(mem.Of(&t.Context)) }

// Interrupted implements threads.Program.
func (t *Thread) Interrupted() bool {
	return t.Self != heap.Null && GetVolatile[bool](t, t.Self, t.VM.Known.ThreadInterrupted)
}

// SetState implements threads.Program.
func (t *Thread) SetState(state threads.State) {
	t.noteState(state)
	if fields := t.fields.Get(); fields != heap.Null {
		Set(t, fields, t.VM.Known.ThreadStatus, int32(state))
	}
}

// State is what SetState last published. Ask while the world is stopped.
func (t *Thread) State() threads.State {
	if fields := t.fields.Get(); fields != heap.Null {
		return threads.State(Get[int32](t, fields, t.VM.Known.ThreadStatus))
	}
	return threads.Runnable
}

// ThreadFields is the object that has a Thread's status, priority, daemon flag and stack size.
// It may be null until the Thread's constructor has run.
func (t *Thread) ThreadFields(object heap.Ref) heap.Ref {
	if holder := t.VM.Known.ThreadHolder; holder != 0 {
		return Get[heap.Ref](t, object, holder)
	}
	return object
}

// Name is the thread's name, in UTF-8.
func (t *Thread) Name() string {
	if t.Self == heap.Null {
		return ""
	}
	return t.Text(Field[heap.Ref](t, t.Self, "name"))
}

// Place implements actors.Locatable.
func (t *Thread) Place() (thread string, frame fmt.Stringer) {
	for f := range t.Frames() {
		if !f.Hidden {
			return t.Name(), f
		}
	}
	return t.Name(), nil
}

// reportPanic is deferred by goroutines that are no actors.
func (vm *VM) reportPanic() {
	if reason := recover(); reason != nil {
		vm.config.Crash(reason, debug.Stack())
	}
}
