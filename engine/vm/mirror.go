package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// OwnRow is what the InnerClasses attribute says of a class itself.
func OwnRow(c *classloader.Class) (classfile.InnerClass, bool) { return c.OwnRow() }

// describeMirror fills the fields that stand for natives in later releases.
func (t *Thread) describeMirror(c *classloader.Class) {
	if !t.VM.Release().MirrorsDescribe {
		return
	}
	SetField(t, c.Mirror, "modifiers", uint16(c.Modifiers()))
	SetField(t, c.Mirror, "primitive", c.Primitive != 0)
	if c.IsArray() {
		SetField(t, c.Mirror, "protectionDomain", Field[heap.Ref](t, c.Element.Mirror, "protectionDomain"))
	}
}
