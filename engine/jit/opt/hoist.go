package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// hoister moves work from a loop to the block ahead of it.
type hoister struct {
	*ir.Func
	loop      *ir.Loop
	preheader *ir.Block
	entry     *ir.Value // nil if guards may not be moved
}

func newHoister(f *ir.Func, loop *ir.Loop) *hoister {
	h := &hoister{Func: f, loop: loop, preheader: loop.Preheader()}
	if h.preheader == nil {
		return nil
	}
	// The state is good only while nothing has had an effect since.
	for _, v := range slices.Backward(h.preheader.Values[:len(h.preheader.Values)-1]) {
		if v.Op == ir.LoopEntry && v.Blame != 0 {
			h.entry = v
		}
		if v.Op != ir.Guard && !v.IsRemovable() {
			break
		}
	}
	return h
}

func (h *hoister) isInvariant(v *ir.Value) bool { return v.Floats() || !h.loop.Contains(v.Block) }

func (h *hoister) hasInvariantArgs(v *ir.Value) bool {
	return !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !h.isInvariant(arg) })
}

// runsLong reports whether the loop is expected to take so many turns.
func (h *hoister) runsLong(turns float64) bool {
	return h.loop.Header.Freq >= turns*h.preheader.Freq || h.entry != nil && h.entry.Aux != 0
}

// runsEachTurn reports whether a block lies on every way round the loop.
func (h *hoister) runsEachTurn(b *ir.Block) bool {
	return !slices.ContainsFunc(h.loop.Header.Preds, func(pred *ir.Block) bool { return pred != h.preheader && !b.Dominates(pred) })
}

func (h *hoister) place(v *ir.Value) *ir.Value {
	if v.Op == ir.Guard {
		v.Exit, v.Blame = h.entry.Exit, h.entry.Blame
	}
	return h.preheader.InsertLast(v)
}

// HoistInvariants moves what does not change in a loop ahead of it, inner loops first.
//
// A guard is moved on the bet that it would have been reached. An access to an object may be moved only
// if no test of that object stays behind in the loop, since such a test may be what makes the access safe.
// A guard that has moved with its branch's test holds only on that branch, so it counts as staying behind there.
func HoistInvariants(f *ir.Func) {
	var conditional []*ir.Value
	for _, loop := range f.Loops {
		if h := newHoister(f, loop); h != nil {
			conditional = h.hoist(conditional)
		}
	}
}

// hoist takes the guards that have been placed conditionally so far, and adds its own.
func (h *hoister) hoist(conditional []*ir.Value) []*ir.Value {
	writes := effectsOf(h.loop)
	var tested, promoted []*ir.Value
	var note func(v *ir.Value)
	note = func(v *ir.Value) {
		switch {
		case v.Type == ir.Ref && v.Op != ir.RecordField:
			tested = append(tested, v)
		case v.Op == ir.Phi || v.Op == ir.Load || v.Floats() || slices.Contains(tested, v):
		case v.Op.IsPure():
			tested = append(tested, v)
			for _, arg := range v.Args {
				note(arg)
			}
		}
	}
	for _, guard := range conditional {
		if h.loop.Contains(guard.Block) {
			note(guard.Args[0].Current())
			note(guard.Args[1].Current())
		}
	}
	for _, b := range h.loop.Blocks {
		frequent, eachTurn := b.Freq >= h.loop.Header.Freq/4, h.runsEachTurn(b)
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool {
			movable := false
			switch {
			case !frequent || !h.hasInvariantArgs(v):
			case v.Op == ir.Guard:
				movable = h.entry != nil && eachTurn
			case v.Op == ir.Load:
				safe := isPlain(v) && !slices.Contains(tested, v.Args[0]) && (!v.Element || h.isInBounds(v))
				movable = safe && !writes.clobber(v)
				if safe && !movable && len(promoted) < maxPromoted && writes.isPromotable(v) &&
					!slices.ContainsFunc(promoted, func(other *ir.Value) bool { return sameLocation(other, v) }) {
					promoted = append(promoted, h.place(h.Clone(v, v.Args...)))
				}
			case v.Op == ir.Div || v.Op == ir.Rem:
				movable = v.Type.IsFloat() || v.Args[1].IsConst() && !v.Args[1].Is(0)
			case v.Op.Dereferences():
				movable = !slices.Contains(tested, v.Args[0])
			default:
				movable = v.Op.IsPure()
			}
			if movable {
				h.place(v)
				return true
			}
			if (v.Op == ir.Guard || v.Op == ir.Branch) && !isBoundsCheck(v) {
				note(v.Args[0])
				note(v.Args[1])
			}
			if v.Op != ir.Guard || !h.hasInvariantArgs(v) || !h.placeConditionally(v) {
				return false
			}
			conditional = append(conditional, v)
			return true
		})
	}
	for _, first := range promoted {
		h.promote(first)
	}
	if len(promoted) > 0 {
		removeTrivialPhis(h.Func)
		h.Resolve()
	}
	return conditional
}

// placeConditionally moves a guard, with its branch's test, if that is invariant and is all that keeps it from each turn.
func (h *hoister) placeConditionally(guard *ir.Value) bool {
	from := guard.Block.Preds[0]
	test := from.Last()
	if h.entry == nil || len(guard.Block.Preds) != 1 || test.Op != ir.Branch || !h.runsEachTurn(from) || !h.hasInvariantArgs(test) {
		return false
	}
	choose := func(by *ir.Value, yes, no *ir.Value) *ir.Value {
		v := h.NewValue(ir.Select, ir.Int, by.Args[0], by.Args[1], yes, no)
		v.Cond = by.Cond
		return h.place(v)
	}
	ways := []*ir.Value{h.Int(1), h.Int(1)}
	ways[slices.Index(from.Succs, guard.Block)] = choose(guard, h.Int(1), h.Int(0))
	passes := h.NewValue(ir.Guard, ir.Void, choose(test, ways[0], ways[1]), h.Int(0))
	passes.Cond = ir.Ne
	h.place(passes)
	return true
}

// isBoundsCheck reports whether a test is of integers that say nothing about an object's class.
func isBoundsCheck(v *ir.Value) bool { return v.Args[1].Op == ir.Length || v.Args[0].Op == ir.Length }

// isInBounds reports whether an element's check has been moved ahead of the loop.
func (h *hoister) isInBounds(access *ir.Value) bool {
	array, index := access.Args[0], access.Args[1]
	return slices.ContainsFunc(h.preheader.Values, func(v *ir.Value) bool {
		if v.Op != ir.Guard {
			return false
		}
		cond, checked, length := v.Cond, v.Args[0], v.Args[1]
		if checked.Op == ir.Length && length.IsConst() {
			cond, checked, length = cond.Swapped(), length, checked
		}
		return cond == ir.Below && length.Op == ir.Length && length.Args[0] == array &&
			(checked == index && access.Aux == int64(heap.ArrayBase) ||
				checked.IsConst() && index.Is(0) && access.Aux == int64(heap.ElementOffset(int32(checked.Aux), access.Scale)))
	})
}
