package jni

import (
	"bytes"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func defineClass(e *env, a *arguments) (heap.Ref, error) {
	name, loader, data, size := a.text(), e.object(a), a.address(), a.int()
	d := classloader.Definition{Name: name, Data: bytes.Clone(mem.Slice[byte](data, int(max(size, 0))))}
	return build.MirrorOf(e.runtime.library.Define(e.Thread, loader, &d))
}

func (e *env) loader() (*classloader.Loader, error) {
	if e.class != 0 {
		return e.VM.Area.Class(e.class).Loader, nil
	}
	system, err := e.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
	return e.runtime.library.LoaderOf(e.Thread, heap.Ref(system)), err
}

func findClass(e *env, a *arguments) (heap.Ref, error) {
	name := a.text()
	if len(name) > 2 && name[0] == 'L' && name[len(name)-1] == ';' {
		name = name[1 : len(name)-1] // HotSpot takes a descriptor too, and libraries rely on it
	}
	if !classfile.ValidClassName(name) {
		return heap.Null, vm.Throw("NoClassDefFoundError", "%s", name)
	}
	loader, err := e.loader()
	if err != nil {
		return heap.Null, err
	}
	class, err := loader.Load(e.Thread, name)
	if err == nil {
		err = class.Initialize(e.Thread)
	}
	return build.MirrorOf(class, err)
}

func getSuperclass(e *env, a *arguments) (heap.Ref, error) {
	if class := e.reflected(a); !class.IsInterface() {
		return build.MirrorOf(class.Super, nil)
	}
	return heap.Null, nil
}

func isAssignableFrom(e *env, a *arguments) (uint64, error) {
	from, to := e.reflected(a), e.reflected(a)
	return vm.Bits(from.IsSubtypeOf(to)), nil
}

func getModule(e *env, a *arguments) (heap.Ref, error) {
	mirror := e.object(a)
	if mirror == heap.Null {
		return heap.Null, vm.NullPointer()
	}
	return vm.Get[heap.Ref](e.Thread, mirror, e.VM.Known.ClassModule), nil
}
