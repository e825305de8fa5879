// Package unchecked has the natives of jdk.internal.misc.Unsafe.
//
// An address is an object and a byte offset, or null and a machine address, which is just what a
// jmm.Location is. The object of a static field is its class's mirror.
package unchecked

import (
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/malloc"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Unsafe is one VM's memory outside the heap. The zero value is ready.
type Unsafe struct{ arena malloc.Arena }

// Close frees the memory that the program has not.
func (u *Unsafe) Close() error { return u.arena.Close() }

// Natives lists the class's natives.
func (u *Unsafe) Natives() []vm.Native {
	return slices.Concat(
		accessors[bool]("Boolean"), accessors[int8]("Byte"), accessors[uint16]("Char"), accessors[int16]("Short"),
		accessors[int32]("Int"), accessors[int64]("Long"), accessors[float32]("Float"), accessors[float64]("Double"),
		accessors[heap.Ref]("Reference"),
		exchangers[int32]("Int"), exchangers[int64]("Long"), exchangers[heap.Ref]("Reference"),
		[]vm.Native{
			vm.Nothing("registerNatives"),
			fence("loadFence", jmm.Acquire), fence("storeFence", jmm.Release), fence("fullFence", jmm.Volatile),
			vm.Func2("allocateMemory0", u.allocateMemory),
			vm.Func3("reallocateMemory0", u.reallocateMemory),
			vm.Proc2("freeMemory0", u.freeMemory),
			vm.Proc5("setMemory0", setMemory),
			vm.Proc6("copyMemory0", copyMemory),
			vm.Proc7("copySwapMemory0", copySwapMemory),
			vm.Func2("objectFieldOffset0", fieldOffset(false)),
			vm.Func2("staticFieldOffset0", fieldOffset(true)),
			vm.Func3("objectFieldOffset1", namedFieldOffset),
			vm.Func2("staticFieldBase0", staticFieldBase),
			vm.Func2("arrayBaseOffset0", arrayBaseOffset),
			vm.Func2("arrayIndexScale0", arrayIndexScale),
			vm.Func2("shouldBeInitialized0", shouldBeInitialized),
			vm.Proc2("ensureClassInitialized0", ensureClassInitialized),
			vm.Func2("allocateInstance", allocateInstance),
			vm.Proc2("throwException", throwException),
			vm.Proc3("park", park),
			vm.Proc2("unpark", unpark),
			vm.Func3("getLoadAverage0", loadAverage),
		})
}

func shouldBeInitialized(t *vm.Thread, _, mirror heap.Ref) (bool, error) {
	return !t.VM.Reflected(mirror).IsInitialized(), nil
}

func ensureClassInitialized(t *vm.Thread, _, mirror heap.Ref) error {
	return t.VM.Reflected(mirror).Initialize(t)
}

func allocateInstance(t *vm.Thread, _, mirror heap.Ref) (heap.Ref, error) {
	if mirror == heap.Null {
		return heap.Null, vm.NullPointer()
	}
	class := t.VM.Reflected(mirror)
	switch {
	case class.Flags.Has(classfile.Abstract):
		return heap.Null, vm.Throw("InstantiationException", "%s", class)
	case class == t.VM.Area.ClassClass:
		return heap.Null, vm.Throw("IllegalAccessException", "%s", class)
	}
	if err := class.Initialize(t); err != nil {
		return heap.Null, err
	}
	return t.New(class)
}

func throwException(t *vm.Thread, _, exception heap.Ref) error {
	if exception == heap.Null {
		return vm.NullPointer()
	}
	return t.ThrowObject(exception)
}

func loadAverage(t *vm.Thread, _, averages heap.Ref, count int32) (int32, error) {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		count = -1
	}
	for i := range count {
		vm.SetElement(t, averages, i, float64(info.Loads[i])/(1<<unix.SI_LOAD_SHIFT))
	}
	return count, nil
}
