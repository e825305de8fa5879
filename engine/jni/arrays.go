package jni

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
)

// The modes of releasing a copy, beside zero, which writes it back and frees it.
const (
	commit = 1
	abort  = 2
)

func getArrayLength(e *env, a *arguments) (uint64, error) { return vm.Bits(e.Length(e.object(a))), nil }

func newObjectArray(e *env, a *arguments) (heap.Ref, error) {
	length, element, initial := a.int(), e.reflected(a), e.Keep(e.object(a))
	class, err := element.ArrayOf(e.Thread)
	if err != nil {
		return heap.Null, err
	}
	return e.BuildArray(class, int(length), func(int) (heap.Ref, error) { return initial.Get(), nil })
}

func newPrimitiveArray(kind byte) function {
	return making(func(e *env, a *arguments) (heap.Ref, error) {
		class, err := e.VM.Area.Primitive(kind).ArrayOf(e.Thread)
		if err != nil {
			return heap.Null, err
		}
		return e.NewArray(class, a.int())
	})
}

func (e *env) element(a *arguments) (jmm.Location, error) {
	array, index := e.object(a), a.int()
	if length := e.Length(array); index < 0 || index >= length {
		return jmm.Location{}, vm.Throw("ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", index, length)
	}
	return e.Element(array, index), nil
}

func getObjectArrayElement(e *env, a *arguments) (heap.Ref, error) {
	at, err := e.element(a)
	if err != nil {
		return heap.Null, err
	}
	return heap.Ref(e.Memory.Load(at, jmm.Plain)), nil
}

func setObjectArrayElement(e *env, a *arguments) (uint64, error) {
	at, err := e.element(a)
	if err != nil {
		return 0, err
	}
	value := e.object(a)
	if value != heap.Null && !e.ClassOf(value).IsSubtypeOf(e.ClassOf(at.Object).Element) {
		return 0, vm.Throw("ArrayStoreException", "%s", e.ClassOf(value))
	}
	e.Memory.Store(at, jmm.Plain, vm.Bits(value))
	return 0, nil
}

func (e *env) sizeOf(array heap.Ref, count int32) int {
	return int(count) << e.ClassOf(array).Layout.ElementShift
}

func getArrayElements(e *env, a *arguments) (uint64, error) {
	array := e.object(a)
	size := e.sizeOf(array, e.Length(array))
	block, err := e.lend(size, a)
	if err == nil {
		e.Memory.ReadBytes(mem.Slice[byte](block, size), e.Element(array, 0))
	}
	return uint64(block), err
}

func releaseArrayElements(e *env, a *arguments) (uint64, error) {
	array, block, mode := e.object(a), a.address(), a.int()
	if mode != abort {
		e.Memory.WriteBytes(e.Element(array, 0), mem.Slice[byte](block, e.sizeOf(array, e.Length(array))))
	}
	if mode == commit {
		return 0, nil
	}
	return 0, e.runtime.copies.Free(block)
}

func (e *env) arrayRegion(a *arguments) (at jmm.Location, buffer []byte, _ error) {
	array, start, count := e.object(a), a.int(), a.int()
	if length := e.Length(array); start|count < 0 || count > length-start {
		return at, nil, vm.Throw("ArrayIndexOutOfBoundsException", "Array region %d..%d out of bounds for length %d",
			start, int64(start)+int64(count), length)
	}
	return e.Element(array, start), mem.Slice[byte](a.address(), e.sizeOf(array, count)), nil
}

func getArrayRegion(e *env, a *arguments) (uint64, error) {
	at, buffer, err := e.arrayRegion(a)
	if err == nil {
		e.Memory.ReadBytes(buffer, at)
	}
	return 0, err
}

func setArrayRegion(e *env, a *arguments) (uint64, error) {
	at, buffer, err := e.arrayRegion(a)
	if err == nil {
		e.Memory.WriteBytes(at, buffer)
	}
	return 0, err
}

// getArrayCritical gives C the array itself. The thread counts as running until the release, so nothing moves.
func getArrayCritical(e *env, a *arguments) (uint64, error) {
	if !e.Memory.Direct() {
		return getArrayElements(e, a)
	}
	array := e.object(a)
	report(a.address(), false)
	e.critical++
	return uint64(e.VM.Heap.Field(array, heap.ArrayBase)), nil
}

func releaseArrayCritical(e *env, a *arguments) (uint64, error) {
	if !e.Memory.Direct() {
		return releaseArrayElements(e, a)
	}
	e.critical = max(e.critical-1, 0)
	return 0, nil
}
