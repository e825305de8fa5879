package opt

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// Lower rewrites what no processor does well as it stands, and drops what only the passes needed.
func Lower(f *ir.Func) {
	uses := countUses(f)
	for _, b := range f.Blocks {
		var fresh *ir.Value
		values := b.Values
		b.Values = make([]*ir.Value, 0, len(values))
		for _, v := range values {
			switch v.Op {
			case ir.LoopEntry:
				continue
			case ir.Div, ir.Rem:
				if isByConstant(v) {
					v.ReplaceWith(divide(f, makerAt(f, b.Append), v, false))
					continue
				}
			case ir.Guard, ir.Branch, ir.Select:
				if x := v.Args[0]; v.Cond <= ir.Ne && x.Op == ir.And && v.Args[1].Is(0) && uses[x.ID] == 1 {
					v.Cond, v.Args[0], v.Args[1] = ir.NoBits+v.Cond, x.Args[0], x.Args[1]
				}
			case ir.Load, ir.Store:
				v.Unremembered = v.Op == ir.Store && (v.Args[2].Is(0) || v.Args[0] == fresh)
				// The sum is a valid index, so it has not wrapped round.
				if index := v.Args[1]; v.Element && index.Op == ir.Add && index.Args[0].NotNegative && index.Args[1].IsConst() &&
					index.Args[1].IsWithin(-1<<16, 1<<16) {
					v.Aux, v.Args[1] = v.Aux+index.Args[1].Aux<<v.Scale, index.Args[0]
				}
			}
			fresh = freshAfter(b.Append(v), fresh)
		}
	}
	f.Resolve()
}

// freshAfter is the small instance, if any, that has met no safepoint yet.
func freshAfter(v, fresh *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.New && v.Subject.Layout.Size <= heap.MaxFreshSize:
		return v
	case v.Exit != nil && v.Op != ir.Guard:
		return nil
	}
	return fresh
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
