package classloader

import (
	"actorjvm/classloader/classfile"
)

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
		if !super.isListed(permitted, c) || c.Module() != super.Module() || !c.Flags.Has(classfile.Public) && !c.InPackageOf(super) {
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
