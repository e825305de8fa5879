package classloader

import (
	"slices"

	"actorjvm/classloader/classfile"
)

// Select finds the method that a virtual or interface call of resolved runs on an instance of c (JVMS 5.4.6).
// It refuses what invokeinterface would, so its answers hold for either kind of call.
func (c *Class) Select(resolved *Method) (*Method, error) {
	return c.selectFor(resolved, resolved.Class.IsInterface())
}

// SelectVirtual is Select for invokevirtual alone, which lets a method that is not public implement an interface's.
func (c *Class) SelectVirtual(resolved *Method) (*Method, error) { return c.selectFor(resolved, false) }

// Linking has imposed the loading constraints of the methods that c declares. Those that it inherits get theirs here.
func (c *Class) selectFor(resolved *Method, onlyPublic bool) (*Method, error) {
	m, err := c.selectOverride(resolved, onlyPublic)
	if err == nil {
		err = constrain(m.Class, resolved.Class, resolved.Member)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (c *Class) selectOverride(resolved *Method, onlyPublic bool) (*Method, error) {
	if resolved.Class.IsInterface() && !c.IsSubtypeOf(resolved.Class) {
		return nil, c.NotImplementing(resolved.Class)
	}
	if resolved.Flags.Has(classfile.Private) {
		return resolved, nil
	}
	for holder := c; holder != nil; holder = holder.Super {
		m := holder.DeclaredMethod(resolved.Name, resolved.Descriptor)
		if m == nil || !m.overrides(resolved) {
			continue
		}
		if onlyPublic && !m.Flags.Has(classfile.Public) {
			return nil, Throw("IllegalAccessError", "'%s'", m.Declaration())
		}
		if m.Flags.Has(classfile.Abstract) {
			return nil, c.lacksBody(resolved)
		}
		return m, nil
	}
	return c.selectDefault(resolved)
}

// NotImplementing is the error of an interface call on an instance of c.
func (c *Class) NotImplementing(wanted *Class) error {
	return Throw("IncompatibleClassChangeError", "Class %s does not implement the requested interface %s", c, wanted)
}

// SelectSpecial finds the method that an invokespecial in c runs.
func (c *Class) SelectSpecial(named *Class, resolved *Method) (*Method, error) {
	if resolved.Name == "<init>" {
		return resolved, nil
	}
	start := named
	if named != c && !named.IsInterface() && !c.skipsChecks && c.IsSubclassOf(named) {
		start = c.Super
	}
	for holder := start; holder != nil; holder = holder.Super {
		if m := holder.DeclaredMethod(resolved.Name, resolved.Descriptor); m != nil && !m.IsStatic() {
			if m.Flags.Has(classfile.Abstract) {
				return nil, Throw("AbstractMethodError", "'%s'", m.Declaration())
			}
			return m, nil
		}
	}
	return start.selectDefault(resolved)
}

func (c *Class) selectDefault(resolved *Method) (*Method, error) {
	switch concrete := withBodies(c.maximallySpecific(resolved.Name, resolved.Descriptor)); len(concrete) {
	case 0:
		return nil, c.lacksBody(resolved)
	case 1:
		return concrete[0], nil
	default:
		return nil, Throw("IncompatibleClassChangeError", "Conflicting default methods: %s.%s %s.%s",
			concrete[0].Class.Name, resolved.Name, concrete[1].Class.Name, resolved.Name)
	}
}

func (c *Class) lacksBody(resolved *Method) error {
	return Throw("AbstractMethodError",
		"Receiver class %s does not define or inherit an implementation of the resolved method 'abstract %s' of %s %s.",
		c, declaration(resolved.Name, resolved.Descriptor), resolved.Class.sort(), resolved.Class)
}

// overrides reports whether m can override a method of the same name and descriptor (JVMS 5.4.5).
func (m *Method) overrides(other *Method) bool {
	switch {
	case m == other:
		return true
	case m.Flags.Has(classfile.Private|classfile.Static) || other.Flags.Has(classfile.Private):
		return false
	case other.Flags.Has(classfile.Public|classfile.Protected) || m.Class.InPackageOf(other.Class):
		return true
	}
	for c := m.Class.Super; c != nil && c != other.Class; c = c.Super {
		if between := c.DeclaredMethod(m.Name, m.Descriptor); between != nil && between.overrides(other) && m.overrides(between) {
			return true
		}
	}
	return false
}

// maximallySpecific lists the superinterface methods of c that no other of them overrides.
func (c *Class) maximallySpecific(name, descriptor string) []*Method {
	var found []*Method
	var seen []*Class
	var search func(*Class)
	search = func(holder *Class) {
		for _, super := range holder.Interfaces {
			if slices.Contains(seen, super) {
				continue
			}
			seen = append(seen, super)
			if m := super.DeclaredMethod(name, descriptor); m != nil && !m.Flags.Has(classfile.Private|classfile.Static) {
				found = append(found, m)
			} else {
				search(super)
			}
		}
	}
	for holder := c; holder != nil; holder = holder.Super {
		search(holder)
	}
	return slices.DeleteFunc(slices.Clone(found), func(m *Method) bool {
		return slices.ContainsFunc(found, func(other *Method) bool { return other != m && other.Class.IsSubtypeOf(m.Class) })
	})
}

func withBodies(methods []*Method) []*Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m *Method) bool { return m.Flags.Has(classfile.Abstract) })
}
