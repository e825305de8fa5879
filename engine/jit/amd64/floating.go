package amd64

import "actorjvm/engine/jit/ir"

// precision is the prefix of the scalar instructions on a type.
func precision(t ir.Type) opcode {
	if t == ir.Double {
		return double
	}
	return single
}

func signBit(t ir.Type) uint64 {
	if t == ir.Double {
		return 1 << 63
	}
	return 1 << 31
}

func (e *emitter) round(t ir.Type, r reg, direction byte) {
	const exact = 8
	e.op(opRoundss+opcode(t-ir.Float), false, r, direct(r))
	e.bytes(exact | direction)
}

func floatOpcode(op ir.Op) opcode {
	return [...]opcode{ir.Add: opFAdd, ir.Sub: opFSub, ir.Mul: opFMul, ir.Div: opFDiv, ir.Min: opFMin, ir.Max: opFMax}[op]
}

func (e *emitter) floating(v *ir.Value, result reg, x place) {
	width := precision(v.Type)
	switch v.Op {
	case ir.Rem:
		e.remainder(v, result)
		return
	case ir.Min, ir.Max:
		e.extreme(v, result)
		return
	case ir.FusedMultiplyAdd:
		const vfmadd231 = packed | 0x0f38b9
		e.load(xmm15, e.arg(v, 2))
		e.vex(vexWidth(v.Type), vfmadd231, xmm15, e.inRegister(x, xmm14), e.operand(e.arg(v, 1), none))
		e.transfer(direct(result), direct(xmm15))
		return
	}
	if v.Op <= ir.Div {
		op, y := floatOpcode(v.Op)|width, e.arg(v, 1)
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
	switch sign := signBit(v.Type); v.Op {
	case ir.Sqrt:
		e.op(opSqrt|width, false, result, direct(result))
	case ir.Round:
		e.round(v.Type, result, byte(v.Aux))
	case ir.Neg:
		e.transfer(direct(xmm15), e.pooled(sign))
		e.op(opXorps, false, result, direct(xmm15))
	case ir.Abs:
		e.transfer(direct(xmm15), e.pooled(sign-1))
		e.op(opAndps, false, result, direct(xmm15))
	}
}

// extreme leaves the processor's minimum or maximum only what is neither equal nor a NaN.
func (e *emitter) extreme(v *ir.Value, result reg) {
	y, done := e.arg(v, 1), e.newLabel()
	e.load(xmm15, e.arg(v, 0))
	e.op(comparing(v.Type), false, xmm15, e.operand(y, none))
	e.jump(equal, e.detour(done, func() {
		e.load(xmm14, y)
		e.jump(parity, e.detour(done, func() {
			e.op(comparing(v.Type), false, xmm15, direct(xmm15))
			e.jump(parity, done)
			e.transfer(direct(xmm15), direct(xmm14))
		}))
		e.op([...]opcode{opPor, opPand}[v.Op-ir.Min], false, xmm15, direct(xmm14))
	}))
	e.op(floatOpcode(v.Op)|precision(v.Type), false, xmm15, e.operand(y, none))
	e.bind(done)
	e.transfer(direct(result), direct(xmm15))
}

// remainder tries the rounded quotient. If what that leaves lies between zero and the divisor, a fused step has found it exactly.
func (e *emitter) remainder(v *ir.Value, result reg) {
	const towardsZero, vfnmadd231 = 3, packed | 0x0f38bd
	x, y, sign := e.arg(v, 0), e.arg(v, 1), signBit(v.Type)
	if v.Aux == ir.NearestQuotient || !Supports(ir.FusedMultiplyAdd) {
		e.remainderInSteps(v, result, x, y)
		return
	}
	done := e.newLabel()
	inSteps := e.detour(done, func() { e.remainderInSteps(v, result, x, y) })
	e.load(xmm14, x)
	e.transfer(direct(xmm15), e.pooled(sign-1))
	e.op(opAndps, false, xmm14, direct(xmm15))
	e.transfer(direct(xmm15), direct(xmm14))
	e.op(opFDiv|precision(v.Type), false, xmm15, e.operand(y, none))
	e.round(v.Type, xmm15, towardsZero)
	e.vex(vexWidth(v.Type), vfnmadd231, xmm14, xmm15, e.operand(y, none))
	e.load(xmm15, y)
	e.op(comparing(v.Type), false, xmm15, direct(xmm14))
	e.jump(belowEq, inSteps) // or a NaN
	e.op(comparing(v.Type), false, xmm14, e.pooled(0))
	e.jump(below, inSteps)
	e.load(xmm15, x)
	e.transfer(direct(result), e.pooled(sign))
	e.op(opAndps, false, result, direct(xmm15))
	e.op(opXorps, false, result, direct(xmm14))
	e.bind(done)
}

// remainderInSteps uses the x87's FPREM or FPREM1, which are exact, and repeats that until it is complete.
func (e *emitter) remainderInSteps(v *ir.Value, result reg, x, y place) {
	const load, storeAndPop, incomplete = 0, 3, 1 << 10
	access, word := opcode(0xd9), at(context, transferValue)
	if v.Type == ir.Double {
		access = 0xdd
	}
	for _, p := range [...]place{y, x} {
		e.put(word, p)
		e.op(access, false, load, word)
	}
	again := e.here()
	e.bytes(0xd9, [...]byte{0xf8, ir.NearestQuotient: 0xf5}[v.Aux], 0xdf, 0xe0) // fprem; fnstsw ax
	e.testImm(false, direct(rax), incomplete)
	e.jump(notEqual, again)
	e.op(access, false, storeAndPop, word)
	e.bytes(0xdd, 0xd8) // fstp st0
	e.op(opFLoad|precision(v.Type), false, result, word)
}
