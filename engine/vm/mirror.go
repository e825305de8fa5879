package vm

import (
	"actorjvm/classloader"
	"actorjvm/heap"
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
