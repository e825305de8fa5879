package classloader

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// hiddenMark joins a hidden class's name to its unique suffix. Java code sees a slash there.
const hiddenMark = '+'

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

func (c *Class) sort() string {
	switch {
	case c.IsInterface():
		return "interface"
	case c.Flags.Has(classfile.Abstract):
		return "abstract class"
	default:
		return "class"
	}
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

func (c *Class) loadSupertypes(t Thread) (err error) {
	l, key := c.Loader, derivation{t.Token(), c.Name}
	l.mu.Lock()
	_, circular := l.deriving[key]
	l.deriving[key] = struct{}{}
	l.mu.Unlock()
	if circular {
		return Throw("ClassCircularityError", "%s", c.Name)
	}
	defer func() {
		l.mu.Lock()
		delete(l.deriving, key)
		l.mu.Unlock()
	}()

	c.Interfaces = make([]*Class, len(c.File.Interfaces))
	for i, name := range c.File.Interfaces {
		if c.Interfaces[i], err = l.Load(t, name); err != nil {
			return err
		}
		if !c.Interfaces[i].IsInterface() {
			return Throw("IncompatibleClassChangeError", "class %s can not implement %s, because it is not an interface (%s)",
				c, c.Interfaces[i], Relate(c, c.Interfaces[i]))
		}
	}
	if c.File.Super == "" {
		return nil
	}
	if c.Super, err = l.Load(t, c.File.Super); err != nil {
		return err
	}
	c.skipsChecks = c.Super.skipsChecks || c.fromImage && c.Name == "jdk/internal/reflect/MagicAccessorImpl"
	switch {
	case c.fromImage:
		return nil
	case c.Super.IsInterface():
		return Throw("IncompatibleClassChangeError", "class %s has interface %s as super class", c, c.Super)
	case c.Super.Flags.Has(classfile.Final):
		return Throw("IncompatibleClassChangeError", "class %s cannot inherit from final class %s", c, c.Super)
	case c.skipsChecks && l.Resolver == nil:
		return Throw("IllegalAccessError", "class %s loaded by %s cannot access jdk/internal/reflect superclass %s", c, l.Name, c.Super)
	}
	for _, super := range append([]*Class{c.Super}, c.Interfaces...) {
		if err := c.checkSupertype(super); err != nil {
			return err
		}
	}
	return nil
}

func (c *Class) checkSupertype(super *Class) error {
	relation, verb := "superclass", "inherit from sealed class"
	if super.IsInterface() {
		relation, verb = "superinterface", "implement sealed interface"
	}
	if permitted, sealed := super.File.PermittedSubclasses(); sealed {
		named := slices.ContainsFunc(permitted, func(i uint16) bool { return super.File.Pool.ClassName(i) == c.Name })
		if !named || c.Module() != super.Module() || !c.Flags.Has(classfile.Public) && !c.InPackageOf(super) {
			return Throw("IncompatibleClassChangeError", "class %s cannot %s %s", c, verb, super)
		}
	}
	if !c.CanSee(super) {
		return Throw("IllegalAccessError", "class %s cannot access its %s %s (%s)", c, relation, super, Relate(c, super))
	}
	return nil
}

func (c *Class) checkFinalMethods() error {
	for super := c.Super; super != nil; super = super.Super {
		for i := range super.Methods {
			final := &super.Methods[i]
			if !final.Flags.Has(classfile.Final) || final.IsStatic() {
				continue
			}
			if m := c.DeclaredMethod(final.Name, final.Descriptor); m != nil && m.overrides(final) {
				return Throw("IncompatibleClassChangeError", "class %s overrides final method %s", c, final)
			}
		}
	}
	return nil
}
