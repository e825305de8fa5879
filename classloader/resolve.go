package classloader

import (
	"actorjvm/classloader/classfile"
)

// Resolution of constant pool entries, JVMS 5.4.3. With a nil Thread nothing is loaded and
// no Java code runs, so the compiler can resolve what is already within reach.

// ErrNotLoaded is the error of a resolution that would have needed a Thread.
const ErrNotLoaded = notLoaded("the class is not loaded yet")

type notLoaded string

func (e notLoaded) Error() string { return string(e) }

// ResolveClass resolves a class entry of c's pool.
func (c *Class) ResolveClass(t Thread, index uint16) (*Class, error) {
	name := c.File.Pool.ClassName(index)
	if name == c.File.Name {
		return c, nil
	}
	if err := c.failure(index); err != nil {
		return nil, err
	}
	target := c.Loader.Loaded(name)
	if target == nil {
		if t == nil {
			return nil, ErrNotLoaded
		}
		var err error
		if target, err = c.Loader.Load(t, name); err != nil {
			return nil, c.fail(t, index, err)
		}
	}
	if err := c.checkPackage(t, target); err != nil {
		return nil, err
	}
	if err := c.CheckSees(target); err != nil {
		if t != nil {
			err = c.fail(t, index, err)
		}
		return nil, err
	}
	return target, nil
}

// ResolveType resolves a type of a method type or handle that c uses (JVMS 5.4.3.5).
func (c *Class) ResolveType(t Thread, descriptor string) (*Class, error) {
	class, err := c.Loader.LoadType(t, descriptor)
	if err != nil {
		return nil, err
	}
	return class, c.CheckSees(class)
}

func (c *Class) failure(index uint16) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.failures[index]; e != nil {
		return e
	}
	return nil
}

// fail remembers a linkage error, since every later attempt must fail in the same way.
func (c *Class) fail(t Thread, index uint16, err error) error {
	if again := t.Linkage(err); again != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.failures == nil {
			c.failures = map[uint16]*Error{}
		}
		c.failures[index] = again
	}
	return err
}

// ResolveField resolves a field entry of c's pool.
func (c *Class) ResolveField(t Thread, index uint16) (*Field, error) {
	class, name, descriptor := c.File.Pool.MemberRef(index)
	named, err := c.ResolveClass(t, class)
	if err != nil {
		return nil, err
	}
	return named.LinkField(t, c, name, descriptor)
}

// LinkField looks a field up in c for a user, whose access is checked unless it is nil.
func (c *Class) LinkField(t Thread, user *Class, name, descriptor string) (*Field, error) {
	f := c.lookUpField(name, descriptor)
	if f == nil {
		return nil, Throw("NoSuchFieldError", "%s", name)
	}
	if user == nil {
		return f, nil
	}
	if allowed, err := user.canUse(t, c, f.Class, f.Flags); err != nil {
		return nil, err
	} else if !allowed {
		return nil, Throw("IllegalAccessError", "class %s tried to access %sfield %s.%s (%s)",
			user, accessWord(f.Flags), f.Class, name, Relate(user, f.Class))
	}
	return f, constrain(user, f.Class, f.Member)
}

// ResolveMethod resolves a method entry of c's pool. It also returns the class that the entry names.
func (c *Class) ResolveMethod(t Thread, index uint16) (named *Class, m *Method, err error) {
	class, name, descriptor := c.File.Pool.MemberRef(index)
	if named, err = c.ResolveClass(t, class); err != nil {
		return nil, nil, err
	}
	if wantInterface := c.File.Pool.Tag(index) == classfile.TagInterfaceMethodref; named.IsInterface() != wantInterface {
		if wantInterface {
			return nil, nil, Throw("IncompatibleClassChangeError", "Found class %s, but interface was expected", named)
		}
		return nil, nil, Throw("IncompatibleClassChangeError", "Found interface %s, but class was expected", named)
	}
	m, err = named.LinkMethod(t, c, name, descriptor)
	return named, m, err
}

// LinkMethod looks a method up in c for a user, whose access is checked unless it is nil.
func (c *Class) LinkMethod(t Thread, user *Class, name, descriptor string) (*Method, error) {
	m := c.LookUpMethod(name, descriptor)
	if m == nil || name == "<init>" && m.Class != c {
		return nil, Throw("NoSuchMethodError", "'%s'", declaration(c.JavaName()+"."+name, descriptor))
	}
	if user == nil || c.IsArray() && name == "clone" {
		return m, nil
	}
	if allowed, err := user.canUse(t, c, m.Class, m.Flags); err != nil {
		return nil, err
	} else if !allowed {
		return nil, Throw("IllegalAccessError", "class %s tried to access %smethod '%s' (%s)",
			user, accessWord(m.Flags), m.Declaration(), Relate(user, m.Class))
	}
	return m, constrain(user, m.Class, m.Member)
}

// CheckStatic is the error of a static call of an instance method, or the reverse.
func (m *Method) CheckStatic(static bool) error {
	switch {
	case static == m.IsStatic():
		return nil
	case static:
		return Throw("IncompatibleClassChangeError", "Expected static method '%s'", m.Declaration())
	}
	return Throw("IncompatibleClassChangeError", "Expecting non-static method '%s'", m.Declaration())
}
