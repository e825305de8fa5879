package jni

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// fieldID is a jfieldID. It holds all that an access needs: from the top, two flags, the kind, the class and the offset.
type fieldID uint64

const (
	classShift = 32
	kindShift  = classShift + 32 - heap.ClassShift

	staticBit = kindShift + 8

	staticField, volatileField fieldID = 1 << staticBit, 2 << staticBit
)

func idOf(f *classloader.Field) fieldID {
	id := fieldID(f.Kind())<<kindShift | fieldID(f.Class.ID)<<classShift | fieldID(f.Offset)
	if f.IsStatic() {
		id |= staticField
	}
	if f.Flags.Has(classfile.Volatile) {
		id |= volatileField
	}
	return id
}

func (id fieldID) kind() byte          { return byte(id >> kindShift) }
func (id fieldID) class() heap.ClassID { return heap.ClassID(id >> classShift % heap.MaxClasses) }
func (id fieldID) offset() heap.Offset { return heap.Offset(uint32(id)) }

func (id fieldID) mode() jmm.Mode {
	if id&volatileField != 0 {
		return jmm.Volatile
	}
	return jmm.Plain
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
		return uint64(idOf(f)), nil
	}
}

func fromReflectedField(e *env, a *arguments) (uint64, error) {
	f := reflection.FieldOf(e.Thread, e.object(a))
	return uint64(idOf(f)), f.Class.Initialize(e.Thread)
}

func toReflectedField(e *env, a *arguments) (heap.Ref, error) {
	a.word() // the class
	id := fieldID(a.word())
	return e.findDeclared(e.VM.Area.Class(id.class()), "getDeclaredFields0", func(member heap.Ref) bool {
		return idOf(reflection.FieldOf(e.Thread, member)) == id
	})
}

// holder is the object that has a field: the one given, or for a static field a mirror.
func (e *env) holder(given uint64, id fieldID) heap.Ref {
	if id&staticField != 0 {
		return classloader.RecordOf(e.base, id.class()).Mirror
	}
	return e.resolve(reference(given))
}

func getField(e *env, a *arguments) (uint64, error) {
	given, id := a.word(), fieldID(a.word())
	object := e.holder(given, id)
	if object == heap.Null {
		return 0, e.inGo(vm.NullPointer)
	}
	return e.toC(id.kind(), e.Memory.Load(jmm.Location{Object: object, Offset: id.offset(), Kind: id.kind()}, id.mode())), nil
}

func setField(kind byte) function {
	return func(e *env, a *arguments) (uint64, error) {
		given, id := a.word(), fieldID(a.word())
		object := e.holder(given, id)
		if object == heap.Null {
			return 0, e.inGo(vm.NullPointer)
		}
		e.Memory.Store(jmm.Location{Object: object, Offset: id.offset(), Kind: id.kind()}, id.mode(), e.fromC(kind, a.next(kind)))
		return 0, nil
	}
}
