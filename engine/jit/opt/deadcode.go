package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
)

// RemoveDeadCode drops the values that nothing with an effect depends on.
func RemoveDeadCode(f *ir.Func) {
	live := make([]bool, f.NumValues())
	var work []*ir.Value
	keep := func(values []*ir.Value) {
		for _, v := range values {
			if !live[v.ID] && !v.Floats() {
				live[v.ID], work = true, append(work, v)
			}
		}
	}
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			if !v.IsRemovable() {
				keep(b.Values[i : i+1])
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		keep(v.Args)
		v.EachHeld(keep)
	}
	for _, b := range f.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool { return !live[v.ID] })
	}
}

// MergeBlocks joins each block with a successor that has no other predecessor.
func MergeBlocks(f *ir.Func) {
	f.Analyze()
	removeTrivialPhis(f)
	f.Resolve()
	for _, b := range f.Blocks {
		for len(b.Succs) == 1 && b.Last().Op == ir.Jump && len(b.Succs[0].Preds) == 1 {
			next := b.Succs[0]
			for _, v := range next.Values {
				v.Block = b
			}
			b.Values = append(b.Values[:len(b.Values)-1], next.Values...)
			b.Succs, b.Table, next.Succs = next.Succs, next.Table, nil
			for _, succ := range b.Succs {
				succ.Preds[slices.Index(succ.Preds, next)] = b
			}
		}
	}
	f.Analyze()
}

// countUses counts each value's uses, by id. States count once for each value that has them.
func countUses(f *ir.Func) []int32 {
	uses := make([]int32, f.NumValues())
	count := func(values []*ir.Value) {
		for _, v := range values {
			uses[v.ID]++
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			count(v.Args)
			v.EachHeld(count)
		}
	}
	return uses
}
