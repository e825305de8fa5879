package opt

import (
	"math"
	"slices"

	"actorjvm/engine/jit/ir"
)

// counter is a loop's int or long that moves by a constant step from start, and is tested against an invariant bound.
type counter struct {
	within            *ir.Loop
	phi, start, bound *ir.Value
	step              int64
	// slack makes the test strict: the body sees phi < bound+slack, or going down phi > bound+slack.
	slack int64
	body  *ir.Block // where the test has passed
	way   int       // the preheader's place among the header's predecessors
}

func (c *counter) stride() int64 { return max(c.step, -c.step) }

// findCounter looks for a test that leaves the loop and that every turn makes.
func (h *hoister) findCounter() *counter {
	header := h.loop.Header
	entry := slices.Index(header.Preds, h.preheader)
	for _, b := range h.loop.Blocks {
		test := b.Last()
		if test.Op != ir.Branch || b.Loop != h.loop || h.loop.Contains(b.Succs[0]) == h.loop.Contains(b.Succs[1]) || !h.runsEachTurn(b) {
			continue
		}
		c, cond := &counter{within: h.loop, way: entry, phi: test.Args[0], bound: test.Args[1], body: b.Succs[0]}, test.Cond
		if !h.loop.Contains(c.body) {
			c.body, cond = b.Succs[1], cond.Negated(ir.Int)
		}
		if h.isInvariant(c.phi) {
			c.phi, c.bound, cond = c.bound, c.phi, cond.Swapped()
		}
		if c.phi.Op != ir.Phi || c.phi.Block != header || !c.phi.Type.IsInteger() || !h.isInvariant(c.bound) {
			continue
		}
		c.start, c.step = c.phi.Args[entry], stepOf(c.phi, entry)
		switch {
		case c.step > 0 && cond == ir.Lt, c.step < 0 && cond == ir.Gt:
		case c.step > 0 && cond == ir.Le:
			c.slack = 1
		case c.step < 0 && cond == ir.Ge:
			c.slack = -1
		default:
			continue
		}
		return c
	}
	return nil
}

// stepOf is the constant that every turn adds to a phi, or zero. It fits an int.
func stepOf(phi *ir.Value, entry int) (step int64) {
	for i, next := range phi.Args {
		if i == entry {
			continue
		}
		if next.Op != ir.Add || next.Args[0] != phi || !next.Args[1].IsConst() || !next.Args[1].IsWithin(math.MinInt32, math.MaxInt32) ||
			step != 0 && step != next.Args[1].Aux {
			return 0
		}
		step = next.Args[1].Aux
	}
	return step
}

const (
	// maxAdvance keeps the change of an index over a whole loop within a long.
	maxAdvance = 1 << 20
	// maxLinearDepth bounds the nesting of an index's operations.
	maxLinearDepth = 8
)

// advance is what each turn adds to an integer, which may wrap round, if that is a constant.
func (c *counter) advance(v *ir.Value) (advance int64, isLinear bool) {
	return c.advanceTo(maxLinearDepth, v)
}

func (c *counter) advanceTo(depth int, v *ir.Value) (advance int64, isLinear bool) {
	switch {
	case !c.within.Contains(v.Block):
		return 0, true
	case v.Op == ir.Phi && v.Block == c.within.Header && v.Type.IsInteger():
		advance = stepOf(v, c.way)
		return advance, advance != 0 && max(advance, -advance) <= maxAdvance
	case depth == 0 || !v.Type.IsInteger() || !v.Op.IsPure() || len(v.Args) == 0:
		return 0, false
	}
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	advance, isLinear = c.advanceTo(depth-1, x)
	switch {
	case !isLinear:
	case v.Op == ir.Add, v.Op == ir.Sub:
		var other int64
		if other, isLinear = c.advanceTo(depth-1, y); v.Op == ir.Sub {
			other = -other
		}
		advance += other
	case v.Op == ir.Neg:
		advance = -advance
	case v.Op == ir.Mul && y.IsConst() && y.IsWithin(-maxAdvance, maxAdvance):
		advance *= y.Aux
	case v.Op == ir.Shl && y.IsConst() && y.IsWithin(0, 30):
		advance <<= y.Aux
	case v.Op == ir.Convert && x.Type.IsInteger():
		isLinear = v.Type == ir.Int || x == c.phi || x.Unwrapped
	default:
		isLinear = false
	}
	return advance, isLinear && max(advance, -advance) <= maxAdvance
}

// recompute makes a value anew from other values of the header's phis. Its operations must have no Aux.
func (c *counter) recompute(v *ir.Value, compute maker, valueOf func(phi *ir.Value) *ir.Value) *ir.Value {
	switch {
	case !c.within.Contains(v.Block):
		return v
	case v.Op == ir.Phi:
		return valueOf(v)
	}
	args := make([]*ir.Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = c.recompute(arg, compute, valueOf)
	}
	return compute(v.Op, v.Type, args...)
}
