package opt

import (
	"math/bits"

	"actorjvm/engine/jit/ir"
)

// isByConstant reports whether v is a quotient or a remainder that divide takes.
func isByConstant(v *ir.Value) bool {
	return (v.Op == ir.Div || v.Op == ir.Rem) && v.Type.IsInteger() && v.Args[1].IsConst() && v.Args[1].Aux > 1
}

// divide multiplies by a reciprocal, after Granlund and Montgomery.
// An int's product is quickest as a long, except inLanes, where that would halve their number.
func divide(f *ir.Func, compute maker, division *ir.Value, inLanes bool) *ir.Value {
	wanted, x, divisor := division.Op, division.Args[0], division.Args[1].Aux
	op, t, top := compute.binary, x.Type, int64(31)
	if t == ir.Long {
		top = 63
	}
	low, _ := x.Range()
	shift := int64(bits.Len64(uint64(divisor - 1)))
	sign := f.Const(t, 0)
	if low < 0 {
		sign = op(ir.Shr, x, f.Int(top))
	}
	var quotient *ir.Value
	switch {
	case divisor == 1<<shift && wanted == ir.Rem && low >= 0:
		return op(ir.And, x, f.Const(t, divisor-1))
	case divisor == 1<<shift:
		quotient = op(ir.Shr, op(ir.Add, x, op(ir.Ushr, sign, f.Int(top+1-shift))), f.Int(shift))
	case t == ir.Int && !inLanes:
		product := op(ir.Mul, compute(ir.Convert, ir.Long, x), f.Const(ir.Long, 1<<(31+shift)/divisor+1))
		quotient = op(ir.Sub, compute(ir.Convert, ir.Int, op(ir.Shr, product, f.Int(31+shift))), sign)
	default:
		reciprocal, _ := bits.Div64(1<<(shift-1), 0, uint64(divisor))
		reciprocal >>= 63 - top
		high := op(ir.Add, op(ir.MulHigh, x, f.Const(t, int64(reciprocal+1))), x)
		quotient = op(ir.Sub, op(ir.Shr, high, f.Int(shift-1)), sign)
	}
	if wanted == ir.Div {
		return quotient
	}
	return op(ir.Sub, x, op(ir.Mul, quotient, f.Const(t, divisor)))
}
