package engine

import (
	"fmt"

	"actorjvm/engine/vm"
)

// outOfMemoryHook does what the options ask before an OutOfMemoryError is thrown. It is nil if that is nothing.
func (v *VM) outOfMemoryHook() func(*vm.Thread, string) {
	dump := v.options.HeapDump.hook(v.options.Stdout)
	if !v.options.ExitOnOutOfMemory {
		return dump
	}
	return func(t *vm.Thread, problem string) {
		if dump != nil {
			dump(t, problem)
		}
		const status = 3                                                         // HotSpot's
		_, _ = fmt.Fprintf(v.options.Stdout, "Terminating due to %s\n", problem) // the status says it too
		v.end(t, outcome{status: status})
	}
}
