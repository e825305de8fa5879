package build

import (
	"math"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/strictmath"
)

// These follow package strictmath operation for operation, as those of transcendental.go do.

// forkOnAngle goes on for a usual angle within π/4, and returns the point for a usual larger one.
func (p *fastPath) forkOnAngle(size *ir.Value) (larger point) {
	const tiny, quarterPi, large = 0x3e400000, 0x3fe921fb, 0x413921fb
	high := p.highWord(size)
	if !p.needsBetween(high, tiny, large) {
		return point{}
	}
	return p.fork(ir.Le, high, p.Int(quarterPi), 0.3)
}

// reduce takes quarter turns off an angle. Control does not get past it if too many bits cancel.
func (p *fastPath) reduce(size *ir.Value) (turns, head, tail *ir.Value) {
	turns = p.op(ir.Convert, ir.Int, p.plus(p.times(size, p.real(2/math.Pi)), p.real(0.5)))
	n := p.op(ir.Convert, ir.Double, turns)
	rest, correction := p.minus(size, p.times(n, p.real(strictmath.HalfPiHead))), p.times(n, p.real(strictmath.HalfPiRest))
	head = p.minus(rest, correction)
	tail = p.minus(p.minus(rest, head), correction)
	p.needs(ir.Ge, p.op(ir.Abs, ir.Double, head), p.times(size, p.real(0x1p-16)))
	return turns, head, tail
}

