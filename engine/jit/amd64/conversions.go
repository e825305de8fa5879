package amd64

import (
	"math"

	"actorjvm/engine/jit/ir"
)

func (w laneWriter) convert(s ir.VectorStep, to, x reg, from laneWriter) {
	switch {
	case s.From.IsInteger() && s.Type.IsInteger() && w.shift > from.shift:
		op := packed | 0x0f3820 + opcode([...]uint8{0, 3, 5}[from.shift]+w.shift-from.shift-1)
		if s.Unsigned {
			op += 0x10
		}
		w.unary(op, to, direct(x))
	case s.From.IsInteger() && s.Type.IsInteger():
		from.halve(to, x)
	case s.From == ir.Int && s.Type == ir.Float:
		w.unary(opCvtdq2ps, to, direct(x))
	case s.From == ir.Int:
		w.unary(opCvtdq2pd, to, direct(x))
	case s.From == ir.Long && s.Type == ir.Float:
		from.extended(opCvtdq2ps, to, xmm0, x)
	case s.From == ir.Long:
		from.extended(opCvtdq2pd, to, xmm0, x)
	case s.Type.IsFloat():
		w.sized(3).unary(from.floats(opFResize), to, direct(x))
	default:
		from.truncate(s.Type, to, x)
	}
}

// halve packs the low half of each lane.
func (w laneWriter) halve(to, x reg) {
	half := 1 << (w.shift - 1)
	w.binary(opPshufb, to, x, w.byteTable(func(i int) int { return (i + i/half*half) % 16 }))
	if w.size() == vectorSize {
		const firstAndThird = 2 << 2
		w.vex(on256Bits|on64Bits, opPermq, to, xmm0, direct(to))
		w.bytes(firstAndThird)
	}
}

// truncate corrects the least integer that the processor gives for a NaN and for what is too large.
func (w laneWriter) truncate(t ir.Type, to, x reg) {
	w.compareFloats(lanesOrdered, xmm14, x, x)
	w.integer(ir.And, xmm14, xmm14, x)
	switch {
	case w.shift == 2:
		w.unary(opCvttps2dq, to, direct(xmm14))
		w.unary(opMovups, xmm15, w.repeated(uint64(math.Float32bits(1<<31))))
	case t == ir.Long:
		w.extended(opCvttpd2qq, to, xmm0, xmm14)
		w.unary(opMovups, xmm15, w.repeated(math.Float64bits(1<<63)))
	default:
		w.binary(w.floats(opFMin), xmm14, xmm14, w.repeated(math.Float64bits(math.MaxInt32)))
		w.unary(opCvttpd2dq, to, direct(xmm14))
		return
	}
	w.compareFloats(lanesAtLeast, xmm15, x, xmm15)
	w.integer(ir.Xor, to, to, xmm15)
}

func (e *emitter) bitcast(v *ir.Value, result reg, x place) {
	if v.Type != ir.Int {
		e.transfer(direct(result), e.operand(x, rax))
	} else if x.Reg != none {
		e.op(opMovdTo, false, x.Reg, direct(result))
	} else {
		e.op(opMov, false, result, e.operand(x, rax))
	}
}

func (e *emitter) convert(v *ir.Value, result reg, x place) {
	from, to := x.Value.Type, v.Type
	switch {
	case from.IsFloat() && to.IsFloat():
		e.op(opXorps, false, xmm15, direct(xmm15))
		e.op(opFResize|precision(from), false, xmm15, e.operand(x, none))
		e.transfer(direct(result), direct(xmm15))
	case to.IsFloat():
		e.op(opXorps, false, result, direct(result))
		e.op(opFromInt|precision(to), from.IsWide(), result, e.operand(x, rax))
	case from.IsFloat():
		// The processor gives the least integer for a NaN and for anything out of range.
		source, done := e.inRegister(x, xmm15), e.newLabel()
		e.op(opToInt|precision(from), to.IsWide(), result, direct(source))
		e.opImm(opCmp, to.IsWide(), direct(result), 1)
		e.jump(overflow, e.detour(done, func() {
			e.op(opXorps, false, xmm14, direct(xmm14))
			e.op(comparing(from), false, source, direct(xmm14))
			e.movImm(rax, 0)
			e.op(opCmov|opcode(parity), true, result, direct(rax))
			e.jump(belowEq, done)
			e.unary(not, to.IsWide(), direct(result))
		}))
		e.bind(done)
	case to == ir.Long:
		e.op(opMovsxd, true, result, e.operand(x, rax))
	default:
		e.op(opMov, false, result, e.operand(x, rax))
	}
}
