package bridge

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
)

// Address is native memory as the library names it.
type Address = int64

// Memory views bytes outside the heap. The view stays right across safepoints.
func Memory(at Address, length int32) []byte {
	if length <= 0 {
		return nil
	}
	return mem.Slice[byte](mem.Addr(at), int(length))
}

// At views a C structure outside the heap.
func At[T any](at Address) *T { return mem.At[T](mem.Addr(at)) }

// CString reads text that ends with a zero byte.
func CString(at Address) string {
	var length int32
	for *At[byte](at + Address(length)) != 0 {
		length++
	}
	return string(Memory(at, length))
}

// ByteAt locates an element of a byte array.
func ByteAt(array heap.Ref, index int32) jmm.Location {
	return jmm.Location{Object: array, Offset: heap.ElementOffset(index, 0), Kind: 'B', Origin: jmm.ByProgram}
}

// CheckRange throws unless an array has these elements.
func CheckRange(t *vm.Thread, array heap.Ref, offset, length int32) error {
	if array == heap.Null {
		return vm.NullPointer()
	}
	if offset < 0 || length < 0 || t.Length(array)-offset < length {
		return vm.Throw("IndexOutOfBoundsException", "")
	}
	return nil
}
