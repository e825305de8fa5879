package classloader

import "actorjvm/classloader/classfile"

// mostSearched is the most fields or methods that are searched one by one. Generated classes have thousands,
// each of which is looked up.
const mostSearched = 400

type signature struct{ name, descriptor string }

type memberIndex struct {
	fields  map[signature]*Field
	methods map[signature]*Method
}

func (c *Class) index() *memberIndex {
	if x := c.members.Load(); x != nil {
		return x
	}
	x := &memberIndex{make(map[signature]*Field, len(c.Fields)), make(map[signature]*Method, len(c.Methods))}
	for i := range c.Fields {
		if f := &c.Fields[i]; !f.Injected {
			x.fields[signature{f.Name, f.Descriptor}] = f
		}
	}
	for i := range c.Methods {
		m := &c.Methods[i]
		x.methods[signature{m.Name, m.Descriptor}] = m
	}
	c.members.Store(x)
	return x
}

// DeclaredMethod finds a method of c itself.
func (c *Class) DeclaredMethod(name, descriptor string) *Method {
	if len(c.Methods) > mostSearched {
		return c.index().methods[signature{name, descriptor}]
	}
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}

// declaredField finds a field of c's own class file.
func (c *Class) declaredField(name, descriptor string) *Field {
	if len(c.Fields) > mostSearched {
		return c.index().fields[signature{name, descriptor}]
	}
	for i := range c.Fields {
		if f := &c.Fields[i]; f.Name == name && f.Descriptor == descriptor && !f.Injected {
			return f
		}
	}
	return nil
}

// FieldNamed finds a field of c or a superclass by name alone.
func (c *Class) FieldNamed(name string) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if f := &c.Fields[i]; f.Name == name {
				return f
			}
		}
	}
	return nil
}

func (c *Class) lookUpField(name, descriptor string) *Field {
	return c.searchFields(name, descriptor, map[*Class]bool{})
}

// searchFields visits an interface once, however many paths lead to it.
func (c *Class) searchFields(name, descriptor string, seen map[*Class]bool) *Field {
	for ; c != nil && !seen[c]; c = c.Super {
		if c.IsInterface() {
			seen[c] = true
		}
		if f := c.declaredField(name, descriptor); f != nil {
			return f
		}
		for _, super := range c.Interfaces {
			if f := super.searchFields(name, descriptor, seen); f != nil {
				return f
			}
		}
	}
	return nil
}

// LookUpMethod finds the method that a name and descriptor mean in c (JVMS 5.4.3.3 and 5.4.3.4).
func (c *Class) LookUpMethod(name, descriptor string) *Method {
	for holder := c; holder != nil; holder = holder.Super {
		m := holder.DeclaredMethod(name, descriptor)
		if m == nil {
			m = holder.polymorphicMethod(name)
		}
		if m != nil && (holder == c || !c.IsInterface() || m.Flags.Has(classfile.Public) && !m.IsStatic()) {
			return m
		}
	}
	candidates := c.maximallySpecific(name, descriptor)
	if concrete := withBodies(candidates); len(concrete) == 1 {
		return concrete[0]
	}
	if len(candidates) > 0 {
		return candidates[0]
	}
	return nil
}

func (c *Class) hasPolymorphicMethods() bool {
	return c.fromImage && (c.Name == "java/lang/invoke/MethodHandle" || c.Name == "java/lang/invoke/VarHandle")
}

func (c *Class) polymorphicMethod(name string) *Method {
	for i := 0; c.hasPolymorphicMethods() && i < len(c.Methods); i++ {
		if m := &c.Methods[i]; m.Name == name && m.IsPolymorphic() {
			return m
		}
	}
	return nil
}

// IsPolymorphic reports whether m is signature polymorphic (JVMS 2.9.3).
func (m *Method) IsPolymorphic() bool {
	return m.Flags.Has(classfile.Native) && m.Flags.Has(classfile.Varargs) && m.Class.hasPolymorphicMethods()
}
