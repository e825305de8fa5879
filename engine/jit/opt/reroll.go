package opt

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
)

// statement is a store, with the values from the store before it on.
type statement []*ir.Value

func (s statement) store() *ir.Value { return s[len(s)-1] }

// reroll undoes unrolling by hand. If the body is 2, 4 or 8 copies of a statement on consecutive elements,
// it gives the first, of which each turn makes so many. Otherwise it gives the whole body, once.
func (l *simpleLoop) reroll() (values []*ir.Value, copies int64) {
	var statements []statement
	start := 0
	for i, v := range l.body.Values {
		if v.Op == ir.Store {
			statements, start = append(statements, l.body.Values[start:i+1]), i+1
		}
	}
	copies = int64(len(statements))
	hasReduction := slices.ContainsFunc(l.loop.Header.Phis(), func(phi *ir.Value) bool {
		_, isLinear := l.advance(phi)
		return !isLinear
	})
	if copies != 2 && copies != 4 && copies != 8 || hasReduction {
		return l.body.Values, 1
	}
	for number, other := range statements[1:] {
		c := copyCheck{l, statements[0], other, int64(number + 1), copies, map[[2]*ir.Value]bool{}}
		if !c.alike(c.first.store(), other.store()) {
			return l.body.Values, 1
		}
	}
	return statements[0], copies
}

// copyCheck compares the first statement with the one that should be its copy of some number.
type copyCheck struct {
	*simpleLoop
	first, other   statement
	number, copies int64
	known          map[[2]*ir.Value]bool
}

func (c *copyCheck) alike(a, b *ir.Value) bool {
	alike, known := c.known[[...]*ir.Value{a, b}]
	if !known {
		alike = c.compare(a, b)
		c.known[[...]*ir.Value{a, b}] = alike
	}
	return alike
}

func (c *copyCheck) compare(a, b *ir.Value) bool {
	switch {
	case c.isInvariant(a):
		return a == b
	case a.Op != b.Op || a.Type != b.Type || a.Cond != b.Cond || a.Access != b.Access || !slices.Contains(c.first, a) || !slices.Contains(c.other, b):
		return false
	case a.Op != ir.Load && a.Op != ir.Store:
		return a.Aux == b.Aux && slices.EqualFunc(a.Args, b.Args, c.alike)
	}
	size := int64(1) << classloader.ShiftOf(a.Kind)
	advance, isLinear := c.advance(a.Args[1])
	distance, isConstant := bytesBetween(a, b)
	return isLinear && advance<<a.Scale == c.copies*size && isConstant && distance == c.number*size && slices.EqualFunc(a.Args[2:], b.Args[2:], c.alike)
}

// bytesBetween is how far one access lies beyond another, if that is a constant.
func bytesBetween(from, to *ir.Value) (distance int64, isConstant bool) {
	split := func(access *ir.Value) (index *ir.Value, offset int64) {
		if index = access.Args[1]; index.Op == ir.Add && index.Args[1].IsConst() {
			return index.Args[0], access.Aux + index.Args[1].Aux<<access.Scale
		}
		return index, access.Aux
	}
	fromIndex, fromOffset := split(from)
	toIndex, toOffset := split(to)
	return toOffset - fromOffset, from.Args[0] == to.Args[0] && fromIndex == toIndex && from.Scale == to.Scale
}
