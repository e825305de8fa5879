package vm

import (
	"unsafe"

	"actorjvm/heap"
)

// Value is a Go type that stands for a Java one.
type Value interface {
	bool | int8 | uint16 | int16 | int32 | int64 | float32 | float64 | heap.Ref
}

// KindOf is the descriptor letter of a Value type.
func KindOf[T Value]() byte {
	var zero T
	switch any(zero).(type) {
	case bool:
		return 'Z'
	case int8:
		return 'B'
	case uint16:
		return 'C'
	case int16:
		return 'S'
	case int32:
		return 'I'
	case int64:
		return 'J'
	case float32:
		return 'F'
	case float64:
		return 'D'
	}
	return 'L'
}

// Bits is a value as a register holds it.
func Bits[T Value](value T) (bits uint64) {
	*(*T)(unsafe.Pointer(&bits)) = value
	if unsafe.Sizeof(value) < 4 {
		switch KindOf[T]() {
		case 'B':
			return uint64(uint32(int8(bits)))
		case 'S':
			return uint64(uint32(int16(bits)))
		}
	}
	return bits
}

// As is the value that a register holds.
func As[T Value](bits uint64) T { return *(*T)(unsafe.Pointer(&bits)) }
