package build

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Bytes makes a byte array, or null for a nil slice.
func Bytes(data []byte) Maker {
	if data == nil {
		return Null
	}
	return func(t *vm.Thread) (heap.Ref, error) { return t.NewBytes(data) }
}

// Array makes an array of a boot class with an element for each item.
func Array[T any](elementClass string, items []T, element func(T) Maker) Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		class, err := t.VM.Area.Boot.Load(t, elementClass)
		if err == nil {
			class, err = class.ArrayOf(t)
		}
		if err != nil {
			return heap.Null, err
		}
		return t.BuildArray(class, len(items), func(i int) (heap.Ref, error) { return element(items[i])(t) })
	}
}

// Objects makes an Object[].
func Objects(elements ...Maker) Maker {
	return Array("java/lang/Object", elements, func(m Maker) Maker { return m })
}

// Strings makes a String[].
func Strings(items []string) Maker { return Array("java/lang/String", items, String) }

// Classes makes a Class[].
func Classes[T any](items []T, element func(T) Maker) Maker {
	return Array("java/lang/Class", items, element)
}

// Numbers makes a boolean[], an int[] or a long[].
func Numbers[T bool | int32 | int64](values []T) Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		class, err := t.VM.Area.Boot.Load(t, "["+string(vm.KindOf[T]()))
		if err != nil {
			return heap.Null, err
		}
		array, err := t.NewArray(class, int32(len(values)))
		for i := 0; err == nil && i < len(values); i++ {
			vm.SetElement(t, array, int32(i), values[i])
		}
		return array, err
	}
}
