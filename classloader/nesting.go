package classloader

import "actorjvm/classloader/classfile"

// OwnRow is what the InnerClasses attribute says of c itself.
func (c *Class) OwnRow() (classfile.InnerClass, bool) {
	if c.File != nil {
		for _, row := range c.File.InnerClasses() {
			if c.File.Pool.ClassName(row.Inner) == c.Name {
				return row, true
			}
		}
	}
	return classfile.InnerClass{}, false
}

// Modifiers are c's flags as its source declared them.
func (c *Class) Modifiers() int32 {
	flags := c.Innermost().Flags
	if row, nested := c.Innermost().OwnRow(); nested {
		flags = row.Flags
	}
	if c.IsArray() {
		flags = flags&(classfile.Public|classfile.Protected|classfile.Private) | classfile.Abstract | classfile.Final
	}
	return int32(flags &^ classfile.Super)
}
