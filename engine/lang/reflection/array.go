package reflection

import (
	"slices"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

func arrayNatives() []vm.Native {
	return slices.Concat(
		elementAccessors[bool]("Boolean"), elementAccessors[int8]("Byte"), elementAccessors[uint16]("Char"),
		elementAccessors[int16]("Short"), elementAccessors[int32]("Int"), elementAccessors[int64]("Long"),
		elementAccessors[float32]("Float"), elementAccessors[float64]("Double"),
		[]vm.Native{
			vm.Func1("getLength", arrayLength),
			vm.Func2("get", getBoxed),
			vm.Proc3("set", setBoxed),
			vm.Func2("newArray", newArray),
			vm.Func2("multiNewArray", multiNewArray),
		})
}

func arrayLength(t *vm.Thread, array heap.Ref) (int32, error) {
	switch {
	case array == heap.Null:
		return 0, vm.NullPointer()
	case !t.ClassOf(array).IsArray():
		return 0, illegalArgument("Argument is not an array")
	}
	return t.Length(array), nil
}

func element(t *vm.Thread, array heap.Ref, index int32) (jmm.Location, error) {
	length, err := arrayLength(t, array)
	if err != nil {
		return jmm.Location{}, err
	}
	if index < 0 || index >= length {
		return jmm.Location{}, vm.Throw("ArrayIndexOutOfBoundsException", "")
	}
	at := t.Element(array, index)
	at.Origin = jmm.ByProgram
	return at, nil
}

func primitiveElement(t *vm.Thread, array heap.Ref, index int32) (jmm.Location, error) {
	if array != heap.Null && t.ClassOf(array).Layout.Shape == heap.RefArray {
		return jmm.Location{}, illegalArgument("Argument is not an array of primitive type")
	}
	return element(t, array, index)
}

func elementAccessors[T vm.Value](typeName string) []vm.Native {
	kind := vm.KindOf[T]()
	return []vm.Native{
		vm.Func2("get"+typeName, func(t *vm.Thread, array heap.Ref, index int32) (T, error) {
			var bits uint64
			at, err := primitiveElement(t, array, index)
			if err == nil {
				bits, err = widen(t.Memory.Load(at, jmm.Plain), at.Kind, kind)
			}
			return vm.As[T](bits), err
		}),
		vm.Proc3("set"+typeName, func(t *vm.Thread, array heap.Ref, index int32, value T) error {
			at, err := primitiveElement(t, array, index)
			if err != nil {
				return err
			}
			bits, err := widen(vm.Bits(value), kind, at.Kind)
			if err == nil {
				t.Memory.Store(at, jmm.Plain, bits)
			}
			return err
		}),
	}
}

func getBoxed(t *vm.Thread, array heap.Ref, index int32) (heap.Ref, error) {
	at, err := element(t, array, index)
	if err != nil {
		return heap.Null, err
	}
	return box(t, at.Kind, t.Memory.Load(at, jmm.Plain))
}

func setBoxed(t *vm.Thread, array heap.Ref, index int32, value heap.Ref) error {
	if value == heap.Null && array != heap.Null {
		if component := t.ClassOf(array).Element; component != nil && component.Primitive != 0 {
			return illegalArgument("") // HotSpot unboxes before it looks at the index
		}
	}
	at, err := element(t, array, index)
	if err != nil {
		return err
	}
	bits, err := convert(t, value, t.ClassOf(array).Element)
	switch {
	case err == nil:
		t.Memory.Store(at, jmm.Plain, bits)
	case at.Kind == 'L':
		err = illegalArgument("array element type mismatch")
	}
	return err
}

func arrayClass(t *vm.Thread, component heap.Ref, lengths ...int32) (c *class, err error) {
	if component == heap.Null {
		return nil, vm.NullPointer()
	}
	for _, length := range lengths {
		if length < 0 {
			return nil, vm.Throw("NegativeArraySizeException", "%d", length)
		}
	}
	dimensions := len(lengths)
	if c = t.VM.Reflected(component); c.Primitive == 'V' || classfile.Dimensions(c.Name)+dimensions > classfile.MaxDimensions {
		return nil, illegalArgument("")
	}
	for ; dimensions > 0 && err == nil; dimensions-- {
		c, err = c.ArrayOf(t)
	}
	return c, err
}

func newArray(t *vm.Thread, component heap.Ref, length int32) (heap.Ref, error) {
	c, err := arrayClass(t, component, length)
	if err != nil {
		return heap.Null, err
	}
	return t.NewArray(c, length)
}

func multiNewArray(t *vm.Thread, component, dimensions heap.Ref) (heap.Ref, error) {
	count, err := arrayLength(t, dimensions)
	if err != nil {
		return heap.Null, err
	}
	if component != heap.Null && (count == 0 || count > classfile.MaxDimensions) {
		return heap.Null, illegalArgument("")
	}
	lengths := make([]int32, count)
	for i := range count {
		lengths[i] = vm.GetElement[int32](t, dimensions, i)
	}
	c, err := arrayClass(t, component, lengths...)
	if err != nil {
		return heap.Null, err
	}
	return t.NewMultiArray(c, lengths)
}
