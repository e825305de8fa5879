package jni

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func getObjectClass(e *env, a *arguments) (uint64, error) {
	return uint64(e.newLocal(e.record(e.object(a)).Mirror)), nil
}

func isInstanceOf(e *env, a *arguments) (uint64, error) {
	object, class := e.object(a), e.classID(a)
	if object == heap.Null {
		return vm.Bits(true), nil
	}
	is, err := e.belongs(object, class)
	return vm.Bits(is), err
}

func isVirtualThread(e *env, a *arguments) (uint64, error) {
	object := e.object(a)
	return vm.Bits(object != heap.Null && e.Is(object, "java/lang/BaseVirtualThread")), nil
}

func allocObject(e *env, a *arguments) (heap.Ref, error) { return e.instantiate(e.reflected(a)) }

func (e *env) instantiate(class *classloader.Class) (heap.Ref, error) {
	if class.Flags.Has(classfile.Abstract|classfile.Interface) || class == e.VM.Area.ClassClass {
		return heap.Null, vm.Throw("InstantiationException", "%s", class)
	}
	if err := class.Initialize(e.Thread); err != nil {
		return heap.Null, err
	}
	return e.New(class)
}

// record is all that quick code may know of the class of an object.
func (e *env) record(object heap.Ref) *classloader.Record {
	return classloader.RecordOf(e.base, e.base.ClassOf(object))
}

// belongs reports whether an object that is not null is an instance of a class.
func (e *env) belongs(object heap.Ref, class heap.ClassID) (is bool, err error) {
	if answer, known := e.record(object).Recall(classloader.TypeQuestion(class)); known {
		return answer != 0, nil
	}
	err = e.inGo(func() error {
		is = vm.Belongs(e.ClassOf(object), e.VM.Area.Class(class))
		return nil
	})
	return is, err
}

func newObject(pass passing) func(*env, *arguments) (heap.Ref, error) {
	return func(e *env, a *arguments) (heap.Ref, error) {
		object, err := e.instantiate(e.reflected(a))
		if err != nil {
			return heap.Null, err
		}
		kept, constructor := e.Keep(object), e.method(a)
		_, err = e.call(constructor, object, pass(a))
		return kept.Get(), err
	}
}
