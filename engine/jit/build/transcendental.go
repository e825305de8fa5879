package build

import (
	"math"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/strictmath"
)

// These build the common cases of package strictmath's functions, operation for operation,
// so that a result does not change when its method is compiled.

// outcome takes a function's value, on each path that has one.
type outcome func(*ir.Value)

func (b *builder) transcendental(j *join, name string, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	x, done := args[0], func(v *ir.Value) { b.complete(j, v) }
	switch name {
	case "log":
		p.logarithm(x, done)
	case "log10":
		p.decimalLogarithm(x, done)
	case "log1p":
		done(p.logarithmOfOnePlus(x))
	case "expm1":
		done(p.exponentialLessOne(x))
	case "sinh":
		done(p.hyperbolicSine(x))
	case "cosh":
		done(p.hyperbolicCosine(x))
	case "tanh":
		done(p.hyperbolicTangent(x))
	case "pow":
		p.power(x, args[1], done)
	case "sin":
		p.sinusoid(x, 0, done)
	case "cos":
		p.sinusoid(x, 1, done)
	case "tan":
		p.tangent(x, done)
	case "atan":
		p.arcTangent(x, done)
	case "atan2":
		p.angleOfPoint(x, args[1], done)
	}
}

// The fraction of a high word.
const fractionBits, fractionMask = 20, 1<<20 - 1

// exponentNear is the exponent in a positive high word, or one more from the fraction of √2 on.
func (b *builder) exponentNear(high *ir.Value, sqrt2 int64) *ir.Value {
	return b.minus(b.arithmetic(ir.Shr, b.plus(high, b.Int(1<<fractionBits-sqrt2)), b.Int(fractionBits)), b.Int(1023))
}

func (p *fastPath) decimalLogarithm(x *ir.Value, done outcome) {
	high := p.highWord(x)
	if !p.needsBetween(high, 1<<20, 0x7fefffff) {
		return
	}
	exponent := p.minus(p.arithmetic(ir.Shr, high, p.Int(20)), p.Int(1023))
	exponent = p.plus(exponent, p.arithmetic(ir.Ushr, exponent, p.Int(31)))
	k := p.op(ir.Convert, ir.Double, exponent)
	p.logarithm(p.unscaled(x, exponent), func(log *ir.Value) {
		small := p.plus(p.times(k, p.real(strictmath.Log10Of2Tail)), p.times(p.real(math.Log10E), log))
		done(p.plus(small, p.times(k, p.real(strictmath.Log10Of2Head))))
	})
}

func (p *fastPath) logarithm(x *ir.Value, done outcome) {
	b := p.builder
	high := b.highWord(x)
	fraction := b.arithmetic(ir.And, high, b.Int(fractionMask))
	if !p.needsBetween(high, 1<<fractionBits, 0x7fefffff) || !p.needsBetween(fraction, 1, fractionMask-2) {
		return
	}
	exponent := b.exponentNear(high, 0x6a09c)
	f := b.minus(b.unscaled(x, exponent), b.real(1))
	k := b.op(ir.Convert, ir.Double, exponent)
	head, tail := b.times(k, b.real(strictmath.Ln2Head)), b.times(k, b.real(strictmath.Ln2Tail))
	s := b.over(f, b.plus(f, b.real(2)))
	square := b.times(s, s)
	fourth := b.times(square, square)
	odd, even := strictmath.LogSeries()
	series := b.plus(b.times(square, b.polynomial(fourth, odd)), b.times(fourth, b.polynomial(fourth, even)))

	usual := b.fork(ir.BelowEq, b.minus(fraction, b.Int(0x6147a)), b.Int(0x6b851-0x6147a), 0.05)
	if b.block != nil {
		halfSquare := b.times(b.times(f, b.real(0.5)), f)
		done(b.minus(head, b.minus(b.minus(halfSquare, b.plus(b.times(s, b.plus(halfSquare, series)), tail)), f)))
	}
	if b.goTo(usual) {
		done(b.minus(head, b.minus(b.minus(b.times(s, b.minus(f, series)), tail), f)))
	}
}
