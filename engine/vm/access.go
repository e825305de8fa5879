package vm

import (
	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Element locates an element of an array.
func (t *Thread) Element(array heap.Ref, index int32) jmm.Location {
	class := t.ClassOf(array)
	return jmm.Location{Object: array, Offset: heap.ElementOffset(index, class.Layout.ElementShift), Kind: class.Element.Kind()}
}

func locate[T Value](object heap.Ref, at heap.Offset) jmm.Location {
	return jmm.Location{Object: object, Offset: at, Kind: KindOf[T]()}
}

// Get reads a field. A static field's object is its class's mirror.
func Get[T Value](t *Thread, object heap.Ref, at heap.Offset) T {
	return As[T](t.Memory.Load(locate[T](object, at), jmm.Plain))
}

// Set writes a field.
func Set[T Value](t *Thread, object heap.Ref, at heap.Offset, value T) {
	t.Memory.Store(locate[T](object, at), jmm.Plain, Bits(value))
}

// GetVolatile reads a volatile field.
func GetVolatile[T Value](t *Thread, object heap.Ref, at heap.Offset) T {
	return As[T](t.Memory.Load(locate[T](object, at), jmm.Volatile))
}

// SetVolatile writes a volatile field.
func SetVolatile[T Value](t *Thread, object heap.Ref, at heap.Offset, value T) {
	t.Memory.Store(locate[T](object, at), jmm.Volatile, Bits(value))
}

// GetElement reads an element. The caller has checked the index.
func GetElement[T Value](t *Thread, array heap.Ref, index int32) T {
	return Get[T](t, array, heap.ElementOffset(index, classloader.ShiftOf(KindOf[T]())))
}

// SetElement writes an element. The caller has checked the index and the type.
func SetElement[T Value](t *Thread, array heap.Ref, index int32, value T) {
	Set(t, array, heap.ElementOffset(index, classloader.ShiftOf(KindOf[T]())), value)
}

// Field reads a library class's instance field by name. Hot paths keep the offset instead.
func Field[T Value](t *Thread, object heap.Ref, name string) T {
	return Get[T](t, object, t.OffsetOf(object, name))
}

// SetField writes a library class's instance field by name.
func SetField[T Value](t *Thread, object heap.Ref, name string, value T) {
	Set(t, object, t.OffsetOf(object, name), value)
}

// OffsetOf finds an instance field by name. It takes the one nearest to Object,
// since a user's subclass may reuse the name.
func (t *Thread) OffsetOf(object heap.Ref, name string) heap.Offset {
	var found *classloader.Field
	for f := t.ClassOf(object).FieldNamed(name); f != nil; f = f.Class.Super.FieldNamed(name) {
		found = f
	}
	if found == nil {
		panic("vm: " + t.ClassOf(object).Name + " has no field " + name)
	}
	return found.Offset
}
