package amd64

import (
	"math"
	"math/bits"

	"actorjvm/engine/jit/ir"
)

// precision is the prefix of the scalar instructions on a type.
func precision(t ir.Type) opcode {
	if t == ir.Double {
		return double
	}
	return single
}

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
		e.vexWith(vexWidth(v.Type), [...]opcode{opPext, opPdep}[op-ir.CompressBits], result, e.inRegister(x, rax), e.operand(e.arg(v, 1), rcx))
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

func (e *emitter) floating(v *ir.Value, result reg, x place) {
	width := precision(v.Type)
	switch v.Op {
	case ir.Rem:
		e.remainder(v, result)
		return
	case ir.FusedMultiplyAdd:
		const vfmadd231 = packed | 0x0f38b9
		e.load(xmm15, e.arg(v, 2))
		e.vexWith(vexWidth(v.Type), vfmadd231, xmm15, e.inRegister(x, xmm14), e.operand(e.arg(v, 1), none))
		e.transfer(direct(result), direct(xmm15))
		return
	}
	if v.Op <= ir.Div {
		op, y := [...]opcode{opFAdd, opFSub, opFMul, opFDiv}[v.Op-ir.Add]|width, e.arg(v, 1)
		if y.Reg == result && v.Op.Commutes() {
			x, y = y, x
		} else if y.Reg == result {
			e.load(xmm15, y)
			y.Reg = xmm15
		}
		e.load(result, x)
		e.op(op, false, result, e.operand(y, none))
		return
	}
	// Working in place leaves no false dependency on the result's old value.
	e.load(result, x)
	sign := uint64(1) << 31
	if v.Type == ir.Double {
		sign = 1 << 63
	}
	switch v.Op {
	case ir.Sqrt:
		e.op(opSqrt|width, false, result, direct(result))
	case ir.Round:
		const exact = 8
		e.op(opRoundsd, false, result, direct(result))
		e.bytes(exact | byte(v.Aux))
	case ir.Neg:
		e.transfer(direct(xmm15), e.pooled(sign))
		e.op(opXorps, false, result, direct(xmm15))
	case ir.Abs:
		e.transfer(direct(xmm15), e.pooled(sign-1))
		e.op(opAndps, false, result, direct(xmm15))
	}
}

// remainder uses the x87's FPREM, which is exact, and repeats it until it is complete.
func (e *emitter) remainder(v *ir.Value, result reg) {
	const load, storeAndPop, incomplete = 0, 3, 1 << 10
	access, word := opcode(0xd9), at(context, transferValue)
	if v.Type == ir.Double {
		access = 0xdd
	}
	for _, i := range [...]int{1, 0} {
		e.put(word, e.arg(v, i))
		e.op(access, false, load, word)
	}
	again := e.here()
	e.bytes(0xd9, 0xf8, 0xdf, 0xe0) // fprem; fnstsw ax
	e.testImm(false, direct(rax), incomplete)
	e.jump(notEqual, again)
	e.op(access, false, storeAndPop, word)
	e.bytes(0xdd, 0xd8) // fstp st0
	e.op(opFLoad|precision(v.Type), false, result, word)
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
		e.load(result, x)
		e.op(opFResize|precision(from), false, result, direct(result))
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

func vexWidth(t ir.Type) byte {
	if t.IsWide() {
		return on64Bits
	}
	return 0
}
