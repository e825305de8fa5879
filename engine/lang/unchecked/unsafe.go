// Package unchecked has the natives of jdk.internal.misc.Unsafe.
//
// An address is an object and a byte offset, or null and a machine address, which is just what a
// jmm.Location is. The object of a static field is its class's mirror.
package unchecked

import (
	"math"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/malloc"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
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

func locate(object heap.Ref, offset int64, kind byte) jmm.Location {
	return jmm.Location{Object: object, Offset: heap.Offset(offset), Kind: kind, Origin: jmm.ByProgram}
}

func getter[T vm.Value](mode jmm.Mode) func(*vm.Thread, heap.Ref, heap.Ref, int64) (T, error) {
	kind := vm.KindOf[T]()
	return func(t *vm.Thread, _, object heap.Ref, offset int64) (T, error) {
		bits := t.Memory.Load(locate(object, offset, kind), mode)
		if kind == 'Z' {
			bits = min(bits, 1)
		}
		return vm.As[T](bits), nil
	}
}

func putter[T vm.Value](mode jmm.Mode) func(*vm.Thread, heap.Ref, heap.Ref, int64, T) error {
	kind := vm.KindOf[T]()
	return func(t *vm.Thread, _, object heap.Ref, offset int64, value T) error {
		t.Memory.Store(locate(object, offset, kind), mode, vm.Bits(value))
		return nil
	}
}

func accessors[T vm.Value](typeName string) []vm.Native {
	return []vm.Native{
		vm.Func3("get"+typeName, getter[T](jmm.Plain)), vm.Func3("get"+typeName+"Volatile", getter[T](jmm.Volatile)),
		vm.Proc4("put"+typeName, putter[T](jmm.Plain)), vm.Proc4("put"+typeName+"Volatile", putter[T](jmm.Volatile)),
	}
}

func exchangers[T int32 | int64 | heap.Ref](typeName string) []vm.Native {
	kind := vm.KindOf[T]()
	exchange := func(t *vm.Thread, _, object heap.Ref, offset int64, expected, value T) (T, error) {
		return vm.As[T](t.Memory.CompareAndExchange(locate(object, offset, kind), jmm.Volatile, vm.Bits(expected), vm.Bits(value))), nil
	}
	return []vm.Native{vm.Func5("compareAndExchange"+typeName, exchange), vm.Func5("compareAndSet"+typeName, succeeds(exchange))}
}

// succeeds makes a compare-and-set of a compare-and-exchange.
func succeeds[T vm.Value](exchange func(*vm.Thread, heap.Ref, heap.Ref, int64, T, T) (T, error)) func(*vm.Thread, heap.Ref, heap.Ref, int64, T, T) (bool, error) {
	return func(t *vm.Thread, self, object heap.Ref, offset int64, expected, value T) (bool, error) {
		found, err := exchange(t, self, object, offset, expected, value)
		return found == expected, err
	}
}

func fence(name string, mode jmm.Mode) vm.Native {
	return vm.Proc1(name, func(t *vm.Thread, _ heap.Ref) error {
		t.Memory.Fence(mode)
		return nil
	})
}

func fieldOffset(static bool) func(t *vm.Thread, _, field heap.Ref) (int64, error) {
	return func(t *vm.Thread, _, field heap.Ref) (int64, error) {
		f := reflection.FieldOf(t, field)
		if f.IsStatic() != static {
			return 0, vm.Throw("IllegalArgumentException", "")
		}
		return int64(f.Offset), nil
	}
}

func namedFieldOffset(t *vm.Thread, _, mirror, name heap.Ref) (int64, error) {
	class := t.VM.Reflected(mirror)
	f := class.FieldNamed(t.Symbol(name))
	if f == nil || f.Class != class || f.Injected {
		return 0, vm.Throw("InternalError", "%s has no field %s", class, t.Symbol(name))
	}
	return int64(f.Offset), nil
}

func staticFieldBase(t *vm.Thread, _, field heap.Ref) (heap.Ref, error) {
	f := reflection.FieldOf(t, field)
	if !f.IsStatic() {
		return heap.Null, vm.Throw("IllegalArgumentException", "")
	}
	return f.Class.Mirror, nil
}

func arrayBaseOffset(t *vm.Thread, self, mirror heap.Ref) (int32, error) {
	_, err := arrayIndexScale(t, self, mirror)
	return int32(heap.ArrayBase), err
}

func arrayIndexScale(t *vm.Thread, _, mirror heap.Ref) (int32, error) {
	class := t.VM.Reflected(mirror)
	if !class.IsArray() {
		return 0, vm.Throw("IllegalArgumentException", "%s is not an array class", class)
	}
	return 1 << class.Layout.ElementShift, nil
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

// park takes a deadline in milliseconds since the epoch, or else nanoseconds, of which zero means for ever.
func park(t *vm.Thread, _ heap.Ref, absolute bool, when int64) error {
	const longest = threads.Forever - 1 // and still timed
	switch {
	case absolute:
		t.Park(min(time.UnixMilli(min(when, math.MaxInt64/2)).Sub(t.VM.WallClock()), longest))
	case when == 0:
		t.Park(threads.Forever)
	default:
		t.Park(min(time.Duration(when), longest))
	}
	if working, modelled := t.Memory.(*jmm.Working); modelled {
		working.Woke()
	}
	return nil
}

func unpark(t *vm.Thread, _, thread heap.Ref) error {
	if thread == heap.Null {
		return nil
	}
	if target := t.ThreadOf(thread); target != nil {
		target.Unpark()
	}
	return nil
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
