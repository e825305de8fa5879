package vm

import (
	"errors"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/threads"
)

// LoadClass implements classloader.Thread.
func (t *Thread) LoadClass(l *classloader.Loader, name string) (*classloader.Class, error) {
	mark := t.Mark()
	defer t.Release(mark)
	mirror, err := t.callLoadClass(l.Object, name)
	switch {
	case err != nil:
		if t.raise(err); t.Is(t.pending, "java/lang/ClassNotFoundException") {
			return nil, &classloader.Error{Class: "java/lang/NoClassDefFoundError", Message: name, Wraps: true}
		}
		return nil, ErrThrown
	case mirror == 0:
		return nil, nil
	}
	return t.VM.Reflected(heap.Ref(mirror)), nil
}

// Linkage implements classloader.Thread.
func (t *Thread) Linkage(err error) *classloader.Error {
	if errors.Is(err, ErrThrown) && t.Is(t.pending, "java/lang/LinkageError") {
		again := t.likeness(t.pending)
		if cause := Field[heap.Ref](t, t.pending, "cause"); cause != heap.Null && cause != t.pending {
			again.Cause = t.likeness(cause)
		}
		return again
	}
	described, is := errors.AsType[*classloader.Error](err)
	switch {
	case !is || described.Class == "java/lang/OutOfMemoryError":
		return nil
	case described.Wraps:
		return &classloader.Error{Class: described.Class, Message: described.Message, Cause: t.likeness(t.pending)}
	}
	return described
}

// likeness is an exception's summary, with the nearest class that the VM can construct from one.
func (t *Thread) likeness(exception heap.Ref) *classloader.Error {
	class, e := t.ClassOf(exception), t.summary(exception)
	for !class.Loader.IsBoot() || class.Flags.Has(classfile.Abstract) ||
		class.DeclaredMethod("<init>", "()V") == nil || class.DeclaredMethod("<init>", "(Ljava/lang/String;)V") == nil {
		class = class.Super
	}
	e.Class = class.Name
	return e
}

// Overlook implements classloader.Thread.
func (t *Thread) Overlook(err error) error {
	if exception := t.Catch(err); t.Is(exception, "java/lang/VirtualMachineError") {
		return t.ThrowObject(exception)
	}
	return nil
}

// callLoadClass holds the monitor of a loader that has not registered as parallel capable, which may rely on that.
func (t *Thread) callLoadClass(loader heap.Root, name string) (mirror uint64, _ error) {
	exclusive := Field[heap.Ref](t, t.base.Deref(loader), "parallelLockMap") == heap.Null
	if exclusive {
		t.Lock(t.base.Deref(loader))
	}
	text, err := t.NewString(classloader.Dotted(name))
	if err == nil {
		mirror, err = t.CallVirtual("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", Bits(t.base.Deref(loader)), Bits(text))
	}
	if err == nil {
		t.Keep(heap.Ref(mirror))
	}
	if exclusive {
		t.Unlock(t.base.Deref(loader))
	}
	return mirror, err
}

// DefinedClasses counts the classes that have been made from class files.
func (vm *VM) DefinedClasses() int64 { return vm.defined.Load() }

func (vm *VM) noteDefined(c *classloader.Class) {
	if c.File == nil {
		return
	}
	if vm.defined.Add(1); vm.config.Defined != nil {
		vm.config.Defined(c)
	}
}

// MakeRoomForClass throws OutOfMemoryError if a class file of so many bytes would take the loaded classes past
// their limit, even once the unreachable ones are gone. It is a safepoint.
func (t *Thread) MakeRoomForClass(bytes int) error {
	vm := t.VM
	fits := func() bool {
		return vm.config.MaxMetaspace == 0 || vm.Area.Bytes()-vm.Area.RestoredBytes+bytes <= vm.config.MaxMetaspace
	}
	if fits() {
		return nil
	}
	t.CollectFully(threads.MetadataCause)
	// Dead classes stay on record until the compilations that are under way have ended.
	t.Outside(func() {
		vm.unloading.compiling.Lock()
		defer vm.unloading.compiling.Unlock()
		vm.forgetStopped()
	})
	if !fits() {
		return classloader.Throw("OutOfMemoryError", "Metaspace")
	}
	return nil
}
