package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// ClassOf is the class of an object that is not null.
func (t *Thread) ClassOf(object heap.Ref) *classloader.Class { return t.VM.Area.ClassOf(object) }

// Length is the length of an array that is not null.
func (t *Thread) Length(array heap.Ref) int32 { return t.base.Length(array) }

// New allocates an instance, and runs no constructor.
func (t *Thread) New(class *classloader.Class) (heap.Ref, error) {
	object := t.Allocate(class.Layout.Size)
	if object == heap.Null {
		return heap.Null, errHeapFull
	}
	t.base.InitInstance(object, class.ID)
	return object, nil
}

// NewArray allocates an array of an array class.
func (t *Thread) NewArray(class *classloader.Class, length int32) (heap.Ref, error) {
	if length < 0 {
		return heap.Null, Throw("NegativeArraySizeException", "%d", length)
	}
	if length > heap.MaxArrayLength {
		return heap.Null, Throw("OutOfMemoryError", "Requested array size exceeds VM limit")
	}
	array := t.Allocate(heap.ArrayWords(length, class.Layout.ElementShift))
	if array == heap.Null {
		return heap.Null, errHeapFull
	}
	t.base.InitArray(array, class.ID, length)
	return array, nil
}

// NewMultiArray allocates nested arrays.
func (t *Thread) NewMultiArray(class *classloader.Class, lengths []int32) (heap.Ref, error) {
	for _, length := range lengths {
		if length < 0 {
			return t.NewArray(class, length)
		}
	}
	if len(lengths) == 1 {
		return t.NewArray(class, lengths[0])
	}
	return t.BuildArray(class, int(lengths[0]), func(int) (heap.Ref, error) { return t.NewMultiArray(class.Element, lengths[1:]) })
}

// BuildArray allocates an array of references and fills it. Each call of element may be a safepoint,
// and the handles that it makes are released.
func (t *Thread) BuildArray(class *classloader.Class, length int, element func(i int) (heap.Ref, error)) (heap.Ref, error) {
	array, err := t.NewArray(class, int32(length))
	outer := t.Mark()
	kept := t.Keep(array)
	for i, inner := 0, t.Mark(); err == nil && i < length; i++ {
		var value heap.Ref
		if value, err = element(i); err == nil {
			SetElement(t, kept.Get(), int32(i), value)
		}
		t.Release(inner)
	}
	array = kept.Get()
	t.Release(outer)
	return array, err
}

// NewBytes allocates a byte array with these contents.
func (t *Thread) NewBytes(data []byte) (heap.Ref, error) {
	array, err := t.NewArray(t.VM.Known.ByteArray, int32(len(data)))
	if err == nil {
		t.Memory.WriteBytes(jmm.Location{Object: array, Offset: heap.ArrayBase, Kind: 'B'}, data)
	}
	return array, err
}

// Bytes copies a byte array out of the heap.
func (t *Thread) Bytes(array heap.Ref) []byte {
	data := make([]byte, t.Length(array))
	t.Memory.ReadBytes(data, jmm.Location{Object: array, Offset: heap.ArrayBase, Kind: 'B'})
	return data
}

// Clone allocates a copy of an object, whether or not it is Cloneable. It registers no finalizer.
func (t *Thread) Clone(object heap.Ref) (clone heap.Ref, err error) {
	class, mark := t.ClassOf(object), t.Mark()
	original := t.Keep(object)
	if class.IsArray() {
		clone, err = t.NewArray(class, t.Length(object))
	} else {
		clone, err = t.New(class)
	}
	object = original.Get()
	t.Release(mark)
	if err != nil {
		return heap.Null, err
	}
	if class.IsArray() {
		t.Memory.Copy(t.Element(clone, 0), t.Element(object, 0), int(t.Length(clone)))
	}
	for ; class != nil; class = class.Super {
		for i := range class.Fields {
			if f := &class.Fields[i]; !f.IsStatic() {
				value := t.loadToCopy(object, f)
				t.Memory.Store(jmm.Location{Object: clone, Offset: f.Offset, Kind: f.Kind()}, jmm.Plain, value)
			}
		}
	}
	return clone, nil
}

// loadToCopy reads a field on the program's behalf. A volatile one is in no race, and orders nothing.
func (t *Thread) loadToCopy(object heap.Ref, f *classloader.Field) uint64 {
	at, mode := jmm.Location{Object: object, Offset: f.Offset, Kind: f.Kind(), Origin: jmm.ByProgram}, jmm.Plain
	if f.Flags.Has(classfile.Final) {
		at.Origin = jmm.OfFinalField
	} else if f.Flags.Has(classfile.Volatile) {
		mode = jmm.Opaque
	}
	return t.Memory.Load(at, mode)
}

// RegisterFinalizer arranges for an object's finalize method to run, if it has one.
func (t *Thread) RegisterFinalizer(object heap.Ref) (err error) {
	if t.ClassOf(object).Finalizable {
		_, err = t.CallStatic(t.VM.Known.Finalizer.Name, "register", "(Ljava/lang/Object;)V", Bits(object))
	}
	return err
}

// IdentityHash is the identity hash of an object that is not null. It is no safepoint.
func (t *Thread) IdentityHash(object heap.Ref) int32 {
	hash := t.base.Hash(object)
	if hash == 0 && t.Supervised() {
		// A hash is not undone, so it must be the same in whichever execution it is first asked for.
		return t.base.OfferHash(object, int32(Mix(0, uint64(object))>>33)|1)
	}
	for hash == 0 {
		// Marsaglia's xorshift, seeded by the order in which threads were made.
		t.hashState ^= t.hashState << 13
		t.hashState ^= t.hashState >> 17
		t.hashState ^= t.hashState << 5
		hash = t.base.OfferHash(object, int32(t.hashState>>1))
	}
	return hash
}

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
