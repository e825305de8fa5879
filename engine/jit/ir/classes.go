package ir

import (
	"unsafe"

	"actorjvm/classloader"
	"actorjvm/heap"
)

// The Aux of a RecordField.
const (
	RecordMirror  = unsafe.Offsetof(classloader.Record{}.Mirror)
	RecordElement = unsafe.Offsetof(classloader.Record{}.Element)
	RecordTag     = unsafe.Offsetof(classloader.Record{}.Tag)
)

// ClassByID is the class that a constant id names.
func (f *Func) ClassByID(id *Value) *classloader.Class { return f.Area.Class(heap.ClassID(id.Aux)) }

// Pinned is the constant for null or an object that never moves.
func (f *Func) Pinned(r heap.Ref) *Value {
	v := f.Const(Ref, int64(r))
	if r != heap.Null {
		v.Class, v.Exact = f.Area.ClassOf(r), true
	}
	return v
}

func (f *Func) foldRecord(class *classloader.Class, field uintptr) *Value {
	switch field {
	case RecordMirror:
		return f.Pinned(class.Mirror)
	case RecordElement:
		return f.Int(int64(class.Record().Element))
	}
	return f.Int(int64(class.Record().Tag))
}

// Within narrows facts by a type that the object is found to have.
func (facts Facts) Within(class *classloader.Class) Facts {
	if facts.Class == nil || !facts.Exact && class.IsSubtypeOf(facts.Class) {
		facts.Class, facts.Exact = class, class.HasNoSubtypes()
	}
	return facts
}
