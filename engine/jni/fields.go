package jni

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// fieldID is a jfieldID: the class's id above the field's place in it.
func fieldID(f *classloader.Field) uint64 {
	index := 0
	for &f.Class.Fields[index] != f {
		index++
	}
	return uint64(f.Class.ID)<<32 | uint64(index)
}

func (e *env) field(a *arguments) *classloader.Field {
	id := a.word()
	return &e.VM.Area.Class(heap.ClassID(id >> 32)).Fields[uint32(id)]
}

func getFieldID(static bool) function {
	return func(e *env, a *arguments) (uint64, error) {
		class, name, descriptor := e.reflected(a), a.text(), a.text()
		if err := class.Initialize(e.Thread); err != nil {
			return 0, err
		}
		f, err := class.LinkField(e.Thread, nil, name, descriptor)
		if err != nil || f.IsStatic() != static {
			return 0, vm.Throw("NoSuchFieldError", "%s", name)
		}
		return fieldID(f), nil
	}
}

func fromReflectedField(e *env, a *arguments) (uint64, error) {
	f := reflection.FieldOf(e.Thread, e.object(a))
	return fieldID(f), f.Class.Initialize(e.Thread)
}

func toReflectedField(e *env, a *arguments) (heap.Ref, error) {
	a.word() // the class
	f := e.field(a)
	return e.findDeclared(f.Class, "getDeclaredFields0", func(member heap.Ref) bool { return reflection.FieldOf(e.Thread, member) == f })
}

// locate takes an object, or for a static field a class, and a field.
func (e *env) locate(a *arguments) (at jmm.Location, mode jmm.Mode, err error) {
	object, f := e.object(a), e.field(a)
	if f.IsStatic() {
		object = f.Class.Mirror
	} else if object == heap.Null {
		err = vm.NullPointer()
	}
	if f.Flags.Has(classfile.Volatile) {
		mode = jmm.Volatile
	}
	return jmm.Location{Object: object, Offset: f.Offset, Kind: f.Kind()}, mode, err
}

func getField(kind byte) function {
	return func(e *env, a *arguments) (uint64, error) {
		at, mode, err := e.locate(a)
		if err != nil {
			return 0, err
		}
		return e.toC(kind, e.Memory.Load(at, mode)), nil
	}
}

func setField(kind byte) function {
	take := (*arguments).word
	if isFloat(kind) {
		take = (*arguments).float
	}
	return func(e *env, a *arguments) (uint64, error) {
		at, mode, err := e.locate(a)
		if err == nil {
			e.Memory.Store(at, mode, e.fromC(kind, take(a)))
		}
		return 0, err
	}
}
