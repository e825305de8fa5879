package amd64

import (
	"math"
	"math/bits"

	"actorjvm/engine/jit/ir"
)

func (e *emitter) arithmetic(v *ir.Value, result reg) {
	x := e.arg(v, 0)
	wide := x.Value.Type.IsWide()
	switch op := v.Op; {
	case op == ir.Convert:
		e.convert(v, result, x)
	case op == ir.Bitcast:
		e.bitcast(v, result, x)
	case op == ir.Compare:
		e.compare(v, result)
	case op == ir.Select:
		e.choose(v, result)
	case op == ir.ToHalf:
		e.vex(0, opCvtps2ph, e.inRegister(x, xmm15), xmm0, direct(xmm15))
		e.bytes(ir.ToNearest)
		e.op(opMovdTo, false, xmm15, direct(result))
		e.op(opMovzx16, false, result, direct(result))
	case op == ir.FromHalf:
		e.op(opMovzx16, false, rax, e.operand(x, rax))
		e.op(opMovd, false, xmm15, direct(rax))
		e.vex(0, opCvtph2ps, result, xmm0, direct(xmm15))
	case v.Type.IsFloat():
		e.floating(v, result, x)
	case op == ir.Div, op == ir.Rem, op == ir.MulHigh:
		e.throughRDX(v, result)
	case op >= ir.Shl && op <= ir.Ushr, op == ir.RotateLeft:
		e.shifted(v, result)
	case op <= ir.Xor:
		e.binary(v, result, x, e.arg(v, 1))
	case op == ir.Neg:
		e.load(result, x)
		e.unary(neg, wide, direct(result))
	case op == ir.ReverseBytes:
		e.load(result, x)
		e.short(wide, result, 0x0f, 0xc8)
	case op == ir.CompressBits, op == ir.ExpandBits:
		e.vex(vexWidth(v.Type), [...]opcode{opPext, opPdep}[op-ir.CompressBits], result, e.inRegister(x, rax), e.operand(e.arg(v, 1), rcx))
	case op == ir.Narrow:
		e.op(extending(v.Kind), false, result, e.operand(x, rax))
	default:
		e.op([...]opcode{opLzcnt, opTzcnt, opPopcnt}[op-ir.LeadingZeros], wide, result, e.operand(x, rax))
	}
}

// extending is the load of a kind of integer.
func extending(kind byte) opcode {
	switch kind {
	case 'Z':
		return opMovzx8
	case 'B':
		return opMovsx8
	case 'C':
		return opMovzx16
	case 'S':
		return opMovsx16
	}
	return opMov
}

func scalarOpcode(op ir.Op) opcode {
	return [...]opcode{ir.Add: opAdd, ir.Sub: opSub, ir.Mul: opImul, ir.And: opAnd, ir.Or: opOr, ir.Xor: opXor}[op]
}

func (e *emitter) binary(v *ir.Value, result reg, x, y place) {
	wide := v.Type.IsWide()
	if v.Op.Commutes() && y.Reg == result {
		x, y = y, x
	}
	op := scalarOpcode(v.Op)
	n, isImmediate := immediate(y)
	switch {
	case op == opAdd && x.Reg != none && x.Reg != result && isImmediate:
		e.op(opLea, wide, result, at(x.Reg, int(n)))
	case op == opAdd && x.Reg != none && x.Reg != result && y.Reg != none:
		e.op(opLea, wide, result, indexed(x.Reg, y.Reg, 0, 0))
	case op == opImul && isImmediate:
		e.multiply(wide, result, x, n)
	case op == opAnd && y.Value.Is(math.MaxUint32):
		e.op(opMov, false, result, e.operand(x, rax))
	case isImmediate:
		e.load(result, x)
		e.opImm(op, wide, direct(result), n)
	case y.Reg == result && x.Reg != result:
		e.load(rax, x)
		e.op(op, wide, rax, direct(result))
		e.mov(wide, result, rax)
	default:
		e.load(result, x)
		e.op(op, wide, result, e.operand(y, rcx))
	}
}

// multiply uses one or two quick instructions where it can: a product takes three cycles.
func (e *emitter) multiply(wide bool, result reg, x place, n int64) {
	switch {
	case x.Reg != none && (n == 3 || n == 5 || n == 9):
		e.op(opLea, wide, result, indexed(x.Reg, x.Reg, uint8(bits.TrailingZeros64(uint64(n-1))), 0))
	case x.Reg != none && n > 0 && n&(n+1) == 0:
		e.mov(wide, rax, x.Reg)
		e.load(result, x)
		e.shift(shl, wide, result, int64(bits.Len64(uint64(n))))
		e.op(opSub, wide, result, direct(rax))
	default:
		e.mulImm(wide, result, e.operand(x, rax), int32(n))
	}
}

func (e *emitter) shifted(v *ir.Value, result reg) {
	op := [...]reg{ir.Shl: shl, ir.Shr: sar, ir.Ushr: shr, ir.RotateLeft: rol}[v.Op]
	if count := e.arg(v, 1); count.Value.IsConst() {
		e.load(result, e.arg(v, 0))
		e.shift(op, v.Type.IsWide(), result, count.Value.Aux&63)
	} else {
		e.load(rcx, count)
		e.load(result, e.arg(v, 0))
		e.op(0xd3, v.Type.IsWide(), op, direct(result))
	}
}

// throughRDX does a division or a wide multiplication, which need RDX for a moment.
func (e *emitter) throughRDX(v *ir.Value, result reg) {
	wide, done := v.Type.IsWide(), e.newLabel()
	e.load(rax, e.arg(v, 0))
	e.load(rcx, e.arg(v, 1))
	if v.Op != ir.MulHigh && !v.Args[1].IsWithin(0, math.MaxInt64) {
		// The least integer divided by -1 would trap.
		e.opImm(opCmp, wide, direct(rcx), -1)
		e.jump(equal, e.detour(done, func() {
			if e.unary(neg, wide, direct(rax)); v.Op == ir.Rem {
				e.movImm(rax, 0)
			}
		}))
	}
	e.op(opMovTo, true, rdx, at(context, transferValue))
	if v.Op == ir.MulHigh {
		e.unary(imulWide, true, direct(rcx))
	} else {
		e.signExtendRAX(wide)
		e.unary(div, wide, direct(rcx))
	}
	if v.Op != ir.Div {
		e.mov(wide, rax, rdx)
	}
	e.op(opMov, true, rdx, at(context, transferValue))
	e.bind(done)
	e.mov(wide, result, rax)
}

func vexWidth(t ir.Type) byte {
	if t.IsWide() {
		return on64Bits
	}
	return 0
}
