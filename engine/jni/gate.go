package jni

import (
	"unsafe"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// A thread that has called C runs its generated code inside a cgocall. To Go's runtime that code is then C,
// and it can call a native method by moving to C's stack, where callQuickly does the rest as quick code.

// gateway is what the gate needs to enter generated code.
type gateway struct {
	context, stub mem.Addr
	base          heap.Base
	// stopped is how far callQuickly has got with a call that it has had to leave to Finish.
	stopped stage
	// outer is the activation before that call.
	outer activation
}

type stage uint8

const (
	noCall stage = iota
	beforeC
	afterC
)

// Enter implements vm.Gate.
func (e *env) Enter(stub mem.Addr) bool {
	outer := e.Gate
	e.Gate, e.stub = mem.Of(e), stub
	cgocall(e.runtime.routines.gate, unsafe.Pointer(&e.gateway))
	e.Gate = outer
	return e.stopped == noCall
}

// callQuickly is called by the assembly. It returns false to leave generated code, with the call not begun or stopped.
func callQuickly(e *env, t *vm.Thread, r *vm.Routine) (result uint64, done bool) {
	function := r.Function()
	if function == 0 || e.isTooDeep() || len(t.Room()) < len(r.Params)+besideArguments {
		return 0, false
	}
	args, begun := t.BeginForeign(r)
	if !begun {
		return 0, false
	}
	outer := e.activation
	e.openNative(t, r, function, args)
	if !t.StepOutside() {
		e.stopped, e.outer = beforeC, outer
		return 0, false
	}
	callInPlace(&e.out)
	if !t.StepInside() || t.HandleAt(e.first.mark()).Get() != heap.Null || !t.TryEndForeign(r) {
		e.stopped, e.outer = afterC, outer
		return 0, false
	}
	return e.closeCall(&outer), true
}

// Finish implements vm.Gate.
func (e *env) Finish() (uint64, error) {
	stopped, outer := e.stopped, e.outer
	if e.stopped = noCall; stopped == beforeC {
		return e.callC(&outer)
	}
	return e.returnFromC(&outer)
}
