package lang

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

func arraycopy(t *vm.Thread, source heap.Ref, from int32, target heap.Ref, to, count int32) error {
	if source == heap.Null || target == heap.Null {
		return vm.NullPointer()
	}
	sourceClass, targetClass := t.ClassOf(source), t.ClassOf(target)
	switch {
	case !sourceClass.IsArray():
		return vm.Throw("ArrayStoreException", "arraycopy: source type %s is not an array", sourceClass)
	case !targetClass.IsArray():
		return vm.Throw("ArrayStoreException", "arraycopy: destination type %s is not an array", targetClass)
	case sourceClass.Element.Primitive != targetClass.Element.Primitive:
		return typeMismatch(elementWord(sourceClass), elementWord(targetClass))
	case from|to|count < 0 || count > t.Length(source)-from || count > t.Length(target)-to:
		return outOfBounds(elementWord(sourceClass), from, t.Length(source), to, t.Length(target), count)
	case sourceClass != targetClass && !vm.Belongs(sourceClass, targetClass):
		return copyChecked(t, source, from, target, to, count)
	}
	kind, shift := sourceClass.Element.Kind(), sourceClass.Layout.ElementShift
	t.Copy(
		jmm.Location{Object: target, Offset: heap.ElementOffset(to, shift), Kind: kind},
		jmm.Location{Object: source, Offset: heap.ElementOffset(from, shift), Kind: kind}, int(count))
	return nil
}

// copyChecked copies references up to the first that does not fit.
func copyChecked(t *vm.Thread, source heap.Ref, from int32, target heap.Ref, to, count int32) error {
	keptSource, keptTarget, wanted := t.Keep(source), t.Keep(target), t.ClassOf(target).Element
	for i := range count {
		value := vm.GetElement[heap.Ref](t, keptSource.Get(), from+i)
		if value != heap.Null && !vm.Belongs(t.ClassOf(value), wanted) {
			given := t.ClassOf(keptSource.Get()).Element
			if !wanted.IsSubtypeOf(given) {
				return typeMismatch(given.JavaName(), wanted.JavaName())
			}
			return vm.Throw("ArrayStoreException",
				"arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the destination array, %s", given, wanted)
		}
		vm.SetElement(t, keptTarget.Get(), to+i, value)
		t.Poll()
	}
	return nil
}

func elementWord(array *classloader.Class) string {
	if array.Element.Primitive == 0 {
		return "object array"
	}
	return array.Element.Name
}

func typeMismatch(source, target string) error {
	return vm.Throw("ArrayStoreException", "arraycopy: type mismatch: can not copy %s[] into %s[]", source, target)
}

func outOfBounds(element string, from, sourceLength, to, targetLength, count int32) error {
	const exception = "ArrayIndexOutOfBoundsException"
	which, index, length := "last destination", int64(to)+int64(count), targetLength
	switch {
	case from < 0:
		which, index, length = "source", int64(from), sourceLength
	case to < 0:
		which, index = "destination", int64(to)
	case count < 0:
		return vm.Throw(exception, "arraycopy: length %d is negative", count)
	case count > sourceLength-from:
		which, index, length = "last source", int64(from)+int64(count), sourceLength
	}
	return vm.Throw(exception, "arraycopy: %s index %d out of bounds for %s[%d]", which, index, element, length)
}
