package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// OwnRow is what the InnerClasses attribute says of a class itself.
func OwnRow(c *classloader.Class) (classfile.InnerClass, bool) {
	if c.File != nil {
		for _, row := range c.File.InnerClasses() {
			if c.File.Pool.ClassName(row.Inner) == c.Name {
				return row, true
			}
		}
	}
	return classfile.InnerClass{}, false
}

// Modifiers are a class's flags as its source declared them.
func Modifiers(c *classloader.Class) int32 {
	flags := c.Innermost().Flags
	if row, nested := OwnRow(c.Innermost()); nested {
		flags = row.Flags
	}
	if c.IsArray() {
		flags = flags&(classfile.Public|classfile.Protected|classfile.Private) | classfile.Abstract | classfile.Final
	}
	return int32(flags &^ classfile.Super)
}

// describeMirror fills the fields that stand for natives in later releases.
func (t *Thread) describeMirror(c *classloader.Class) {
	if !t.VM.Release().MirrorsDescribe {
		return
	}
	SetField(t, c.Mirror, "modifiers", uint16(Modifiers(c)))
	SetField(t, c.Mirror, "primitive", c.Primitive != 0)
	if c.IsArray() {
		SetField(t, c.Mirror, "protectionDomain", Field[heap.Ref](t, c.Element.Mirror, "protectionDomain"))
	}
}
