package reflection

import (
	"strings"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func illegalArgument(message string) error {
	return vm.Throw("IllegalArgumentException", "%s", message)
}

// widen applies an identity or widening primitive conversion (JLS 5.1.2) to a value as a register holds it.
func widen(bits uint64, from, to byte) (uint64, error) {
	const widening = "BSIJFD"
	rank := strings.IndexByte(widening, from)
	if from == 'C' {
		rank = strings.IndexByte(widening, 'S')
	}
	whole := int64(int32(bits))
	if from == 'J' {
		whole = int64(bits)
	}
	switch {
	case from == to:
		return bits, nil
	case rank < 0 || strings.IndexByte(widening, to) <= rank:
		return 0, illegalArgument("argument type mismatch")
	case from == 'F':
		return vm.Bits(float64(vm.As[float32](bits))), nil
	case to == 'D':
		return vm.Bits(float64(whole)), nil
	case to == 'F':
		return vm.Bits(float32(whole)), nil
	case to == 'J':
		return vm.Bits(whole), nil
	}
	return bits, nil
}

// convert unboxes or checks a value for a variable of some type. It is no safepoint.
func convert(t *vm.Thread, value heap.Ref, to *class) (uint64, error) {
	if to.Primitive == 0 {
		if value != heap.Null && !vm.Belongs(t.ClassOf(value), to) {
			return 0, illegalArgument("argument type mismatch")
		}
		return vm.Bits(value), nil
	}
	if value == heap.Null {
		return 0, illegalArgument("")
	}
	bits, kind := t.Unbox(value)
	return widen(bits, kind, to.Primitive)
}

func box(t *vm.Thread, kind byte, bits uint64) (heap.Ref, error) {
	switch kind {
	case 'V':
		return heap.Null, nil
	case 'L':
		return heap.Ref(bits), nil
	}
	return t.Box(kind, bits)
}
