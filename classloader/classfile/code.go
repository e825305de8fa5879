package classfile

import "iter"

// Code is a method's Code attribute.
type Code struct {
	MaxStack, MaxLocals uint16
	Bytes               []byte
	Handlers            []Handler
	Attributes          Attributes
}

// Handler is a row of an exception table. It covers Start up to but not including End; CatchType 0 catches all.
type Handler struct {
	Start, End, Target, CatchType uint16
}

// Code decodes the method's body anew on each call. It is nil for an abstract or native method.
func (m *Member) Code() *Code {
	r, ok := m.Attributes.open("Code")
	if !ok {
		return nil
	}
	return new(r.code(m.Attributes.pool))
}

func (r *Reader) code(pool *Pool) Code {
	c := Code{MaxStack: r.U2(), MaxLocals: r.U2(), Bytes: r.bytes(int(r.u4()))}
	c.Handlers = make([]Handler, r.count(8))
	for i := range c.Handlers {
		c.Handlers[i] = Handler{r.U2(), r.U2(), r.U2(), r.U2()}
	}
	c.Attributes = r.attributes(pool)
	return c
}

// Line is the source line of the instruction at bci, or -1.
func (c *Code) Line(bci int) int {
	nearest, line := 0, -1
	for name, body := range c.Attributes.all() {
		if c.Attributes.pool.UTF8(name) != "LineNumberTable" {
			continue
		}
		r := NewReader(body)
		for range r.count(4) {
			start, number := int(r.U2()), int(r.U2())
			if start == bci {
				return number
			}
			if nearest <= start && start < bci {
				nearest, line = start, number
			}
		}
	}
	return line
}

// localVariable is a row of a LocalVariableTable or LocalVariableTypeTable.
type localVariable struct {
	start, length, name, descriptor, slot uint16
}

func (r *Reader) localVariable() localVariable {
	return localVariable{r.U2(), r.U2(), r.U2(), r.U2(), r.U2()}
}

// Variable is a local variable of the source, in scope from Start up to End.
type Variable struct {
	Name             string
	Slot, Start, End int
}

// Variables yields the rows of the LocalVariableTable attributes.
func (c *Code) Variables() iter.Seq[Variable] {
	return func(yield func(Variable) bool) {
		pool := c.Attributes.pool
		for name, body := range c.Attributes.all() {
			if pool.UTF8(name) != "LocalVariableTable" {
				continue
			}
			r := NewReader(body)
			for range r.count(10) {
				v := r.localVariable()
				if !yield(Variable{pool.UTF8(v.name), int(v.slot), int(v.start), int(v.start) + int(v.length)}) {
					return
				}
			}
		}
	}
}

// LocalName is the source name of a local variable at bci, or "". As in HotSpot, a scope includes its end.
func (c *Code) LocalName(slot, bci int) string {
	for v := range c.Variables() {
		if v.Slot == slot && v.Start <= bci && bci <= v.End {
			return v.Name
		}
	}
	return ""
}
