package classloader

import (
	"slices"

	"actorjvm/classloader/classfile"
)

// OwnRow is what the InnerClasses attribute says of c itself.
func (c *Class) OwnRow() (classfile.InnerClass, bool) { return c.rowNamed(c.Name) }

func (c *Class) rowNamed(name string) (classfile.InnerClass, bool) {
	if c.File != nil {
		for _, row := range c.File.InnerClasses() {
			if c.File.Pool.ClassName(row.Inner) == name {
				return row, true
			}
		}
	}
	return classfile.InnerClass{}, false
}

// Declaring is the class of which c is a member, or nil.
func (c *Class) Declaring(t Thread) (_ *Class, err error) {
	outer := c.declaring.Load()
	if outer == nil {
		if outer, err = c.findDeclaring(t); err != nil {
			return nil, err
		}
		c.declaring.Store(outer)
	}
	if outer == c {
		return nil, nil
	}
	return outer, nil
}

// findDeclaring gives c itself if it is no member.
func (c *Class) findDeclaring(t Thread) (*Class, error) {
	row, _ := c.rowNamed(c.nameInFile())
	if row.Outer == 0 {
		return c, nil
	}
	outer, err := c.Loader.Load(t, c.File.Pool.ClassName(row.Outer))
	if err != nil {
		return nil, err
	}
	if _, listed := outer.rowNamed(c.Name); listed {
		if meant, err := outer.Loader.Load(t, c.Name); err != nil || meant == c {
			return outer, err
		}
	}
	return nil, Throw("IncompatibleClassChangeError", "%s and %s disagree on InnerClasses attribute", outer, c)
}

func (c *Class) nameInFile() string {
	if c.Hidden && c.File != nil {
		return c.File.Name
	}
	return c.Name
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

// NestHost is the host of c's nest (JVMS 5.4.4). A class whose claim is not confirmed hosts itself.
// A VirtualMachineError decides nothing, and neither does ErrNotLoaded, which is for a nil t.
func (c *Class) NestHost(t Thread) (*Class, error) {
	if host := c.nestHost.Load(); host != nil {
		return host, nil
	} else if t == nil {
		return nil, ErrNotLoaded
	}
	host := c
	if c.File != nil && c.File.NestHost() != 0 {
		claimed, err := c.ResolveClass(t, c.File.NestHost())
		if err == nil && claimed.hosts(c) {
			host = claimed
		} else if err != nil {
			if err := t.Overlook(err); err != nil {
				return nil, err
			}
		}
	}
	c.nestHost.CompareAndSwap(nil, host)
	return c.nestHost.Load(), nil
}

func (c *Class) hosts(member *Class) bool {
	return c.File != nil && c.InPackageOf(member) && c.isListed(c.File.NestMembers(), member)
}

// isListed reports whether one of some entries of c's pool has the name of other.
func (c *Class) isListed(entries []uint16, other *Class) bool {
	return slices.ContainsFunc(entries, func(i uint16) bool { return c.File.Pool.ClassName(i) == other.Name })
}

// IsNestmateOf fails as NestHost does.
func (c *Class) IsNestmateOf(t Thread, other *Class) (bool, error) {
	host, err := c.NestHost(t)
	if err != nil {
		return false, err
	}
	othersHost, err := other.NestHost(t)
	return host == othersHost, err
}
