package amd64

import "actorjvm/engine/jit/ir"

// precision is the prefix of the scalar instructions on a type.
func precision(t ir.Type) opcode {
	if t == ir.Double {
		return double
	}
	return single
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
	sign := uint64(1) << 31
	if v.Type == ir.Double {
		sign = 1 << 63
	}
	switch v.Op {
	case ir.Sqrt:
		e.op(opSqrt|width, false, result, direct(result))
	case ir.Round:
		const exact = 8
		e.op(opRoundss+opcode(v.Type-ir.Float), false, result, direct(result))
		e.bytes(exact | byte(v.Aux))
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

// remainder uses the x87's FPREM or FPREM1, which are exact, and repeats that until it is complete.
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
	e.bytes(0xd9, [...]byte{0xf8, ir.NearestQuotient: 0xf5}[v.Aux], 0xdf, 0xe0) // fprem; fnstsw ax
	e.testImm(false, direct(rax), incomplete)
	e.jump(notEqual, again)
	e.op(access, false, storeAndPop, word)
	e.bytes(0xdd, 0xd8) // fstp st0
	e.op(opFLoad|precision(v.Type), false, result, word)
}
