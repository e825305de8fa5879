package build

import (
	"math"
	"slices"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/strictmath"
)

// These build the common cases of package strictmath's functions, operation for operation,
// so that a result does not change when its method is compiled.

func (b *builder) real(x float64) *ir.Value { return b.Const(ir.Double, int64(math.Float64bits(x))) }

func (b *builder) plus(x, y *ir.Value) *ir.Value  { return b.arithmetic(ir.Add, x, y) }
func (b *builder) minus(x, y *ir.Value) *ir.Value { return b.arithmetic(ir.Sub, x, y) }
func (b *builder) times(x, y *ir.Value) *ir.Value { return b.arithmetic(ir.Mul, x, y) }

func (b *builder) bitsOf(x *ir.Value) *ir.Value   { return b.op(ir.Bitcast, ir.Long, x) }
func (b *builder) fromBits(x *ir.Value) *ir.Value { return b.op(ir.Bitcast, ir.Double, x) }

// highWord is the sign, the exponent and 20 bits of the fraction.
func (b *builder) highWord(x *ir.Value) *ir.Value {
	return b.op(ir.Convert, ir.Int, b.arithmetic(ir.Ushr, b.bitsOf(x), b.Int(32)))
}

func (b *builder) polynomial(x *ir.Value, coefficients []float64) *ir.Value {
	last := len(coefficients) - 1
	sum := b.real(coefficients[last])
	for _, c := range slices.Backward(coefficients[:last]) {
		sum = b.plus(b.times(x, sum), b.real(c))
	}
	return sum
}

// needsBetween tests an int against an inclusive range.
func (p *fastPath) needsBetween(x *ir.Value, low, high int64) bool {
	return p.needs(ir.BelowEq, p.minus(x, p.Int(low)), p.Int(high-low))
}

func (b *builder) logarithm(j *join, x *ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	const fractionBits, fractionMask, sqrt2 = 20, 1<<20 - 1, 0x6a09c
	high := b.highWord(x)
	fraction := b.arithmetic(ir.And, high, b.Int(fractionMask))
	if !p.needsBetween(high, 1<<fractionBits, 0x7fefffff) || !p.needsBetween(fraction, 1, fractionMask-2) {
		return
	}
	exponent := b.minus(b.arithmetic(ir.Shr, b.plus(high, b.Int(1<<fractionBits-sqrt2)), b.Int(fractionBits)), b.Int(1023))
	f := b.minus(b.fromBits(b.minus(b.bitsOf(x), b.bytes(exponent, b.Int(52)))), b.real(1))
	k := b.op(ir.Convert, ir.Double, exponent)
	head, tail := b.times(k, b.real(strictmath.Ln2Head)), b.times(k, b.real(strictmath.Ln2Tail))
	s := b.arithmetic(ir.Div, f, b.plus(f, b.real(2)))
	square := b.times(s, s)
	fourth := b.times(square, square)
	odd, even := strictmath.LogSeries()
	series := b.plus(b.times(square, b.polynomial(fourth, odd)), b.times(fourth, b.polynomial(fourth, even)))

	usual := b.fork(ir.BelowEq, b.minus(fraction, b.Int(0x6147a)), b.Int(0x6b851-0x6147a), 0.05)
	if b.block != nil {
		halfSquare := b.times(b.times(f, b.real(0.5)), f)
		b.complete(j, b.minus(head, b.minus(b.minus(halfSquare, b.plus(b.times(s, b.plus(halfSquare, series)), tail)), f)))
	}
	if b.goTo(usual) {
		b.complete(j, b.minus(head, b.minus(b.minus(b.times(s, b.minus(f, series)), tail), f)))
	}
}

// sinusoid builds the sine, or with a quadrant of 1 the cosine.
func (b *builder) sinusoid(j *join, x *ir.Value, quadrant int64) {
	p := fastPath{builder: b}
	defer p.end()
	const tiny, quarterPi, large = 0x3e400000, 0x3fe921fb, 0x413921fb
	size := b.op(ir.Abs, ir.Double, x)
	high := b.highWord(size)
	if !p.needsBetween(high, tiny, large) {
		return
	}
	reducing := b.fork(ir.Le, high, b.Int(quarterPi), 0.3)
	if b.block != nil && quadrant == 0 {
		square := b.times(x, x)
		rest := b.plus(b.times(square, b.polynomial(square, strictmath.SinSeries())), b.real(strictmath.SinCubic))
		b.complete(j, b.plus(x, b.times(b.times(square, x), rest)))
	} else if b.block != nil {
		b.complete(j, b.cosine(x, b.real(0)))
	}
	if !b.goTo(reducing) {
		return
	}
	turns := b.op(ir.Convert, ir.Int, b.plus(b.times(size, b.real(2/math.Pi)), b.real(0.5)))
	n := b.op(ir.Convert, ir.Double, turns)
	rest, correction := b.minus(size, b.times(n, b.real(strictmath.HalfPiHead))), b.times(n, b.real(strictmath.HalfPiRest))
	head := b.minus(rest, correction)
	// If more bits cancel, more of π/2 is needed.
	if !p.needs(ir.Ge, b.op(ir.Abs, ir.Double, head), b.times(size, b.real(0x1p-16))) {
		return
	}
	tail := b.minus(b.minus(rest, head), correction)
	turns = b.plus(turns, b.Int(quadrant))
	sign := b.bytes(b.arithmetic(ir.And, turns, b.Int(2)), b.Int(62))
	if quadrant == 0 {
		sign = b.arithmetic(ir.Xor, sign, b.arithmetic(ir.And, b.bitsOf(x), b.Const(ir.Long, math.MinInt64)))
	}
	signed := func(v *ir.Value) *ir.Value { return b.fromBits(b.arithmetic(ir.Xor, b.bitsOf(v), sign)) }
	odd := b.fork(ir.Eq, b.arithmetic(ir.And, turns, b.Int(1)), b.Int(0), 0.5)
	b.complete(j, signed(b.sine(head, tail)))
	b.goTo(odd)
	b.complete(j, signed(b.cosine(head, tail)))
}

func (b *builder) sine(x, tail *ir.Value) *ir.Value {
	square := b.times(x, x)
	cube := b.times(square, x)
	inner := b.minus(b.times(tail, b.real(0.5)), b.times(cube, b.polynomial(square, strictmath.SinSeries())))
	return b.minus(x, b.minus(b.minus(b.times(square, inner), tail), b.times(cube, b.real(strictmath.SinCubic))))
}

func (b *builder) cosine(x, tail *ir.Value) *ir.Value {
	square := b.times(x, x)
	series := b.times(square, b.polynomial(square, strictmath.CosSeries()))
	high := b.highWord(b.op(ir.Abs, ir.Double, x))
	quarter := b.choose(ir.Ge, high, b.Int(0x3fd33333), b.minus(high, b.Int(2<<20)), b.Int(0))
	shift := b.fromBits(b.bytes(b.choose(ir.Gt, high, b.Int(0x3fe90000), b.Int(0x3fd20000), quarter), b.Int(32)))
	small := b.minus(b.times(square, series), b.times(x, tail))
	return b.minus(b.minus(b.real(1), shift), b.minus(b.minus(b.times(square, b.real(0.5)), shift), small))
}
