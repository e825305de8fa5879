package classloader

import (
	"slices"

	"actorjvm/classloader/classfile"
)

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

// NestHost is the host of c's nest. A class whose claim is not confirmed hosts itself.
func (c *Class) NestHost(t Thread) *Class {
	if host := c.nestHost.Load(); host != nil {
		return host
	}
	host := c
	if c.File != nil && c.File.NestHost() != 0 {
		claimed, err := c.ResolveClass(t, c.File.NestHost())
		if err == nil && claimed.File != nil && claimed.InPackageOf(c) && slices.ContainsFunc(claimed.File.NestMembers(),
			func(i uint16) bool { return claimed.File.Pool.ClassName(i) == c.Name }) {
			host = claimed
		}
	}
	c.nestHost.CompareAndSwap(nil, host)
	return c.nestHost.Load()
}
