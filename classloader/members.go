package classloader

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
