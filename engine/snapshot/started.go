package snapshot

import (
	"errors"
	"slices"

	"actorjvm/actors"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

// The explorer has a fixed set of threads. So a Thread that the program starts is played by a spare one,
// which waits in every execution until that happens, if it does.

// ErrNeedsSpares says that the program starts threads, and the world has no Spares.
var ErrNeedsSpares = errors.New("the test starts a thread")

// casting names a started thread alike in all executions: it is the nth that its parent starts.
type casting struct{ parent, nth int }

// role is what a spare has been started to do.
type role struct {
	object heap.Ref
	task   func(*vm.Thread) error
}

// Divert is vm.Config.Divert. It takes over the threads that explored ones start.
func (w *World) Divert(object heap.Ref, task func(*vm.Thread) error) bool {
	if w.Starts != nil {
		return w.Starts(object, task)
	}
	parent := w.current
	if parent == nil || parent.inVM() || parent.isLast() {
		return false
	}
	part := casting{parent.request.Thread, parent.children}
	if parent.children++; !slices.Contains(w.cast, part) {
		w.cast = append(w.cast, part)
	}
	number := len(w.Plan.Names) + slices.Index(w.cast, part)
	if number >= len(w.threads) {
		if w.Spares == 0 {
			w.refusal = ErrNeedsSpares
		}
		w.refuse("starts too many threads")
		parent.ask(actors.Action{Op: actors.GiveUp}, 0)
	}
	spare := w.threads[number]
	spare.role = role{object, task}
	parent.java.ShowLife(object, spare.java, threads.Runnable)
	parent.signal(spare, actors.StartOffset)
	return true
}

func (t *thread) playRole() error {
	t.request.Compute = turnOff
	t.onVariable(actors.Action{Op: actors.Update, Mode: actors.Acquire, Traits: actors.Blocking}, t.home, actors.StartOffset, 0)
	java, object := t.java, t.role.object
	java.Impersonate(object)
	defer java.Impersonate(t.home)
	if err := t.role.task(java); err != nil {
		t.failure = java.Describe(err)
	}
	_, err := java.CallSpecial(java.VM.Known.Thread, "exit", "()V", vm.Bits(object))
	t.enter(object, 0)
	java.ShowLife(object, nil, threads.Terminated)
	t.Notify(object, true)
	t.exit(object)
	return err
}
