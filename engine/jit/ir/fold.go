package ir

import (
	"cmp"
	"math/bits"

	"actorjvm/classloader"
)

// Fold returns a value that already exists and equals v, or else v, which it may have simplified in place.
func (f *Func) Fold(v *Value) *Value {
	switch v.Op {
	case Phi:
		return v.soleInput()
	case Select:
		if holds, known := f.Decide(v); known && holds || v.Args[2] == v.Args[3] {
			return v.Args[2]
		} else if known {
			return v.Args[3]
		}
	case ClassOf:
		if object := v.Args[0]; object.Exact {
			return f.Int(int64(object.Class.ID))
		}
	case Answer:
		if class, question := v.Args[0], v.Args[1]; class.IsConst() && question.IsConst() {
			return f.Bool(f.ClassByID(class).IsSubtypeOf(f.Area.Class(classloader.Question(question.Aux).Class())))
		}
	case RecordField:
		if v.Args[0].IsConst() {
			return f.foldRecord(f.ClassByID(v.Args[0]), uintptr(v.Aux))
		}
	case Length:
		if array := v.Args[0]; array.Op == NewArray {
			return array.Args[0]
		}
	case Convert, Narrow, Bitcast, Neg:
		return f.foldUnary(v, v.Args[0])
	case Compare:
		if a, b := v.Args[0], v.Args[1]; a.Type == Long && a.IsConst() && b.IsConst() {
			return f.Int(int64(cmp.Compare(a.Aux, b.Aux)))
		}
	case Load, Store, CompareAndSwap, CompareExchange, FetchAdd, Exchange:
		if index := v.Args[1]; index.IsConst() && index.Aux != 0 && uint64(index.Aux) < 1<<27 {
			v.Aux, v.Args[1] = v.Aux+index.Aux<<v.Scale, f.Int(0)
		}
	default:
		if v.Op >= Add && v.Op <= RotateLeft && !v.Type.IsFloat() {
			return f.foldBinary(v)
		}
	}
	return v
}

func (v *Value) soleInput() *Value {
	sole := v
	for _, input := range v.Args {
		if input = input.Current(); input != v && input != sole {
			if sole != v {
				return v
			}
			sole = input
		}
	}
	return sole
}

func (f *Func) foldUnary(v, x *Value) *Value {
	integers := !v.Type.IsFloat() && !x.Type.IsFloat()
	switch {
	case v.Op == Bitcast && x.IsConst(), v.Op == Convert && integers && x.IsConst():
		return f.Const(v.Type, x.Aux)
	case v.Op == Convert && x.IsConst() && x.Type == Int && v.Type == Double:
		return f.Real(Double, float64(x.Aux))
	case v.Op == Neg && integers && x.IsConst():
		return f.Const(v.Type, -x.Aux)
	case v.Op == Bitcast && x.Op == Bitcast, v.Op == Convert && v.Type == Int && x.Type == Long && x.Op == Convert && x.Args[0].Type == Int:
		return x.Args[0]
	case v.Op == Narrow && x.IsConst():
		low, high := kindRange(v.Kind)
		return f.Int((x.Aux-low)&(high-low) + low)
	case v.Op == Narrow:
		if low, high := kindRange(v.Kind); x.IsWithin(low, high) {
			return x
		}
	}
	return v
}

func (f *Func) foldBinary(v *Value) *Value {
	if v.Op.Commutes() && v.Args[0].IsConst() {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	x, y := v.Args[0], v.Args[1]
	if !y.IsConst() {
		switch {
		case x == y && (v.Op == And || v.Op == Or):
			return x
		case x == y && (v.Op == Sub || v.Op == Xor):
			return f.Const(v.Type, 0)
		}
		return v
	}
	n := y.Aux
	if v.Op >= Shl && v.Op <= Ushr || v.Op == RotateLeft {
		n &= v.Type.width() - 1
	}
	switch {
	case n == 0 && (v.Op == Div || v.Op == Rem):
		return v // on a path that the divisor's check makes dead
	case x.IsConst():
		return f.Const(v.Type, evaluate(v.Op, v.Type, x.Aux, n))
	case n == 0 && (v.Op == Mul || v.Op == And), (n == 1 || n == -1) && v.Op == Rem:
		return f.Const(v.Type, 0)
	case n == 0, n == 1 && (v.Op == Mul || v.Op == Div), v.Op == And && (n == -1 || n > 0 && n&(n+1) == 0 && x.IsWithin(0, n)):
		return x
	case n == -1 && (v.Op == Mul || v.Op == Div):
		v.Op, v.Args = Neg, v.Args[:1]
	case v.Op == Sub:
		v.Op, v.Args[1] = Add, f.Const(v.Type, -n)
		return f.foldBinary(v)
	case v.Op == Mul && n > 0 && n&(n-1) == 0:
		v.Op, v.Args[1] = Shl, f.Int(int64(bits.TrailingZeros64(uint64(n))))
	case v.Op.Commutes() && x.Op == v.Op && x.Args[1].IsConst():
		v.Args[0], v.Args[1] = x.Args[0].Current(), f.Const(v.Type, evaluate(v.Op, v.Type, x.Args[1].Aux, n))
		return f.foldBinary(v)
	}
	return v
}

func (t Type) width() int64 {
	if t.IsWide() {
		return 64
	}
	return 32
}

// evaluate leaves the truncation of an int result to Const.
func evaluate(op Op, t Type, a, b int64) int64 {
	unsigned := uint64(a) & (1<<t.width() - 1)
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case Rem:
		return a % b
	case Shl:
		return a << b
	case Shr:
		return a >> b
	case Ushr:
		return int64(unsigned >> b)
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	}
	return int64(unsigned<<b | unsigned>>(t.width()-b))
}
