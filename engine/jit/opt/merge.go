package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
)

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
