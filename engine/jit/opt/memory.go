package opt

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
)

// alias names locations that may be the same: the fields at one offset, or the elements of one width.
type alias struct {
	offset int32 // zero for elements
	shift  uint8
	isRef  bool
}

func aliasOf(v *ir.Value) alias {
	a := alias{shift: classloader.ShiftOf(v.Kind), isRef: v.Kind == 'L'}
	if !v.Element {
		a.offset = int32(v.Aux)
	}
	return a
}

// effects is what some code may write, or make visible from other threads.
type effects struct {
	everything, elements bool
	stores               []*ir.Value
}

func (e *effects) add(v *ir.Value) {
	switch {
	case v.IsBarrier():
		e.everything = true
	case v.Op == ir.Copy || v.Op == ir.Store && v.Raw || v.Op == ir.Kernel && v.Aux >= ir.Fill:
		e.elements = true
	case v.Op == ir.Store:
		e.stores = append(e.stores, v)
	}
}

func effectsOf(loop *ir.Loop) (e effects) {
	for _, b := range loop.Blocks {
		for _, v := range b.Values {
			if e.add(v); e.everything {
				return e
			}
		}
	}
	return e
}

// clobber reports whether the location of an access may change.
func (e *effects) clobber(access *ir.Value) bool {
	return e.everything || e.elements && access.Element ||
		slices.ContainsFunc(e.stores, func(store *ir.Value) bool { return mayOverlap(store, access) })
}

func mayOverlap(a, b *ir.Value) bool {
	if aliasOf(a) != aliasOf(b) || ir.AreDistinct(a.Args[0].Current(), b.Args[0].Current()) {
		return false
	}
	return a.Args[1].Current() != b.Args[1].Current() || a.Aux == b.Aux
}

// content is an access and the value that its location is known to hold.
type content struct{ access, value *ir.Value }

// maxContents bounds what is remembered at a point, and so the cost of each access.
const maxContents = 32

// memoryFlow follows the known contents of memory through the blocks, in order.
type memoryFlow struct {
	atEnd   [][]content
	current *[]content
}

func newMemoryFlow(f *ir.Func) *memoryFlow {
	return &memoryFlow{atEnd: make([][]content, len(f.Blocks))}
}

func sameLocation(a, b *ir.Value) bool {
	return a.Aux == b.Aux && a.Args[0] == b.Args[0] && a.Args[1] == b.Args[1] && aliasOf(a) == aliasOf(b)
}

func (m *memoryFlow) enter(b *ir.Block) {
	m.current = &m.atEnd[b.Index]
	if b.Retreating() && !b.IsHeader() {
		return
	}
	first := true
	for _, pred := range b.Preds {
		if pred.Index >= b.Index {
			continue
		}
		if theirs := m.atEnd[pred.Index]; first {
			*m.current, first = slices.Clone(theirs), false
		} else {
			*m.current = slices.DeleteFunc(*m.current, func(c content) bool {
				return !slices.ContainsFunc(theirs, func(other content) bool {
					return other.value == c.value && sameLocation(other.access, c.access)
				})
			})
		}
	}
	if b.IsHeader() && len(*m.current) > 0 {
		m.forget(effectsOf(b.Loop))
	}
}

func (m *memoryFlow) forget(e effects) {
	*m.current = slices.DeleteFunc(*m.current, func(c content) bool { return e.clobber(c.access) })
}

// access returns the value that a load is known to give, or else v.
func (m *memoryFlow) access(v *ir.Value) *ir.Value {
	held := v
	if v.Op == ir.Load && isPlain(v) {
		for _, c := range *m.current {
			if sameLocation(c.access, v) && holdsAs(c.value, v) {
				return c.value
			}
		}
	} else {
		var room [1]*ir.Value
		e := effects{stores: room[:0]}
		e.add(v)
		if e.everything || e.elements || len(e.stores) > 0 {
			m.forget(e)
		}
		if v.Op != ir.Store || !isPlain(v) {
			return v
		}
		held = v.Args[2]
	}
	if len(*m.current) == maxContents {
		*m.current = slices.Delete(*m.current, 0, 1)
	}
	*m.current = append(*m.current, content{v, held})
	return v
}

// holdsAs reports whether storing a value and loading it again leaves it as it is.
func holdsAs(value, load *ir.Value) bool {
	if value.Type != load.Type {
		return false
	}
	return classloader.ShiftOf(load.Kind) >= 2 || value.IsWithin(load.Range())
}
