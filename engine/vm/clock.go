package vm

import (
	_ "unsafe" // for go:linkname

	"actorjvm/actors"
)

// HasHostClocks reports whether Java's clocks are the kernel's, which generated code can read for itself.
func (vm *VM) HasHostClocks() bool {
	_, parallel := vm.config.Dispatcher.(*actors.Parallel)
	return parallel
}

// NanoTime is System.nanoTime.
func (vm *VM) NanoTime() int64 {
	if vm.HasHostClocks() {
		return monotonicClock()
	}
	return int64(vm.config.Dispatcher.Now())
}

// monotonicClock is CLOCK_MONOTONIC itself. Package time hides its origin, and a system call costs several times more.
//
//go:linkname monotonicClock runtime.nanotime
func monotonicClock() int64
