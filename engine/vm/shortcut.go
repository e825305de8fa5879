package vm

import (
	"strings"

	"actorjvm/classloader/classfile"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap/mem"
)

// A shortcut is a Native that stands before a method of the library that has bytecode, and does its work faster.
// It throws nothing. If it returns any error it must have changed nothing, and the bytecode runs.
// It may reach safepoints, so its input needs no bound.
//
// Calls find it because they all come through begin: the method is not inlined, its code gets no entry point,
// and its budget stays at zero. Only interpreted callers miss it, while the method warms up after a refusal.

// ErrDeclined is a shortcut's answer to a case that it leaves to the bytecode.
const ErrDeclined = signal("the shortcut does not apply")

func (vm *VM) findShortcut(r *Routine) *Native {
	m := r.Method
	// Shortcuts reach into the heap, past any other memory. One on doubles alone has no cause to.
	applies := vm.direct || strings.Trim(r.Params, "D") == ""
	if !applies || vm.config.Shortcuts == nil || !m.Class.Loader.IsBoot() || m.Flags.Has(classfile.Native|classfile.Abstract) {
		return nil
	}
	return fitting(vm.config.Shortcuts(m.Class.Name), &r.Body)
}

// HasShortcut reports whether calls of a body must leave generated code.
func (vm *VM) HasShortcut(b *rc.Body) bool {
	return routineAt(vm.Heap.Base, b.Method.ID).shortcut != nil
}

// takeShortcut ends the call that has just pushed its frame, if it can. It returns a stub for a compiled caller.
func (t *Thread) takeShortcut(shortcut *Native) (stub mem.Addr, done bool) {
	result, err := t.apply(shortcut, t.top)
	if err != nil {
		return 0, false
	}
	if t.pop(); t.top.body() == t.VM.fromCode {
		return t.leaveToCode(t.VM.tiers.stubs.Return, result), true
	}
	t.top.complete(result)
	return 0, true
}
