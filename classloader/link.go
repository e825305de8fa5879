package classloader

import (
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/verify"
)

// Link verifies c and its supertypes (JVMS 5.4.1). No method of a class runs before that.
func (c *Class) Link(t Thread) error {
	if c == nil || c.File == nil || c.verified.Load() {
		return nil
	}
	if err := c.Super.Link(t); err != nil {
		return err
	}
	for _, super := range c.Interfaces {
		if err := super.Link(t); err != nil {
			return err
		}
	}
	if err := verify.Class(c.Name, c.File, verification{t, c}); err != nil {
		return asError(err)
	}
	if err := c.constrainOverrides(c, map[*Class]bool{}); err != nil {
		return err
	}
	c.verified.Store(true)
	return nil
}

// IsLinked reports whether c's code may be translated.
func (c *Class) IsLinked() bool { return c.verified.Load() }

// verification is the hierarchy as the class being verified sees it.
type verification struct {
	thread  Thread
	subject *Class
}

func (v verification) Lookup(name string) (verify.Type, error) {
	if name == v.subject.Name {
		return verifiedType{v.subject, v.subject}, nil
	}
	c, err := v.subject.Loader.Load(v.thread, name)
	return verifiedType{c, v.subject}, err
}

type verifiedType struct{ class, subject *Class }

func (t verifiedType) Name() string      { return t.class.Name }
func (t verifiedType) IsInterface() bool { return t.class.IsInterface() }
func (t verifiedType) SamePackage() bool { return t.class.InPackageOf(t.subject) }

func (t verifiedType) Super() verify.Type {
	if t.class.Super == nil {
		return nil
	}
	return verifiedType{t.class.Super, t.subject}
}

func (t verifiedType) Declares(name, descriptor string) (classfile.Flags, bool) {
	if f := t.class.declaredField(name, descriptor); f != nil {
		return f.Flags, true
	} else if m := t.class.DeclaredMethod(name, descriptor); m != nil {
		return m.Flags, true
	}
	return 0, false
}
