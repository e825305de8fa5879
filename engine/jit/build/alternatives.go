package build

import "actorjvm/engine/jit/ir"

// alternatives gathers the values of a function that is defined piece by piece.
type alternatives struct {
	*builder
	ways []edge
}

// when gives the value where a comparison holds, and goes on where it does not.
func (a *alternatives) when(cond ir.Cond, x, y *ir.Value, value func() *ir.Value) {
	rest := a.fork(cond, x, y, 0.4)
	a.take(value)
	a.goTo(rest)
}

func (a *alternatives) take(value func() *ir.Value) {
	if a.block != nil {
		v := value()
		a.ways = append(a.ways, a.edgeWith(v)...)
	}
}

// otherwise gives the last value, and goes on with them joined.
func (a *alternatives) otherwise(value func() *ir.Value) *ir.Value {
	if a.take(value); len(a.ways) == 0 {
		return nil
	}
	return a.merge(a.ways)[0]
}

// edgeWith is the current path, if there is one, for merge.
func (b *builder) edgeWith(values ...*ir.Value) []edge {
	if b.block == nil {
		return nil
	}
	return []edge{{b.here(), values}}
}
