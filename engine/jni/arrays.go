package jni

import (
	"sync/atomic"

	"actorjvm/classloader"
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
	var known atomic.Uint32 // the id of the class
	shift := classloader.ShiftOf(kind)
	return func(e *env, a *arguments) (uint64, error) {
		class, length := heap.ClassID(known.Load()), a.int()
		if class != 0 && length >= 0 && e.runtime.direct {
			if array := e.TLAB.Take(heap.ArrayWords(length, shift)); array != heap.Null {
				e.base.InitArray(array, class, length)
				return uint64(e.newLocal(array)), nil
			}
		}
		return e.makeInGo(func() (heap.Ref, error) {
			class, err := e.VM.Area.Primitive(kind).ArrayOf(e.Thread)
			if err != nil {
				return heap.Null, err
			}
			known.Store(uint32(class.ID))
			return e.NewArray(class, length)
		})
	}
}

const indexException = "ArrayIndexOutOfBoundsException"

func (e *env) objectElement(a *arguments) (jmm.Location, error) {
	array, index := e.object(a), a.int()
	if length := e.Length(array); index < 0 || index >= length {
		return jmm.Location{}, e.outOfBounds(indexException, "Index %d out of bounds for length %d", int(index), int(length))
	}
	return jmm.Location{Object: array, Offset: heap.ElementOffset(index, classloader.ShiftOf('L')), Kind: 'L'}, nil
}

func getObjectArrayElement(e *env, a *arguments) (uint64, error) {
	at, err := e.objectElement(a)
	if err != nil {
		return 0, err
	}
	return e.toC('L', e.Memory.Load(at, jmm.Plain)), nil
}

func setObjectArrayElement(e *env, a *arguments) (uint64, error) {
	at, err := e.objectElement(a)
	value, fits := e.object(a), true
	if err == nil && value != heap.Null {
		fits, err = e.belongs(value, e.record(at.Object).Element.Class())
	}
	if err != nil {
		return 0, err
	} else if !fits {
		return 0, e.inGo(func() error { return vm.Throw("ArrayStoreException", "%s", e.ClassOf(value)) })
	}
	e.Memory.Store(at, jmm.Plain, uint64(value))
	return 0, nil
}

// span locates some elements of an array of primitives, and counts their bytes.
func (e *env) span(array heap.Ref, start, count int32) (at jmm.Location, size int) {
	shift := uint8(e.record(array).Tag & classloader.TagShiftMask)
	if e.runtime.direct {
		at = jmm.Location{Object: array, Offset: heap.ElementOffset(start, shift), Kind: 'B'}
	} else {
		neverQuick(func() { at = e.Element(array, start) })
	}
	return at, int(count) << shift
}

func getArrayElements(e *env, a *arguments) (uint64, error) {
	array := e.object(a)
	at, size := e.span(array, 0, e.Length(array))
	block, err := e.lend(size, a)
	if err == nil {
		e.Memory.ReadBytes(mem.Slice[byte](block, size), at)
	}
	return uint64(block), err
}

func releaseArrayElements(e *env, a *arguments) (uint64, error) {
	array, block, mode := e.object(a), a.address(), a.int()
	if mode != abort {
		at, size := e.span(array, 0, e.Length(array))
		e.Memory.WriteBytes(at, mem.Slice[byte](block, size))
	}
	if mode != commit {
		e.takeBack(block)
	}
	return 0, nil
}

func (e *env) arrayRegion(a *arguments) (jmm.Location, []byte, error) {
	array, start, count := e.object(a), a.int(), a.int()
	if length := e.Length(array); start|count < 0 || count > length-start {
		return jmm.Location{}, nil, e.outOfBounds(indexException, "Array region %d..%d out of bounds for length %d",
			int(start), int(start)+int(count), int(length))
	}
	at, size := e.span(array, start, count)
	return at, mem.Slice[byte](a.address(), size), nil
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
	if !e.runtime.direct {
		return getArrayElements(e, a)
	}
	array := e.object(a)
	report(a.address(), false)
	e.critical++
	return uint64(e.base.Field(array, heap.ArrayBase)), nil
}

func releaseArrayCritical(e *env, a *arguments) (uint64, error) {
	if !e.runtime.direct {
		return releaseArrayElements(e, a)
	}
	e.critical = max(e.critical-1, 0)
	return 0, nil
}
