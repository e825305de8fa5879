package vm

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/compiled"
	"actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Routine is a method with all that the engine has made of it.
type Routine struct {
	regcode.Body
	// Hidden frames are left out of stack traces.
	Hidden bool

	native   atomic.Pointer[Native]
	function atomic.Uintptr // in C; see RouteToC
	shortcut *Native
	tier
}

func routineSlot(b heap.Base, id classloader.MethodID) *uintptr {
	return mem.At[uintptr](mem.Addr(b).Plus(compiled.BodiesOffset) + mem.Addr(id)*8)
}

// routineAt is the routine of a method that is known to have one.
func routineAt(b heap.Base, id classloader.MethodID) *Routine {
	return mem.At[Routine](mem.Addr(*routineSlot(b, id)))
}

// Routine finds or makes a method's routine. Any goroutine may call it.
func (vm *VM) Routine(m *classloader.Method) *Routine {
	slot := routineSlot(vm.Heap.Base, m.ID)
	unmade := uintptr(mem.Of(&vm.restored.unmade))
	if made := atomic.LoadUintptr(slot); made != 0 && made != unmade {
		return mem.At[Routine](mem.Addr(made))
	}
	vm.routines.Lock()
	defer vm.routines.Unlock()
	if *slot == 0 || *slot == unmade {
		r := &Routine{Hidden: m.Class.Hidden || m.Annotated("Ljdk/internal/vm/annotation/Hidden;")}
		r.Init(m)
		r.shortcut = vm.findShortcut(r)
		vm.allMade = append(vm.allMade, r)
		compiled.SetEntry(vm.Heap.Base, r.Method.ID, vm.tiers.stubs.Interpret)
		atomic.StoreUintptr(slot, uintptr(mem.Of(r)))
	}
	return routineAt(vm.Heap.Base, m.ID)
}

// Translate gives a body its code. It is no safepoint, and any goroutine may call it.
func (vm *VM) Translate(b *regcode.Body) error {
	switch {
	case b.Translated():
		return nil
	case !b.Method.Class.IsLinked():
		return Throw("InternalError", "%s is called before its class is linked", b.Method)
	case b.Method.Flags.Has(classfile.Abstract):
		return Throw("AbstractMethodError", "'%s'", b.Method.Declaration())
	}
	vm.substitute(b)
	return b.Translate(&vm.workspaces, vm.direct)
}
