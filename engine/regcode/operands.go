package regcode

import "slices"

// operand is a slot of the operand stack at translation time. Nothing is copied for as long as the
// slot can just name a register or a constant. The second slot of a long or a double has no kind.
type operand struct {
	kind     byte
	constant bool
	reg      Reg
	bits     uint64
}

func (o operand) isIn(r Reg) bool { return o.kind != 0 && !o.constant && o.reg == r }

func isWide(kind byte) bool { return kind == 'J' || kind == 'D' }

// home is where a stack slot lives between blocks.
func (t *translator) home(slot int) Reg {
	t.Regs = max(t.Regs, t.Locals+slot+1)
	return Reg(t.Locals + slot)
}

func (t *translator) inUse(r Reg) bool {
	return slices.ContainsFunc(t.stack, func(o operand) bool { return o.isIn(r) })
}

// freeReg is an unused register, from a slot's home upwards.
func (t *translator) freeReg(slot int) Reg {
	for t.inUse(t.home(slot)) && t.Regs <= unnumbered {
		slot++
	}
	return t.home(slot)
}

func (t *translator) push(o operand) {
	if t.stack = append(t.stack, o); isWide(o.kind) {
		t.stack = append(t.stack, operand{})
	}
}

func (t *translator) pushConstant(kind byte, bits uint64) {
	t.push(operand{kind: kind, constant: true, bits: bits})
}

// top is the slot of the value that lies under so many others.
func (t *translator) top(under int) int {
	slot := len(t.stack)
	for ; under >= 0; under-- {
		if slot--; t.stack[slot].kind == 0 {
			slot--
		}
	}
	return slot
}

func (t *translator) pop() operand {
	slot := t.top(0)
	o := t.stack[slot]
	t.stack = t.stack[:slot]
	return o
}

// popInto pops as many values as regs is long, the deepest first, loading constants into registers.
func (t *translator) popInto(regs []Reg) {
	if len(regs) == 0 {
		return
	}
	first, next := t.top(len(regs)-1), 0
	for slot := first; slot < len(t.stack); slot++ {
		if t.stack[slot].constant {
			t.relocate(slot, t.freeReg(slot))
		}
		if t.stack[slot].kind != 0 {
			regs[next] = t.stack[slot].reg
			next++
		}
	}
	t.stack = t.stack[:first]
}

func (t *translator) pop1() Reg {
	var regs [1]Reg
	t.popInto(regs[:])
	return regs[0]
}

func (t *translator) pop2() (Reg, Reg) {
	var regs [2]Reg
	t.popInto(regs[:])
	return regs[0], regs[1]
}

func (t *translator) copyTo(to Reg, o operand) {
	in := Instr{Base: Move, A: to, B: o.reg}
	if o.constant {
		in.Base, in.B = Const, 0
		in.SetBits(o.bits)
	}
	if !o.isIn(to) {
		t.emit(in, o.kind)
	}
}

func (t *translator) relocate(slot int, to Reg) {
	t.copyTo(to, t.stack[slot])
	t.stack[slot] = operand{kind: t.stack[slot].kind, reg: to}
}

// produce emits an instruction and pushes its result, if it has one.
func (t *translator) produce(in Instr, kind byte) *Note {
	if kind = StackKind(kind); kind != 0 {
		in.A = t.freeReg(len(t.stack))
		t.push(operand{kind: kind, reg: in.A})
	}
	return t.emit(in, kind)
}

// detach copies the stack's values out of a register that is about to change.
func (t *translator) detach(r Reg) {
	for slot, o := range t.stack {
		if o.isIn(r) {
			t.relocate(slot, t.freeReg(slot))
		}
	}
}

// store pops into a local. If the value has just been computed, it is computed there instead.
func (t *translator) store(local Reg) {
	last := len(t.Code) - 1
	value := t.pop()
	if last >= t.blockStart && t.Notes[last].Result != 0 && value.isIn(t.Code[last].A) &&
		int(value.reg) >= t.Locals && !t.inUse(value.reg) && !t.inUse(local) {
		t.Code[last].A = local
		return
	}
	t.push(value)
	t.detach(local)
	t.copyTo(local, t.pop())
}

// settleUnder moves every value of the stack to its home, except for the top count, which a branch
// is about to read: those only get out of the way.
func (t *translator) settleUnder(count int) {
	kept := len(t.stack)
	if count > 0 {
		kept = t.top(count - 1)
	}
	for slot, o := range t.stack {
		if at := int(o.reg) - t.Locals; o.kind != 0 && !o.constant && at >= 0 && at < kept && at != slot &&
			!t.stack[at].isIn(o.reg) {
			t.relocate(slot, t.freeReg(len(t.stack)))
		}
	}
	for slot := range kept {
		if t.stack[slot].kind != 0 {
			t.relocate(slot, t.home(slot))
		}
	}
}

func (t *translator) settle() { t.settleUnder(0) }

func (t *translator) shuffle(taken int, left string) {
	var old [4]operand
	base := len(t.stack) - taken
	copy(old[:], t.stack[base:])
	t.stack = t.stack[:base]
	for i := range len(left) {
		t.stack = append(t.stack, old[left[i]-'0'])
	}
}
