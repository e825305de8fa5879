package opt

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
)

// lanes is the step that holds a value for each turn, in lanes of whatever size came naturally.
// They hold the whole value, which extends by its sign unless it is unsigned, or else they are partial.
type lanes struct {
	step              int
	unsigned, partial bool
}

type sizedValue struct {
	*ir.Value
	shift uint8
}

func shiftOf(t ir.Type) uint8 {
	if t.IsWide() {
		return 3
	}
	return 2
}

// whole is a value in lanes of its type's size.
func (z *vectorizer) whole(v *ir.Value) int { return z.sized(v, shiftOf(v.Type)) }

// sized is a value in lanes of some size. If they are too narrow for it, they hold its low bits.
func (z *vectorizer) sized(v *ir.Value, shift uint8) int {
	step, made := z.resized[sizedValue{v, shift}]
	switch {
	case made:
	case z.isInvariant(v):
		step = z.add(ir.VectorStep{Op: ir.Param, Type: v.Type, Shift: shift, Aux: int64(z.argument(argument{Value: v}))})
		z.failIf(v.Type == ir.Ref || shift > shiftOf(v.Type))
	case v.Op == ir.Narrow && classloader.ShiftOf(v.Kind) >= shift, v.Op == ir.Convert && v.Type.IsInteger() && v.Args[0].Type.IsInteger() && shift <= 2:
		step = z.sized(v.Args[0], shift)
	default:
		step = z.resize(z.lanesOf(v), shift)
	}
	z.resized[sizedValue{v, shift}] = step
	return step
}

func (z *vectorizer) resize(l lanes, shift uint8) int {
	for step := l.step; ; {
		next := ir.VectorStep{Op: ir.Convert, Type: ir.Int, From: ir.Int, Shift: shift, Unsigned: l.unsigned, Inputs: []int{step}}
		switch now := z.Steps[step].Shift; {
		case now == shift:
			return step
		case now > shift:
			next.Shift = now - 1
		default:
			z.failIf(l.partial)
		}
		step = z.add(next)
	}
}

func (z *vectorizer) lanesOf(v *ir.Value) lanes {
	l, made := z.computed[v]
	if !made {
		l = z.compute(v)
		z.computed[v] = l
	}
	return l
}

// apply adds a step on inputs of one size.
func (z *vectorizer) apply(op ir.Op, t ir.Type, inputs ...int) int {
	return z.add(ir.VectorStep{Op: op, Type: t, Shift: z.Steps[inputs[0]].Shift, Inputs: inputs})
}

// applyConstant combines a step with an integer.
func (z *vectorizer) applyConstant(op ir.Op, input int, n int64) int {
	shift, t := z.Steps[input].Shift, ir.Int
	if shift == 3 {
		t = ir.Long
	}
	return z.apply(op, t, input, z.sized(z.Const(t, n), shift))
}

func (z *vectorizer) compute(v *ir.Value) lanes {
	shift := shiftOf(v.Type)
	if v.Type == ir.Int {
		shift = z.intShift
	}
	arg := func(i int) int { return z.sized(v.Args[i], shift) }
	low := func(step int) lanes { return lanes{step: step, partial: shift < 2} }
	switch op := v.Op; {
	case z.isInvariant(v):
		return lanes{step: z.whole(v)}
	case op == ir.Phi:
		advance, isLinear := z.advance(v)
		z.failIf(!isLinear)
		return lanes{step: z.add(ir.VectorStep{Op: op, Type: v.Type, Shift: shiftOf(v.Type), Aux: int64(z.argument(argument{Value: v})), Stride: advance})}
	case op == ir.Add, op == ir.Sub, op == ir.Mul, op >= ir.And && op <= ir.Xor, op == ir.Min, op == ir.Max, op == ir.Div && v.Type.IsFloat():
		return low(z.apply(op, v.Type, arg(0), arg(1)))
	case isByConstant(v) && v.Type == ir.Int:
		// The reciprocal's operations are only for these lanes, and so are put in no block's list.
		unlisted := makerAt(z.Func, func(made *ir.Value) *ir.Value {
			made.Block = z.body
			return made
		})
		return z.lanesOf(divide(z.Func, unlisted, v, true))
	case op == ir.Neg && v.Type.IsInteger():
		return low(z.apply(ir.Sub, v.Type, z.sized(z.Const(v.Type, 0), shift), arg(0)))
	case op >= ir.Shl && op <= ir.Ushr && v.Args[1].IsConst():
		return low(z.shift(v, shift))
	case op == ir.Narrow:
		return lanes{step: z.sized(v.Args[0], classloader.ShiftOf(v.Kind)), unsigned: v.Kind == 'C' || v.Kind == 'Z'}
	case op == ir.Convert && v.Type == ir.Long && v.Args[0].Type == ir.Int:
		return z.lanesOf(v.Args[0])
	case op == ir.ToHalf:
		return lanes{step: z.add(ir.VectorStep{Op: op, Type: v.Type, Shift: 1, Inputs: []int{z.whole(v.Args[0])}}), unsigned: true}
	}
	return lanes{step: z.computeWhole(v)}
}

