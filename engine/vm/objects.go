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
