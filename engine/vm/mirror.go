package vm

import (
	"actorjvm/classloader"
	"actorjvm/heap"
)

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
