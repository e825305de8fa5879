package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
)

const (
	// minSurprise is how often a branch must go its rarer way for a conditional move to beat prediction.
	minSurprise = 0.15
	maxArm      = 2
	maxSelects  = 2
)

// ConvertBranches turns small diamonds whose branch is hard to predict into selects, and drops those that do nothing.
func ConvertBranches(f *ir.Func) {
	changed := false
	for _, b := range f.Blocks {
		if test := b.Last(); test.Op == ir.Branch && !test.Args[0].Type.IsFloat() {
			changed = convertDiamond(f, b, test) || changed
		}
	}
	if changed {
		MergeBlocks(f)
	}
}

func isCheap(v *ir.Value) bool {
	return v.Op == ir.Jump || v.Op == ir.ReverseBytes || !v.Type.IsFloat() && v.Op >= ir.Add && v.Op <= ir.Neg && v.Op != ir.Div && v.Op != ir.Rem
}

// choosesByteOrder reports whether a loop makes one choice at each turn between values that cost next to nothing,
// as a buffer's accessors do once a program has used both orders. That branch would keep it from being vectorised.
func choosesByteOrder(b *ir.Block, test *ir.Value) bool {
	isSwap := func(arm *ir.Block) bool { return arm.Values[0].Op == ir.Jump || arm.Values[0].Op == ir.ReverseBytes }
	return b.Loop != nil && !b.Loop.Contains(test.Args[0].Block) && !b.Loop.Contains(test.Args[1].Block) && isSwap(b.Succs[0]) && isSwap(b.Succs[1])
}

func convertDiamond(f *ir.Func, b *ir.Block, test *ir.Value) bool {
	yes, no := b.Succs[0], b.Succs[1]
	for _, arm := range b.Succs {
		if len(arm.Values) > maxArm+1 || slices.ContainsFunc(arm.Values, func(v *ir.Value) bool { return !isCheap(v) }) {
			return false
		}
	}
	join := yes.Succs[0]
	if join != no.Succs[0] {
		return false
	}
	kept, dropped := slices.Index(join.Preds, yes), slices.Index(join.Preds, no)
	differing := slices.DeleteFunc(slices.Clone(join.Phis()), func(phi *ir.Value) bool { return phi.Args[kept] == phi.Args[dropped] })
	predictable := min(yes.Freq, no.Freq) < minSurprise*(yes.Freq+no.Freq) && !choosesByteOrder(b, test)
	if predictable && len(differing) > 0 || len(differing) > maxSelects || slices.ContainsFunc(differing, func(phi *ir.Value) bool { return phi.Type.IsFloat() }) {
		return false
	}
	for _, v := range no.Values[:len(no.Values)-1] {
		yes.InsertLast(v)
	}
	for _, phi := range differing {
		choice := f.NewValue(ir.Select, phi.Type, test.Args[0], test.Args[1], phi.Args[kept], phi.Args[dropped])
		choice.Cond, choice.Facts, phi.Args[kept] = test.Cond, phi.Facts, choice
		yes.InsertLast(choice)
	}
	join.RemovePred(dropped)
	no.Succs = nil
	b.KeepOnly(yes)
	return true
}
