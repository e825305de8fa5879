package build

import (
	"math"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/strictmath"
)

// These follow package strictmath operation for operation, as those of transcendental.go do.
// Each gives nil if control cannot get past it.

// maxExponent keeps e to its power, and its reciprocal, far from overflow and underflow.
const maxExponent = 700

func (b *builder) reduceByLn2(x *ir.Value) (k, head, tail *ir.Value) {
	high, half := b.highWord(b.op(ir.Abs, ir.Double, x)), b.flipped(b.real(0.5), b.signOf(x))
	nearest := b.op(ir.Convert, ir.Int, b.plus(b.times(x, b.real(math.Log2E)), half))
	one := b.arithmetic(ir.Or, b.arithmetic(ir.Shr, b.highWord(x), b.Int(31)), b.Int(1))
	k = b.choose(ir.Le, high, b.Int(0x3fd62e42), b.Int(0), b.choose(ir.Lt, high, b.Int(0x3ff0a2b2), one, nearest))
	n := b.op(ir.Convert, ir.Double, k)
	return k, b.minus(x, b.times(n, b.real(strictmath.Ln2Head))), b.times(n, b.real(strictmath.Ln2Tail))
}

// exponential takes an x between 2^-28 and maxExponent.
func (b *builder) exponential(x *ir.Value) *ir.Value {
	k, head, tail := b.reduceByLn2(x)
	r := b.minus(head, tail)
	square := b.times(r, r)
	c := b.minus(r, b.times(square, b.polynomial(square, strictmath.ExpSeries())))
	return b.scaled(b.minus(b.real(1), b.minus(b.minus(tail, b.over(b.times(r, c), b.minus(b.real(2), c))), head)), k)
}

func (p *fastPath) exponentialLessOne(x *ir.Value) *ir.Value {
	if !p.needsSize(p.op(ir.Abs, ir.Double, x), 0x1p-54, maxExponent) || !p.needs(ir.Gt, x, p.real(-38)) {
		return nil
	}
	k, head, tail := p.reduceByLn2(x)
	r, one := p.minus(head, tail), p.real(1)
	half := p.times(r, p.real(0.5))
	halfSquare := p.times(r, half)
	series := p.polynomial(halfSquare, strictmath.Expm1Series())
	t := p.minus(p.real(3), p.times(series, half))
	e := p.times(halfSquare, p.over(p.minus(series, t), p.minus(p.real(6), p.times(r, t))))
	lost := p.minus(p.minus(head, r), tail)
	deficit := p.minus(p.minus(p.times(r, p.minus(e, lost)), lost), halfSquare)

	a := alternatives{builder: p.builder}
	a.when(ir.Eq, k, p.Int(0), func() *ir.Value { return p.minus(r, p.minus(p.times(r, e), halfSquare)) })
	a.when(ir.Eq, k, p.Int(-1), func() *ir.Value { return p.minus(p.times(p.minus(r, deficit), p.real(0.5)), p.real(0.5)) })
	a.when(ir.Eq, k, p.Int(1), func() *ir.Value {
		return p.choose(ir.Lt, r, p.real(-0.25), p.times(p.minus(deficit, p.plus(r, p.real(0.5))), p.real(-2)), p.plus(p.times(p.minus(r, deficit), p.real(2)), one))
	})
	a.when(ir.Below, k, p.Int(20), func() *ir.Value { return p.scaled(p.minus(p.minus(one, p.unscaled(one, k)), p.minus(deficit, r)), k) })
	a.when(ir.Above, k, p.Int(56), func() *ir.Value { return p.minus(p.scaled(p.minus(one, p.minus(deficit, r)), k), one) })
	return a.otherwise(func() *ir.Value { return p.scaled(p.plus(p.minus(r, p.plus(deficit, p.unscaled(one, k))), one), k) })
}

