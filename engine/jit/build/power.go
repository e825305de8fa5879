package build

import (
	"math"
	"unsafe"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/quickpow"
	"actorjvm/engine/strictmath"
	"actorjvm/heap/mem"
)

// power builds quickpow.Pow for a positive base and a result that is far from overflow and underflow.
func (p *fastPath) power(x, y *ir.Value, done outcome) {
	for _, special := range [...]float64{2, 0.5} {
		other := p.fork(ir.Eq, p.bitsOf(y), p.bitsOf(p.real(special)), 0.05)
		if p.block != nil && special == 2 {
			done(p.times(x, x))
		} else if p.needs(ir.Gt, x, p.real(0)) {
			done(p.op(ir.Sqrt, ir.Double, x))
		}
		if !p.goTo(other) {
			return
		}
	}
	if !p.needsBetween(p.highWord(x), 1<<20, 0x7fefffff) {
		return
	}
	logHead, logTail := p.longLogarithm(x)
	yHead, yTail := p.split(y)
	head, tail := p.times(yHead, logHead), p.plus(p.times(yTail, logHead), p.times(y, logTail))
	if p.needs(ir.Lt, p.op(ir.Abs, ir.Double, head), p.real(maxExponent)) {
		done(p.longExponential(head, tail))
	}
}

func (b *builder) split(x *ir.Value) (head, tail *ir.Value) {
	head = b.fromBits(b.arithmetic(ir.And, b.bitsOf(x), b.Const(ir.Long, quickpow.HeadMask)))
	return head, b.minus(x, head)
}

func (b *builder) byTurns(r, square *ir.Value, even, odd []float64) *ir.Value {
	return b.plus(b.polynomial(square, even), b.times(r, b.polynomial(square, odd)))
}

// rowOf reads the row that the low bits of a long choose. It takes the wanted fields of the table's first row.
func rowOf[Row any](b *builder, table *[quickpow.Rows]Row, number *ir.Value, fields ...*float64) (values []*ir.Value) {
	index := b.arithmetic(ir.And, number, b.Const(ir.Long, quickpow.Rows-1))
	row := b.plus(b.times(index, b.Const(ir.Long, int64(unsafe.Sizeof(table[0])))), b.Const(ir.Long, int64(mem.Of(table))))
	for _, field := range fields {
		values = append(values, b.memory(ir.Load, ir.Access{Kind: 'D', Raw: true, Absolute: true}, int64(mem.Of(field)-mem.Of(table)), b.null(), row))
	}
	return values
}

func (b *builder) longLogarithm(x *ir.Value) (head, tail *ir.Value) {
	logs, _ := quickpow.Tables()
	place := b.minus(b.bitsOf(x), b.Const(ir.Long, quickpow.Origin))
	exponent := b.op(ir.Convert, ir.Int, b.arithmetic(ir.Shr, place, b.Int(52)))
	row := rowOf(b, logs, b.arithmetic(ir.Shr, place, b.Int(quickpow.RowShift)), &logs[0].Inverse, &logs[0].Head, &logs[0].Tail)
	zHead, zTail := b.split(b.unscaled(x, exponent))
	k, r := b.op(ir.Convert, ir.Double, exponent), b.plus(b.minus(b.times(zHead, row[0]), b.real(1)), b.times(zTail, row[0]))
	rHead, rTail := b.split(r)
	base, quadratic, square := b.plus(b.times(k, b.real(strictmath.Ln2Head)), row[1]), b.times(b.times(rHead, b.real(-0.5)), rHead), b.times(r, r)
	linear := b.plus(base, r)
	sum := b.plus(linear, quadratic)
	lost := b.plus(b.plus(b.minus(base, linear), r), b.plus(b.minus(linear, sum), quadratic))
	tails := b.plus(b.plus(b.times(k, b.real(strictmath.Ln2Tail)), row[2]), b.times(b.times(rTail, b.real(-0.5)), b.plus(r, rHead)))
	even, odd := quickpow.LogSeries()
	rest := b.plus(b.plus(tails, lost), b.times(b.times(square, r), b.byTurns(r, square, even, odd)))
	head, _ = b.split(b.plus(sum, rest))
	return head, b.plus(b.minus(sum, head), rest)
}

func (b *builder) longExponential(head, tail *ir.Value) *ir.Value {
	_, powers := quickpow.Tables()
	shifted := b.plus(b.times(head, b.real(quickpow.Rows/math.Ln2)), b.real(quickpow.Rounder))
	steps, count := b.minus(shifted, b.real(quickpow.Rounder)), b.bitsOf(shifted)
	r := b.plus(b.minus(head, b.times(steps, b.real(strictmath.Ln2Head/quickpow.Rows))), b.minus(tail, b.times(steps, b.real(strictmath.Ln2Tail/quickpow.Rows))))
	row, square := rowOf(b, powers, count, &powers[0].Head, &powers[0].Tail), b.times(r, r)
	even, odd := quickpow.ExpSeries()
	power := b.plus(row[0], b.plus(row[1], b.times(row[0], b.plus(r, b.times(square, b.byTurns(r, square, even, odd))))))
	return b.fromBits(b.plus(b.bitsOf(power), b.arithmetic(ir.Shl, b.arithmetic(ir.Shr, count, b.Int(quickpow.RowBits)), b.Int(52))))
}
