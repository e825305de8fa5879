package unchecked

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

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
