package unchecked

import (
	"slices"
	"sync"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Intrinsics gives vm.Config.Intrinsics for a modelled memory. The library writes the weaker access modes as
// volatile accesses, updates as loops or as updates of a wider word, and in later releases each fence as a full one.
// The model must see each for what it is.
func Intrinsics() func(class string) []vm.Native {
	list := sync.OnceValue(func() []vm.Native {
		return slices.Concat(
			weakAccessors[bool]("Boolean"), weakAccessors[int8]("Byte"), weakAccessors[uint16]("Char"), weakAccessors[int16]("Short"),
			weakAccessors[int32]("Int"), weakAccessors[int64]("Long"), weakAccessors[float32]("Float"), weakAccessors[float64]("Double"),
			weakAccessors[heap.Ref]("Reference"),
			swaps[int8]("Byte"), swaps[int16]("Short"), swaps[int32]("Int"), swaps[int64]("Long"), swaps[heap.Ref]("Reference"),
			arithmetic[int8]("Byte"), arithmetic[int16]("Short"), arithmetic[int32]("Int"), arithmetic[int64]("Long"),
			[]vm.Native{fence("loadFence", jmm.Acquire), fence("storeFence", jmm.Release)})
	})
	return func(class string) []vm.Native {
		if class != "jdk/internal/misc/Unsafe" {
			return nil
		}
		return list()
	}
}

func weakAccessors[T vm.Value](typeName string) []vm.Native {
	return []vm.Native{
		vm.Func3("get"+typeName+"Opaque", getter[T](jmm.Opaque)), vm.Func3("get"+typeName+"Acquire", getter[T](jmm.Acquire)),
		vm.Proc4("put"+typeName+"Opaque", putter[T](jmm.Opaque)), vm.Proc4("put"+typeName+"Release", putter[T](jmm.Release)),
	}
}

type updateMode struct {
	suffix string
	mode   jmm.Mode
}

func updateModes() []updateMode {
	return []updateMode{{"", jmm.Volatile}, {"Acquire", jmm.Acquire}, {"Release", jmm.Release}, {"Plain", jmm.Plain}}
}

func update[T vm.Value](t *vm.Thread, object heap.Ref, offset int64, mode jmm.Mode, compute jmm.Computation) T {
	return vm.As[T](t.Memory.(jmm.Modelled).Update(locate(object, offset, vm.KindOf[T]()), mode, compute))
}

func swaps[T int8 | int16 | int32 | int64 | heap.Ref](typeName string) (list []vm.Native) {
	for _, m := range updateModes() {
		exchange := func(t *vm.Thread, _, object heap.Ref, offset int64, expected, value T) (T, error) {
			return update[T](t, object, offset, m.mode, jmm.Exchange(vm.Bits(expected), vm.Bits(value))), nil
		}
		name := typeName + m.suffix
		list = append(list, vm.Func5("compareAndExchange"+name, exchange),
			vm.Func5("compareAndSet"+name, succeeds(exchange)), vm.Func5("weakCompareAndSet"+name, succeeds(exchange)),
			getAnd("Set"+name, m.mode, func(_, operand T) T { return operand }))
	}
	return list
}

func arithmetic[T int8 | int16 | int32 | int64](typeName string) (list []vm.Native) {
	for _, m := range updateModes() {
		name := typeName + m.suffix
		list = append(list,
			getAnd("Add"+name, m.mode, func(a, b T) T { return a + b }),
			getAnd("BitwiseOr"+name, m.mode, func(a, b T) T { return a | b }),
			getAnd("BitwiseAnd"+name, m.mode, func(a, b T) T { return a & b }),
			getAnd("BitwiseXor"+name, m.mode, func(a, b T) T { return a ^ b }))
	}
	return list
}

func getAnd[T vm.Value](name string, mode jmm.Mode, combine func(found, operand T) T) vm.Native {
	return vm.Func4("getAnd"+name, func(t *vm.Thread, _, object heap.Ref, offset int64, operand T) (T, error) {
		return update[T](t, object, offset, mode, func(found uint64) (uint64, bool) {
			return vm.Bits(combine(vm.As[T](found), operand)), true
		}), nil
	})
}
