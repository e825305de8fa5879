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
		c, cond := &counter{within: h.loop, phi: test.Args[0], bound: test.Args[1], body: b.Succs[0]}, test.Cond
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
	// maxSlope keeps the change of an index over a whole loop within a long.
	maxSlope = 1 << 14
	// maxLinearDepth bounds the nesting of an index's operations.
	maxLinearDepth = 8
)

// slope is how much an integer grows, wrapping round as its type does, for each one that the counter does.
func (c *counter) slope(v *ir.Value) (slope int64, isLinear bool) {
	return c.slopeTo(maxLinearDepth, v)
}

func (c *counter) slopeTo(depth int, v *ir.Value) (slope int64, isLinear bool) {
	switch {
	case v == c.phi:
		return 1, true
	case !c.within.Contains(v.Block):
		return 0, true
	case depth == 0 || !v.Type.IsInteger() || !v.Op.IsPure() || len(v.Args) == 0:
		return 0, false
	}
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	slope, isLinear = c.slopeTo(depth-1, x)
	switch {
	case !isLinear:
	case v.Op == ir.Add, v.Op == ir.Sub:
		var other int64
		if other, isLinear = c.slopeTo(depth-1, y); v.Op == ir.Sub {
			other = -other
		}
		slope += other
	case v.Op == ir.Neg:
		slope = -slope
	case v.Op == ir.Mul && y.IsConst() && y.IsWithin(-maxSlope, maxSlope):
		slope *= y.Aux
	case v.Op == ir.Shl && y.IsConst() && y.IsWithin(0, 30):
		slope <<= y.Aux
	case v.Op == ir.Convert && x.Type.IsInteger():
		// An int that is never negative cannot have wrapped round by so small a step.
		isLinear = v.Type == ir.Int || x == c.phi || x.NotNegative && c.stride() <= maxSlope
	default:
		isLinear = false
	}
	return slope, isLinear && max(slope, -slope) <= maxSlope
}

// valueAt computes a value of the loop anew, for another value of the counter. Its operations must have no Aux.
func (c *counter) valueAt(count, v *ir.Value, compute maker) *ir.Value {
	switch {
	case v == c.phi:
		return count
	case !c.within.Contains(v.Block):
		return v
	}
	args := make([]*ir.Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = c.valueAt(count, arg, compute)
	}
	return compute(v.Op, v.Type, args...)
}
