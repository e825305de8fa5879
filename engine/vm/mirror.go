package vm

import (
	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// describeMirror fills the fields that stand for natives: in compiled code, and in later releases of the library.
func (t *Thread) describeMirror(c *classloader.Class) {
	SetField(t, c.Mirror, "modifiers", uint16(c.Modifiers()))
	if c.Super != nil && !c.IsInterface() {
		SetField(t, c.Mirror, "vmSuper", c.Super.Mirror)
	}
	if !t.VM.Release().MirrorsDescribe {
		return
	}
	SetField(t, c.Mirror, "primitive", c.Primitive != 0)
	if c.IsArray() {
		SetField(t, c.Mirror, "protectionDomain", Field[heap.Ref](t, c.Element.Mirror, "protectionDomain"))
	}
}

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