func (p *fastPath) hyperbolicSine(x *ir.Value) *ir.Value {
	size, one := p.op(ir.Abs, ir.Double, x), p.real(1)
	if !p.needsSize(size, 0x1p-28, strictmath.OneSided) {
		return nil
	}
	t := p.exponentialLessOne(size)
	a := alternatives{builder: p.builder}
	a.when(ir.Lt, size, one, func() *ir.Value { return p.minus(p.plus(t, t), p.over(p.times(t, t), p.plus(t, one))) })
	twice := a.otherwise(func() *ir.Value { return p.plus(t, p.over(t, p.plus(t, one))) })
	if twice == nil {
		return nil
	}
	return p.flipped(p.times(twice, p.real(0.5)), p.signOf(x))
}

func (p *fastPath) hyperbolicCosine(x *ir.Value) *ir.Value {
	size, one, half := p.op(ir.Abs, ir.Double, x), p.real(1), p.real(0.5)
	if !p.needs(ir.Lt, size, p.real(strictmath.OneSided)) {
		return nil
	}
	a := alternatives{builder: p.builder}
	a.when(ir.Lt, p.highWord(size), p.Int(0x3fd62e43), func() *ir.Value {
		t := p.exponentialLessOne(size)
		if t == nil {
			return nil
		}
		return p.plus(p.over(p.times(t, t), p.times(p.plus(t, one), p.real(2))), one)
	})
	return a.otherwise(func() *ir.Value {
		t := p.exponential(size)
		return p.plus(p.times(t, half), p.over(half, t))
	})
}

func (p *fastPath) hyperbolicTangent(x *ir.Value) *ir.Value {
	size, one, two := p.op(ir.Abs, ir.Double, x), p.real(1), p.real(2)
	a := alternatives{builder: p.builder}
	a.when(ir.Ge, size, p.real(strictmath.OneSided), func() *ir.Value { return one })
	var t *ir.Value
	if p.block != nil {
		t = p.exponentialLessOne(p.times(size, p.choose(ir.Lt, size, one, p.real(-2), two)))
	}
	a.when(ir.Lt, size, one, func() *ir.Value { return p.over(p.op(ir.Neg, ir.Double, t), p.plus(t, two)) })
	tangent := a.otherwise(func() *ir.Value { return p.minus(one, p.over(two, p.plus(t, two))) })
	if tangent == nil {
		return nil
	}
	return p.flipped(tangent, p.signOf(x))
}

func (p *fastPath) logarithmOfOnePlus(x *ir.Value) *ir.Value {
	one, size := p.real(1), p.op(ir.Abs, ir.Double, x)
	if !p.needsSize(size, 0x1p-29, 0x1p53) || !p.needs(ir.Gt, x, p.real(-1)) {
		return nil
	}
	deficit := func(f, tail *ir.Value) *ir.Value {
		halfSquare, s := p.times(p.times(f, p.real(0.5)), f), p.over(f, p.plus(f, p.real(2)))
		square := p.times(s, s)
		series := p.times(square, p.polynomial(square, strictmath.Log1pSeries()))
		return p.minus(halfSquare, p.plus(p.times(s, p.plus(halfSquare, series)), tail))
	}
	a := alternatives{builder: p.builder}
	near := p.choose(ir.Lt, p.highWord(x), p.Int(0), p.Int(0x3fd2bec4), p.Int(0x3fda827a))
	a.when(ir.Lt, p.highWord(size), near, func() *ir.Value { return p.minus(x, deficit(x, p.real(0))) })
	return a.otherwise(func() *ir.Value {
		sum := p.plus(x, one)
		high := p.highWord(sum)
		exponent := p.exponentNear(high, 0x6a09e)
		if !p.needs(ir.Ne, exponent, p.Int(0)) || !p.needsBetween(p.arithmetic(ir.And, high, p.Int(fractionMask)), 1, fractionMask-3) {
			return nil
		}
		lost := p.over(p.choose(ir.Ge, sum, p.real(2), p.minus(one, p.minus(sum, x)), p.minus(x, p.minus(sum, one))), sum)
		f, k := p.minus(p.unscaled(sum, exponent), one), p.op(ir.Convert, ir.Double, exponent)
		return p.minus(p.times(k, p.real(strictmath.Ln2Head)), p.minus(deficit(f, p.plus(p.times(k, p.real(strictmath.Ln2Tail)), lost)), f))
	})
}