// computeWhole does the operations that need every bit of their arguments.
func (z *vectorizer) computeWhole(v *ir.Value) int {
	arg := func(i int) int { return z.whole(v.Args[i]) }
	sign := int64(-1) << (8<<shiftOf(v.Type) - 1)
	switch v.Op {
	case ir.Bitcast:
		return arg(0)
	case ir.Neg:
		return z.applyConstant(ir.Xor, arg(0), sign)
	case ir.Abs:
		return z.applyConstant(ir.And, arg(0), ^sign)
	case ir.Sqrt, ir.Round, ir.ReverseBytes, ir.BitCount, ir.LeadingZeros:
		step := z.apply(v.Op, v.Args[0].Type, arg(0))
		z.Steps[step].Aux = v.Aux
		return step
	case ir.TrailingZeros:
		x, t := arg(0), v.Args[0].Type
		return z.apply(ir.BitCount, t, z.apply(ir.And, t, z.applyConstant(ir.Xor, x, -1), z.applyConstant(ir.Add, x, -1)))
	case ir.MulHigh:
		z.failIf(v.Type != ir.Int)
		return z.apply(v.Op, v.Type, arg(0), arg(1))
	case ir.FusedMultiplyAdd:
		return z.apply(v.Op, v.Type, arg(0), arg(1), arg(2))
	case ir.Shl, ir.Shr, ir.Ushr:
		return z.apply(v.Op, v.Type, arg(0), z.shiftCount(v))
	case ir.RotateLeft:
		return z.rotate(v)
	case ir.FromHalf:
		return z.add(ir.VectorStep{Op: v.Op, Type: v.Type, Shift: 2, Inputs: []int{z.sized(v.Args[0], 1)}})
	case ir.Convert:
		return z.convert(v)
	case ir.Select:
		return z.choose(v)
	}
	z.failed = true
	return z.add(ir.VectorStep{Shift: shiftOf(v.Type)})
}

func (z *vectorizer) convert(v *ir.Value) int {
	from := v.Args[0].Type
	if from.IsInteger() && v.Type.IsInteger() {
		return z.whole(v)
	}
	step := z.whole(v.Args[0])
	if from == ir.Float && v.Type == ir.Long {
		step, from = z.add(ir.VectorStep{Op: ir.Convert, Type: ir.Double, From: from, Shift: 3, Inputs: []int{step}}), ir.Double
	}
	return z.add(ir.VectorStep{Op: ir.Convert, Type: v.Type, From: from, Shift: shiftOf(v.Type), Inputs: []int{step}})
}

// shiftCount is the second argument of a shift or a rotation, without the bits that Java ignores.
func (z *vectorizer) shiftCount(v *ir.Value) int {
	return z.applyConstant(ir.And, z.resize(z.lanesOf(v.Args[1]), shiftOf(v.Type)), 8<<shiftOf(v.Type)-1)
}

