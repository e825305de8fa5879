package unchecked

import (
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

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
