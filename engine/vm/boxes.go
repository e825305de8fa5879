package vm

import (
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Box wraps a primitive in a new object.
func (t *Thread) Box(kind byte, bits uint64) (heap.Ref, error) {
	class, err := t.BootClass(classfile.Wrapper(kind))
	if err != nil {
		return heap.Null, err
	}
	box, err := t.New(class)
	if err == nil {
		t.Memory.Store(jmm.Location{Object: box, Offset: class.FieldNamed("value").Offset, Kind: kind}, jmm.Plain, bits)
	}
	return box, err
}

// Unbox reads a wrapper. The kind is zero for null and for any other object. It is no safepoint.
func (t *Thread) Unbox(box heap.Ref) (bits uint64, kind byte) {
	if box == heap.Null {
		return 0, 0
	}
	class := t.ClassOf(box)
	f := class.FieldNamed("value")
	if f == nil || !class.Loader.IsBoot() || classfile.Wrapper(f.Kind()) != class.Name {
		return 0, 0
	}
	return t.Memory.Load(jmm.Location{Object: box, Offset: f.Offset, Kind: f.Kind()}, jmm.Plain), f.Kind()
}
