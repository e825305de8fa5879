package vm

import (
	"errors"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Reflected is the class that a java.lang.Class stands for. It is no safepoint.
func (vm *VM) Reflected(mirror heap.Ref) *classloader.Class {
	return vm.Area.Class(*mem.At[heap.ClassID](vm.Heap.Field(mirror, vm.Known.ClassID)))
}

// FillMirror implements classloader.Thread.
func (t *Thread) FillMirror(c *classloader.Class, d *classloader.Definition) error {
	known := &t.VM.Known
	if known.ClassID == 0 {
		known.ClassID, known.ClassModule = t.OffsetOf(c.Mirror, "vmClass"), t.OffsetOf(c.Mirror, "module")
	}
	*mem.At[heap.ClassID](t.base.Field(c.Mirror, known.ClassID)) = c.ID
	if d.Weak {
		t.Keep(c.Mirror) // nothing else holds it until the native that defines it returns
	}
	t.setModule(c)
	t.describeMirror(c)
	t.VM.noteDefined(c)
	if c.IsArray() {
		SetField(t, c.Mirror, "componentType", c.Element.Mirror)
	}
	for _, field := range [...]struct {
		name  string
		value heap.Root
	}{{"classLoader", c.Loader.Object}, {"protectionDomain", d.ProtectionDomain}, {"classData", d.ClassData}} {
		if field.value != 0 {
			SetField(t, c.Mirror, field.name, t.base.Deref(field.value))
		}
	}
	return nil
}

// setModule leaves the field null until java.base is defined, as the library expects.
func (t *Thread) setModule(c *classloader.Class) {
	if area := t.VM.Area; area.Object.Module() != area.Boot.Unnamed {
		Set(t, c.Mirror, t.VM.Known.ClassModule, t.base.Deref(c.Module().Object))
	}
}

// RefreshModules tells the classes that were loaded before java.base was defined that they are in it.
func (t *Thread) RefreshModules() {
	for _, c := range t.VM.Area.Classes() {
		if c.Mirror != heap.Null {
			t.setModule(c)
		}
	}
}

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
