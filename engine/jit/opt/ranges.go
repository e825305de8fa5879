package opt

import (
	"math"
	"math/bits"

	"actorjvm/engine/jit/ir"
)

const (
	// minTurns is how long a loop must usually run for checking its ends to be cheaper than checking each turn.
	minTurns = 4
	// maxLongCount bounds a counter of type long, and maxLongIndex an index of that type, so that no sum overflows.
	maxLongCount, maxLongIndex = 1 << 40, 1 << 62
)

// ranger moves the checks of one counted loop ahead of it. It reckons in longs.
type ranger struct {
	*hoister
	*counter
	compute maker
	steps   *ir.Value // once counted
}

// RemoveRangeChecks replaces the checks of indices that follow a loop's counter
// with checks of their first and last values, ahead of the loop.
func RemoveRangeChecks(f *ir.Func) {
	for _, loop := range f.Loops {
		h := newHoister(f, loop)
		if h == nil {
			continue
		}
		c := h.findCounter()
		if c == nil {
			continue
		}
		r := ranger{hoister: h, counter: c, compute: makerAt(f, h.place)}
		c.phi.NotNegative = c.step == 1 && c.slack == 0 && c.start.IsWithin(0, math.MaxInt64)
		endless := c.bound.IsConst() && !c.bound.IsWithin(-maxLongCount, maxLongCount)
		mayBet := h.entry != nil && h.runsLong(minTurns) && !endless
		for _, b := range loop.Blocks {
			if !c.body.Dominates(b) {
				continue
			}
			for _, v := range b.Values {
				if v.Op == ir.Guard && (c.implies(v) || mayBet && h.runsEachTurn(b) && (r.checkEnds(v) || r.checkAlignment(v))) {
					v.Remove()
				}
			}
		}
	}
	f.Resolve()
}

// implies reports whether a guard holds of any counter that counts up by one from a start that is not negative.
func (c *counter) implies(guard *ir.Value) bool {
	if guard.Args[0] != c.phi || !c.phi.NotNegative {
		return false
	}
	return guard.Cond == ir.Ge && guard.Args[1].Is(0) || guard.Cond == ir.Below && guard.Args[1] == c.bound
}

func (r *ranger) long(n int64) *ir.Value { return r.Const(ir.Long, n) }

func (r *ranger) require(cond ir.Cond, x, y *ir.Value) {
	v := r.NewValue(ir.Guard, ir.Void, x, y)
	v.Cond = cond
	if holds, known := r.Decide(v); !holds || !known {
		r.place(v)
	}
}

func (r *ranger) requireWithin(x *ir.Value, most int64) {
	r.require(ir.BelowEq, r.compute.binary(ir.Add, x, r.long(most/2)), r.long(most))
}

// first is a value of the loop as the first turn has it.
func (r *ranger) first(v *ir.Value) *ir.Value {
	return r.recompute(v, r.compute, func(phi *ir.Value) *ir.Value { return phi.Args[r.way] })
}

// countSteps is one less than the turns, and negative if there are none. It makes sure that the counter does not wrap round.
func (r *ranger) countSteps() *ir.Value {
	if r.steps != nil {
		return r.steps
	}
	compute, sign := r.compute, r.step/r.stride()
	start, bound := compute.as(ir.Long, r.start), compute.as(ir.Long, r.bound)
	last := compute.binary(ir.Add, bound, r.long(r.slack-sign))
	switch beyond := compute.binary(ir.Add, last, r.long(r.step)); {
	case r.phi.Type == ir.Long:
		r.requireWithin(start, 2*maxLongCount)
		r.requireWithin(bound, 2*maxLongCount)
	case r.step > 0:
		r.require(ir.Le, beyond, r.long(math.MaxInt32))
	default:
		r.require(ir.Ge, beyond, r.long(math.MinInt32))
	}
	turns := compute.binary(ir.Div, compute.binary(ir.Add, compute.binary(ir.Sub, last, start), r.long(r.step)), r.long(r.step))
	r.steps = compute.binary(ir.Add, turns, r.long(-1))
	return r.steps
}

// checkEnds puts tests ahead of the loop that imply a guard at each turn, if it can.
// They keep the index from wrapping round too, so all its values lie between its first and its last.
func (r *ranger) checkEnds(guard *ir.Value) bool {
	cond, index, limit := guard.Cond, guard.Args[0], guard.Args[1]
	if r.isInvariant(index) {
		cond, index, limit = cond.Swapped(), limit, index
	}
	advance, isLinear := r.advance(index)
	if !isLinear || advance == 0 || !r.isInvariant(limit) || cond < ir.Lt || cond > ir.Below {
		return false
	}
	compute := r.compute
	low := compute.as(ir.Long, r.first(index))
	if index.Type == ir.Long {
		r.requireWithin(low, maxLongIndex)
	}
	high := compute.binary(ir.Add, low, compute.binary(ir.Mul, r.countSteps(), r.long(advance)))
	if advance < 0 {
		low, high = high, low
	}
	switch wide := compute.as(ir.Long, limit); cond {
	case ir.Below:
		r.require(ir.Ge, low, r.long(0))
		r.require(ir.Lt, high, wide)
	case ir.Lt, ir.Le:
		if r.require(cond, high, wide); index.Type == ir.Int {
			r.require(ir.Ge, low, r.long(math.MinInt32))
		}
	default:
		if r.require(cond, low, wide); index.Type == ir.Int {
			r.require(ir.Le, high, r.long(math.MaxInt32))
		}
	}
	index.Unwrapped = index.Unwrapped || index.Block.Loop == r.loop
	return true
}

// checkAlignment makes a test of low bits that no turn changes just once.
func (r *ranger) checkAlignment(guard *ir.Value) bool {
	masked, wanted := guard.Args[0], guard.Args[1]
	if masked.Op != ir.And || !masked.Args[1].IsConst() || !masked.Args[1].IsWithin(0, math.MaxInt32) || !r.isInvariant(wanted) {
		return false
	}
	address := masked.Args[0]
	if address.Op == ir.Or && r.isInvariant(address.Args[1]) {
		address = address.Args[0]
	}
	advance, isLinear := r.advance(address)
	if !isLinear || bits.TrailingZeros64(uint64(advance)) < bits.Len64(uint64(masked.Args[1].Aux)) {
		return false
	}
	r.require(guard.Cond, r.first(masked), wanted)
	return true
}
