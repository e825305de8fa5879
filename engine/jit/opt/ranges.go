package opt

import (
	"math"
	"slices"

	"actorjvm/engine/jit/ir"
)

// counter is a loop's int that moves by a constant step from start, and is tested against an invariant bound.
type counter struct {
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
		c, cond := &counter{phi: test.Args[0], bound: test.Args[1], body: b.Succs[0]}, test.Cond
		if !h.loop.Contains(c.body) {
			c.body, cond = b.Succs[1], cond.Negated(ir.Int)
		}
		if h.isInvariant(c.phi) {
			c.phi, c.bound, cond = c.bound, c.phi, cond.Swapped()
		}
		if c.phi.Op != ir.Phi || c.phi.Block != header || c.phi.Type != ir.Int || !h.isInvariant(c.bound) {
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

// stepOf is the constant that every turn adds to a phi, or zero.
func stepOf(phi *ir.Value, entry int) (step int64) {
	for i, next := range phi.Args {
		if i == entry {
			continue
		}
		if next.Op != ir.Add || next.Args[0] != phi || !next.Args[1].IsConst() || step != 0 && step != next.Args[1].Aux {
			return 0
		}
		step = next.Args[1].Aux
	}
	return step
}

// offsetFrom finds the invariant that an index adds to the counter.
func (h *hoister) offsetFrom(c *counter, index *ir.Value) *ir.Value {
	switch {
	case index == c.phi:
		return h.Int(0)
	case index.Op != ir.Add:
	case index.Args[0] == c.phi && h.isInvariant(index.Args[1]):
		return index.Args[1]
	case index.Args[1] == c.phi && h.isInvariant(index.Args[0]):
		return index.Args[0]
	}
	return nil
}

func (h *hoister) compute(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	v := h.NewValue(op, t, args...)
	if folded := h.Fold(v); folded != v {
		return folded
	}
	return h.place(v)
}

// sum adds ints as longs, which cannot overflow.
func (h *hoister) sum(a, b *ir.Value, constant int64) *ir.Value {
	total := h.compute(ir.Add, ir.Long, h.compute(ir.Convert, ir.Long, a), h.compute(ir.Convert, ir.Long, b))
	return h.compute(ir.Add, ir.Long, total, h.Const(ir.Long, constant))
}

func (h *hoister) require(cond ir.Cond, x, y *ir.Value) {
	v := h.NewValue(ir.Guard, ir.Void, x, y)
	v.Cond = cond
	if holds, known := h.Decide(v); !holds || !known {
		h.place(v)
	}
}

// minTurns is how long a loop must usually run for checking its ends to be cheaper than checking each turn.
const minTurns = 4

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
		c.phi.NotNegative = c.step == 1 && c.slack == 0 && c.start.IsWithin(0, math.MaxInt32)
		mayBet := h.entry != nil && loop.Header.Freq >= minTurns*h.preheader.Freq
		for _, b := range loop.Blocks {
			if !c.body.Dominates(b) {
				continue
			}
			for _, v := range b.Values {
				if v.Op == ir.Guard && (c.implies(v) || mayBet && h.runsEachTurn(b) && h.checkEnds(c, v)) {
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

// checkEnds puts tests ahead of the loop that imply a guard at each turn, if it can.
func (h *hoister) checkEnds(c *counter, guard *ir.Value) bool {
	cond, index, limit := guard.Cond, guard.Args[0], guard.Args[1]
	if h.isInvariant(index) {
		cond, index, limit = cond.Swapped(), limit, index
	}
	offset := h.offsetFrom(c, index)
	if offset == nil || !h.isInvariant(limit) || cond != ir.Below && cond != ir.Lt && (cond != ir.Ge || !limit.Is(0)) {
		return false
	}
	// last is the counter's last value, or past it; the step from there must not wrap round.
	last := c.slack - 1
	if c.step < 0 {
		last = c.slack + 1
	}
	zero := h.Int(0)
	low, high := h.sum(c.start, offset, 0), h.sum(c.bound, offset, last)
	if c.step > 0 {
		h.require(ir.Le, h.sum(c.bound, zero, last+c.step), h.Const(ir.Long, math.MaxInt32))
	} else {
		h.require(ir.Ge, h.sum(c.bound, zero, last+c.step), h.Const(ir.Long, math.MinInt32))
		low, high = high, low
	}
	if cond == ir.Ge {
		limit = h.Int(math.MaxInt32)
	}
	h.require(ir.Ge, low, h.Const(ir.Long, 0))
	h.require(ir.Lt, high, h.compute(ir.Convert, ir.Long, limit))
	return true
}
