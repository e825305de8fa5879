package classloader

import (
	"fmt"
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// Definition is a class file with the circumstances of its loading.
type Definition struct {
	Name   string // expected internal name; empty for whatever the file says
	Data   []byte // kept, and never changed
	Source string

	Hidden     bool
	Weak       bool   // a hidden class that its loader does not keep loaded
	Privileged bool   // honour VM annotations whatever the loader
	Trusted    bool   // the VM has written the file, so it is neither checked nor verified
	NestHost   *Class // of a hidden nestmate
	// ProtectionDomain and ClassData are for Thread.FillMirror.
	ProtectionDomain, ClassData heap.Root

	fromImage bool
}

// Define derives a class from a class file with l as its defining loader (JVMS 5.3.5).
func (l *Loader) Define(t Thread, d *Definition) (*Class, error) {
	c, err := l.derive(t, d)
	if err != nil || d.Hidden {
		return c, err
	}
	first, err := l.record(c)
	if err == nil && first != c {
		return nil, Throw("LinkageError", "loader %s attempted duplicate %s definition for %s. (%s)",
			l.Name, c.sort(), c, c.Whereabouts())
	}
	return first, err
}

func (l *Loader) derive(t Thread, d *Definition) (*Class, error) {
	a := l.area
	options := a.config.Parse
	options.Trusted = d.Trusted || d.fromImage || d.Hidden && l.IsBoot() || l.Resolver != nil
	file, err := classfile.Parse(d.Data, options)
	if err != nil {
		return nil, asError(err)
	}
	c := &Class{
		Name: file.Name, Flags: file.Flags, File: file, Source: d.Source, Loader: l, area: a,
		Hidden: d.Hidden, Privileged: l.Privileged || d.Privileged, fromImage: d.fromImage, fileSize: len(d.Data),
	}
	switch {
	case d.Hidden:
		if d.Name != "" {
			c.Name = d.Name
		}
		c.Name = fmt.Sprintf("%s%c0x%016x", c.Name, hiddenMark, a.hidden.Add(1))
		if d.NestHost != nil {
			c.nestHost.Store(d.NestHost)
		} else {
			c.nestHost.Store(c)
		}
	case d.Name != "" && d.Name != file.Name:
		return nil, Throw("NoClassDefFoundError", "%s (wrong name: %s)", d.Name, file.Name)
	case !l.Privileged && strings.HasPrefix(c.Name, "java/"):
		return nil, Throw("SecurityException", "Prohibited package name: %s", Dotted(c.Package()))
	}
	if err := c.loadSupertypes(t); err != nil {
		return nil, err
	}
	c.verified.Store(!a.config.Verify || options.Trusted || c.skipsChecks)
	c.prepare()
	if !options.Trusted {
		if err := c.checkFinalMethods(); err != nil {
			return nil, err
		}
	}
	if c.Layout.Group = l.Group; d.Weak {
		c.Layout.Group = a.heap.NewGroup()
	}
	if err := a.register(t, c, d); err != nil {
		return nil, err
	}
	if d.NestHost != nil {
		c.Retain(d.NestHost)
	}
	if broken := a.joinHierarchy(c); len(broken) > 0 {
		t.Invalidate(broken)
	}
	return c, nil
}
