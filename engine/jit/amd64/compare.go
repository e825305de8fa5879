package amd64

import "actorjvm/engine/jit/ir"

func comparing(t ir.Type) opcode {
	if t == ir.Double {
		return opUcomisd
	}
	return opUcomiss
}

// setFlags compares v's first two arguments, which are no floats, and returns the code for cond.
func (e *emitter) setFlags(v *ir.Value, cond ir.Cond) condition {
	x, y := e.arg(v, 0), e.arg(v, 1)
	wide := x.Value.Type.IsWide()
	n, isImmediate := immediate(y)
	switch {
	case cond >= ir.NoBits && isImmediate:
		e.testImm(wide, e.operand(x, rax), n)
	case cond >= ir.NoBits:
		e.op(opTest, wide, e.inRegister(x, rax), e.operand(y, rcx))
	case isImmediate && n == 0 && x.Reg != none:
		e.op(opTest, wide, x.Reg, direct(x.Reg))
	case isImmediate:
		e.opImm(opCmp, wide, e.operand(x, rax), n)
	default:
		e.op(opCmp, wide, e.inRegister(x, rax), e.operand(y, rcx))
	}
	return [...]condition{equal, notEqual, less, greaterEq, greater, lessEq, below, aboveEq, above, belowEq, equal, notEqual}[cond]
}

// jumpIf jumps if cond holds of v's first two arguments.
func (e *emitter) jumpIf(v *ir.Value, cond ir.Cond, target label) {
	t := v.Args[0].Type
	if !t.IsFloat() {
		e.jump(e.setFlags(v, cond), target)
		return
	}
	// A NaN sets the zero, parity and carry flags, and so reads as both equal and below.
	x, y := e.arg(v, 0), e.arg(v, 1)
	unordered := cond&ir.OrUnordered != 0
	if smaller := cond.Ordered() == ir.Lt || cond.Ordered() == ir.Le; cond.Ordered() > ir.Ne && smaller != unordered {
		x, y, cond = y, x, cond.Swapped()
	}
	e.op(comparing(t), false, e.inRegister(x, xmm15), e.operand(y, none))
	skip := e.newLabel()
	switch cond {
	case ir.Eq:
		e.jump(parity, skip)
	case ir.Ne | ir.OrUnordered:
		e.jump(parity, target)
	}
	e.jump([...]condition{equal, notEqual, below, aboveEq, above, belowEq}[cond.Ordered()], target)
	e.bind(skip)
}

func (e *emitter) compare(v *ir.Value, result reg) {
	greaterThan, lessThan := greater, less
	x, y := e.arg(v, 0), e.arg(v, 1)
	if t := x.Value.Type; !t.IsFloat() {
		e.setFlags(v, ir.Eq)
	} else if greaterThan, lessThan = above, below; v.Aux < 0 {
		e.op(comparing(t), false, e.inRegister(x, xmm15), e.operand(y, none))
	} else {
		greaterThan, lessThan = below, above
		e.op(comparing(t), false, e.inRegister(y, xmm15), e.operand(x, none))
	}
	e.setTo(rcx, lessThan)
	e.setTo(result, greaterThan)
	e.op(opSub, false, result, direct(rcx))
}

// setTo makes a register 1 or 0.
func (a *assembler) setTo(r reg, when condition) {
	a.op(opSet|opcode(when), false, 0, direct(r))
	a.op(opMovzx8, false, r, direct(r))
}

func (e *emitter) choose(v *ir.Value, result reg) {
	yes, no := e.arg(v, 2), e.arg(v, 3)
	if v.Args[0].Type.IsFloat() {
		done := e.newLabel()
		e.jumpIf(v, v.Cond, e.detour(done, func() { e.load(result, yes) }))
		e.load(result, no)
		e.bind(done)
		return
	}
	when := e.setFlags(v, v.Cond)
	if yes.Reg == result || yes.Value.Is(0) {
		when, yes, no = when^1, no, yes
	}
	if yes.Value.Is(1) && no.Value.Is(0) {
		e.setTo(result, when)
		return
	}
	if yes.Reg == result {
		e.mov(true, rax, result)
		yes.Reg = rax
	}
	e.load(result, no)
	e.op(opCmov|opcode(when), v.Type.IsWide(), result, e.operand(yes, rax))
}