// sinusoid builds the sine, or with a quadrant of 1 the cosine.
func (p *fastPath) sinusoid(x *ir.Value, quadrant int64, done outcome) {
	size := p.op(ir.Abs, ir.Double, x)
	larger := p.forkOnAngle(size)
	if p.block != nil && quadrant == 0 {
		square := p.times(x, x)
		rest := p.plus(p.times(square, p.polynomial(square, strictmath.SinSeries())), p.real(strictmath.SinCubic))
		done(p.plus(x, p.times(p.times(square, x), rest)))
	} else if p.block != nil {
		done(p.cosine(x, p.real(0)))
	}
	if !p.goTo(larger) {
		return
	}
	turns, head, tail := p.reduce(size)
	if p.block == nil {
		return
	}
	turns = p.plus(turns, p.Int(quadrant))
	sign := p.bytes(p.arithmetic(ir.And, turns, p.Int(2)), p.Int(62))
	if quadrant == 0 {
		sign = p.arithmetic(ir.Xor, sign, p.signOf(x))
	}
	odd := p.fork(ir.Eq, p.arithmetic(ir.And, turns, p.Int(1)), p.Int(0), 0.5)
	if p.block != nil {
		done(p.flipped(p.sine(head, tail), sign))
	}
	if p.goTo(odd) {
		done(p.flipped(p.cosine(head, tail), sign))
	}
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

func (p *fastPath) tangent(x *ir.Value, done outcome) {
	size, sign := p.op(ir.Abs, ir.Double, x), p.signOf(x)
	larger := p.forkOnAngle(size)
	ways := p.edgeWith(p.Int(0), size, p.real(0))
	if p.goTo(larger) {
		ways = append(ways, p.edgeWith(p.reduce(size))...)
	}
	if len(ways) == 0 {
		return
	}
	reduced := p.merge(ways)
	// The tangent is odd, so the angle's own sign can wait too.
	inner := p.signOf(reduced[1])
	odd, head, tail := p.arithmetic(ir.And, reduced[0], p.Int(1)), p.flipped(reduced[1], inner), p.flipped(reduced[2], inner)
	sign = p.arithmetic(ir.Xor, sign, inner)

	nearQuarterPi := p.fork(ir.Lt, p.highWord(head), p.Int(0x3fe59428), 0.85)
	if p.block != nil {
		excess := p.tanExcess(head, tail)
		reciprocal := p.fork(ir.Eq, odd, p.Int(0), 0.5)
		if p.block != nil {
			done(p.flipped(p.plus(head, excess), sign))
		}
		if p.goTo(reciprocal) {
			done(p.flipped(p.negativeReciprocal(head, excess), sign))
		}
	}
	if p.goTo(nearQuarterPi) {
		rest := p.plus(p.minus(p.real(math.Pi/4), head), p.minus(p.real(strictmath.HalfPiTail/2), tail))
		excess := p.tanExcess(rest, p.real(0))
		tan, one := p.plus(rest, excess), p.flipped(p.real(1), p.bytes(odd, p.Int(63)))
		deficit := p.minus(p.over(p.times(tan, tan), p.plus(tan, one)), excess)
		done(p.flipped(p.minus(one, p.times(p.minus(rest, deficit), p.real(2))), sign))
	}
}

func (b *builder) tanExcess(head, tail *ir.Value) *ir.Value {
	square := b.times(head, head)
	cube, fourth := b.times(square, head), b.times(square, square)
	odd, even := strictmath.TanSeries()
	series := b.plus(b.polynomial(fourth, odd), b.times(square, b.polynomial(fourth, even)))
	return b.plus(b.plus(tail, b.times(square, b.plus(b.times(cube, series), tail))), b.times(cube, b.real(strictmath.TanCubic)))
}

func (b *builder) negativeReciprocal(x, y *ir.Value) *ir.Value {
	truncate := func(v *ir.Value) *ir.Value {
		return b.fromBits(b.arithmetic(ir.And, b.bitsOf(v), b.Const(ir.Long, -1<<32)))
	}
	sum := b.plus(x, y)
	head, quotient := truncate(sum), b.over(b.real(-1), sum)
	tail, estimate := b.minus(y, b.minus(head, x)), truncate(quotient)
	return b.plus(estimate, b.times(quotient, b.plus(b.plus(b.times(estimate, head), b.real(1)), b.times(estimate, tail))))
}

func (p *fastPath) arcTangent(x *ir.Value, done outcome) {
	const tiny, largest = 0x3e200000, 0x7fefffff
	size, sign := p.op(ir.Abs, ir.Double, x), p.signOf(x)
	if !p.needsBetween(p.highWord(size), tiny, largest) {
		return
	}
	bases, one := strictmath.AtanBases(), p.real(1)
	var ways []edge
	// Each range has its own base angle, and its own quotient for the tangent of what is left.
	upTo := func(limit float64, base [2]float64, quotient func() *ir.Value) {
		beyond := p.fork(ir.Lt, size, p.real(limit), 0.4)
		if p.block != nil {
			ways = append(ways, p.edgeWith(p.real(base[0]), p.real(base[1]), quotient())...)
		}
		p.goTo(beyond)
	}
	upTo(7.0/16, [2]float64{}, func() *ir.Value { return size })
	upTo(11.0/16, bases[0], func() *ir.Value { return p.over(p.minus(p.plus(size, size), one), p.plus(size, p.real(2))) })
	upTo(19.0/16, bases[1], func() *ir.Value { return p.over(p.minus(size, one), p.plus(size, one)) })
	upTo(39.0/16, bases[2], func() *ir.Value { return p.over(p.minus(size, p.real(1.5)), p.plus(p.times(size, p.real(1.5)), one)) })
	if p.block != nil {
		ways = append(ways, p.edgeWith(p.real(bases[3][0]), p.real(bases[3][1]), p.over(p.real(-1), size))...)
	}
	reduced := p.merge(ways)
	head, tail, t := reduced[0], reduced[1], reduced[2]
	square := p.times(t, t)
	fourth := p.times(square, square)
	even, odd := strictmath.AtanSeries()
	deficit := p.times(t, p.plus(p.times(square, p.polynomial(fourth, even)), p.times(fourth, p.polynomial(fourth, odd))))
	done(p.flipped(p.minus(head, p.minus(p.minus(deficit, tail), t)), sign))
}

// angleOfPoint leaves out zeros, infinities and NaNs with the points that lie all but on an axis.
func (p *fastPath) angleOfPoint(y, x *ir.Value, done outcome) {
	slope, sign := p.op(ir.Abs, ir.Double, p.over(y, x)), p.signOf(y)
	// The library judges steepness by the exponents, which say little of a subnormal number.
	if !p.needs(ir.Lt, slope, p.real(0x1p59)) || !p.needs(ir.Ge, p.op(ir.Abs, ir.Double, x), p.real(0x1p-900)) {
		return
	}
	p.arcTangent(slope, func(acute *ir.Value) {
		obtuse := p.fork(ir.Gt, x, p.real(0), 0.5)
		if p.block != nil {
			done(p.flipped(acute, sign))
		}
		if p.goTo(obtuse) {
			done(p.flipped(p.minus(p.real(math.Pi), p.minus(acute, p.real(2*strictmath.HalfPiTail))), sign))
		}
	})
}