func (z *vectorizer) shiftBy(op ir.Op, t ir.Type, input int, count int64) int {
	step := z.apply(op, t, input)
	z.Steps[step].Aux = count
	return step
}

// rotate relies on a shift by a lane's whole width giving zero.
func (z *vectorizer) rotate(v *ir.Value) int {
	x, t, width := z.whole(v.Args[0]), v.Type, int64(8)<<shiftOf(v.Type)
	if count := v.Args[1].Aux & (width - 1); v.Args[1].IsConst() {
		return z.apply(ir.Or, t, z.shiftBy(ir.Shl, t, x, count), z.shiftBy(ir.Ushr, t, x, width-count))
	}
	count := z.shiftCount(v)
	return z.apply(ir.Or, t, z.apply(ir.Shl, t, x, count), z.apply(ir.Ushr, t, x, z.apply(ir.Sub, t, z.whole(z.Const(t, width)), count)))
}

// shift is by a constant. It makes up for the processor's lack of shifts of bytes, and of signed shifts of longs.
func (z *vectorizer) shift(v *ir.Value, laneShift uint8) int {
	op, x, width, count := v.Op, v.Args[0], int64(8)<<laneShift, v.Args[1].Aux&(8<<shiftOf(v.Type)-1)
	z.failIf(count >= width)
	if width < 32 && op != ir.Shl {
		// The bits that come in from beyond the lane must be zeros, or copies of its sign.
		if op = ir.Ushr; !x.IsWithin(0, 1<<width-1) {
			op = ir.Shr
			z.failIf(!x.IsWithin(-1<<(width-1), 1<<(width-1)-1))
		}
	}
	lacking := op == ir.Shr && (width == 8 || width == 64)
	if lacking {
		op = ir.Ushr
	}
	step := z.shiftBy(op, v.Type, z.sized(x, laneShift), count)
	if width == 8 && op == ir.Shl {
		step = z.applyConstant(ir.And, step, 0xff<<count)
	} else if width == 8 {
		step = z.applyConstant(ir.And, step, 0xff>>count)
	}
	if lacking && !z.failed {
		sign := int64(1) << (width - 1 - count)
		step = z.applyConstant(ir.Sub, z.applyConstant(ir.Xor, step, sign), sign)
	}
	return step
}

func (z *vectorizer) choose(v *ir.Value) int {
	cond, x, y, yes, no := v.Cond, v.Args[0], v.Args[1], v.Args[2], v.Args[3]
	if op := extreme(v); op != ir.Invalid {
		return z.apply(op, v.Type, z.whole(x), z.whole(y))
	}
	if v.Type == ir.Int && cond == ir.Lt && y.Is(0) && yes.Op == ir.Neg && yes.Args[0] == x && no == x {
		return z.apply(ir.Abs, v.Type, z.whole(x))
	}
	if cond&ir.OrUnordered != 0 || x.Type.IsInteger() && (cond == ir.Ne || cond == ir.Le || cond == ir.Ge) {
		cond, yes, no = cond.Negated(x.Type), no, yes
	}
	if cond == ir.Lt {
		cond, x, y = ir.Gt, y, x
	}
	z.failIf(cond > ir.Le)
	mask := z.apply(ir.Compare, x.Type, z.whole(x), z.whole(y))
	z.Steps[mask].Cond = cond
	return z.apply(ir.Select, v.Type, z.resize(lanes{step: mask}, shiftOf(v.Type)), z.whole(yes), z.whole(no))
}

// extreme is Min for a select of the smaller of two integers, Max for the larger, and otherwise Invalid.
func extreme(v *ir.Value) ir.Op {
	cond := v.Cond
	if v.Args[2] == v.Args[1] && v.Args[3] == v.Args[0] {
		cond = cond.Swapped()
	} else if v.Args[2] != v.Args[0] || v.Args[3] != v.Args[1] {
		return ir.Invalid
	}
	switch {
	case !v.Type.IsInteger():
	case cond == ir.Lt, cond == ir.Le:
		return ir.Min
	case cond == ir.Gt, cond == ir.Ge:
		return ir.Max
	}
	return ir.Invalid
}
