package build

import (
	"math"
	"slices"

	"actorjvm/engine/jit/ir"
)

func (b *builder) op(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return b.emit(b.NewValue(op, t, args...))
}

func (b *builder) arithmetic(op ir.Op, x, y *ir.Value) *ir.Value { return b.op(op, x.Type, x, y) }

func (b *builder) narrow(kind byte, x *ir.Value) *ir.Value {
	switch kind {
	case 'Z':
		return b.arithmetic(ir.And, x, b.Int(1))
	case 'B', 'C', 'S':
		v := b.NewValue(ir.Narrow, ir.Int, x)
		v.Kind = kind
		return b.emit(v)
	}
	return x
}

func (b *builder) choose(cond ir.Cond, x, y, yes, no *ir.Value) *ir.Value {
	v := b.NewValue(ir.Select, yes.Type, x, y, yes, no)
	v.Cond = cond
	return b.emit(v)
}

func (b *builder) plus(x, y *ir.Value) *ir.Value { return b.arithmetic(ir.Add, x, y) }

func (b *builder) minus(x, y *ir.Value) *ir.Value { return b.arithmetic(ir.Sub, x, y) }

func (b *builder) times(x, y *ir.Value) *ir.Value { return b.arithmetic(ir.Mul, x, y) }

func (b *builder) over(x, y *ir.Value) *ir.Value { return b.arithmetic(ir.Div, x, y) }

func (b *builder) real(x float64) *ir.Value { return b.Real(ir.Double, x) }

func (b *builder) bitsOf(x *ir.Value) *ir.Value { return b.op(ir.Bitcast, ir.Long, x) }

func (b *builder) fromBits(x *ir.Value) *ir.Value { return b.op(ir.Bitcast, ir.Double, x) }

// highWord is the sign, the exponent and 20 bits of the fraction.
func (b *builder) highWord(x *ir.Value) *ir.Value {
	return b.op(ir.Convert, ir.Int, b.arithmetic(ir.Ushr, b.bitsOf(x), b.Int(32)))
}

func (b *builder) signOf(x *ir.Value) *ir.Value {
	return b.arithmetic(ir.And, b.bitsOf(x), b.Const(ir.Long, math.MinInt64))
}

// flipped negates x if a sign bit is set.
func (b *builder) flipped(x, sign *ir.Value) *ir.Value {
	return b.fromBits(b.arithmetic(ir.Xor, b.bitsOf(x), sign))
}

// unscaled divides x by a power of two.
func (b *builder) unscaled(x, exponent *ir.Value) *ir.Value {
	return b.fromBits(b.minus(b.bitsOf(x), b.bytes(exponent, b.Int(52))))
}

func (b *builder) polynomial(x *ir.Value, coefficients []float64) *ir.Value {
	last := len(coefficients) - 1
	sum := b.real(coefficients[last])
	for _, c := range slices.Backward(coefficients[:last]) {
		sum = b.plus(b.times(x, sum), b.real(c))
	}
	return sum
}

func (b *builder) scaled(x, exponent *ir.Value) *ir.Value {
	return b.unscaled(x, b.op(ir.Neg, ir.Int, exponent))
}

// bytes is the size of so many elements.
func (b *builder) bytes(count, shift *ir.Value) *ir.Value {
	return b.arithmetic(ir.Shl, b.op(ir.Convert, ir.Long, count), shift)
}
