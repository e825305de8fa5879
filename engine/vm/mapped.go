package vm

import (
	"runtime/debug"

	"actorjvm/engine/compiled"
)

// Touching a mapped file beyond its end raises SIGBUS, and the program gets InternalError. A native method throws it
// at once. Generated code goes on to its next poll, or until it leaves for the interpreter, as HotSpot's does.

// ExpectTruncation must precede the mapping of a file.
func (vm *VM) ExpectTruncation() error {
	vm.mapsFiles.Store(true)
	return compiled.SurviveTruncation()
}

// SurvivingTruncation is for a native that touches the addresses that it is given, and runs no Java code.
func (n Native) SurvivingTruncation() Native {
	call := n.call
	n.call = func(t *Thread, f frame) (uint64, error) {
		if t.VM.mapsFiles.Load() {
			return t.catchAccessFault(call, f)
		}
		return call(t, f)
	}
	return n
}

func (t *Thread) catchAccessFault(call func(*Thread, frame) (uint64, error), f frame) (result uint64, err error) {
	defer func(before bool) {
		debug.SetPanicOnFault(before)
		reason := recover()
		if _, isFault := reason.(interface{ Addr() uintptr }); isFault {
			err = Throw("InternalError", "a fault occurred in an unsafe memory access operation")
		} else if reason != nil {
			panic(reason)
		}
	}(debug.SetPanicOnFault(true))
	return call(t, f)
}

// takeAccessFault is the error that generated code has left to be thrown, if any.
func (t *Thread) takeAccessFault() error {
	if !t.AccessFaulted {
		return nil
	}
	t.AccessFaulted = false
	return Throw("InternalError", "a fault occurred in a recent unsafe memory access operation in compiled Java code")
}
