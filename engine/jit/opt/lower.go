package opt

import (
	"math/bits"

	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// Lower rewrites what no processor does well as it stands, and drops what only the passes needed.
func Lower(f *ir.Func) {
	uses := countUses(f)
	for _, b := range f.Blocks {
		l := lowering{Func: f, typed: makerAt(f, b.Append)}
		values := b.Values
		b.Values = make([]*ir.Value, 0, len(values))
		for _, v := range values {
			switch v.Op {
			case ir.LoopEntry:
				continue
			case ir.Div, ir.Rem:
				if divisor := v.Args[1]; !v.Type.IsFloat() && divisor.IsConst() && divisor.Aux > 1 {
					v.ReplaceWith(l.divide(v.Op, v.Args[0], divisor.Aux))
					continue
				}
			case ir.Guard, ir.Branch, ir.Select:
				if x := v.Args[0]; v.Cond <= ir.Ne && x.Op == ir.And && v.Args[1].Is(0) && uses[x.ID] == 1 {
					v.Cond, v.Args[0], v.Args[1] = ir.NoBits+v.Cond, x.Args[0], x.Args[1]
				}
			case ir.Load, ir.Store:
				v.Unremembered = v.Op == ir.Store && (v.Args[2].Is(0) || v.Args[0] == l.fresh)
				// The sum is a valid index, so it has not wrapped round.
				if index := v.Args[1]; v.Element && index.Op == ir.Add && index.Args[0].NotNegative && index.Args[1].IsConst() &&
					index.Args[1].IsWithin(-1<<16, 1<<16) {
					v.Aux, v.Args[1] = v.Aux+index.Args[1].Aux<<v.Scale, index.Args[0]
				}
			}
			l.notice(b.Append(v))
		}
	}
	f.Resolve()
}

type lowering struct {
	*ir.Func
	typed maker
	// fresh is a small instance that has met no safepoint yet.
	fresh *ir.Value
}

func (l *lowering) notice(v *ir.Value) {
	switch {
	case v.Op == ir.New && v.Subject.Layout.Size <= heap.MaxFreshSize:
		l.fresh = v
	case v.Exit != nil && v.Op != ir.Guard:
		l.fresh = nil
	}
}

// divide multiplies by a reciprocal, after Granlund and Montgomery.
func (l *lowering) divide(wanted ir.Op, x *ir.Value, divisor int64) *ir.Value {
	op, t, top := l.typed.binary, x.Type, int64(31)
	if t == ir.Long {
		top = 63
	}
	low, _ := x.Range()
	shift := int64(bits.Len64(uint64(divisor - 1)))
	sign := l.Const(t, 0)
	if low < 0 {
		sign = op(ir.Shr, x, l.Int(top))
	}
	var quotient *ir.Value
	switch {
	case divisor == 1<<shift && wanted == ir.Rem && low >= 0:
		return op(ir.And, x, l.Const(t, divisor-1))
	case divisor == 1<<shift:
		quotient = op(ir.Shr, op(ir.Add, x, op(ir.Ushr, sign, l.Int(top+1-shift))), l.Int(shift))
	case t == ir.Int:
		product := op(ir.Mul, l.typed(ir.Convert, ir.Long, x), l.Const(ir.Long, 1<<(31+shift)/divisor+1))
		quotient = op(ir.Sub, l.typed(ir.Convert, ir.Int, op(ir.Shr, product, l.Int(31+shift))), sign)
	default:
		reciprocal, _ := bits.Div64(1<<(shift-1), 0, uint64(divisor))
		high := op(ir.Add, op(ir.MulHigh, x, l.Const(t, int64(reciprocal+1))), x)
		quotient = op(ir.Sub, op(ir.Shr, high, l.Int(shift-1)), sign)
	}
	if wanted == ir.Div {
		return quotient
	}
	return op(ir.Sub, x, op(ir.Mul, quotient, l.Const(t, divisor)))
}
