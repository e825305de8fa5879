package regcode

import (
	"math"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// instruction translates one bytecode instruction.
func (t *translator) instruction(in *bytecode.Instruction) {
	op := in.Op
	_, pushes, _ := op.Signature()
	var result byte
	if pushes != "" {
		result = pushes[0]
	}
	switch {
	case op == bytecode.Nop:
	case op <= bytecode.Sipush:
		t.pushConstant(result, bitsOf(result, in.Value))
	case op == bytecode.Ldc:
		t.constant(uint16(in.Index))
	case op <= bytecode.Aload:
		t.push(operand{kind: "IJFDL"[op-bytecode.Iload], reg: t.localReg[in.Index]})
	case op <= bytecode.Saload:
		array, index := t.pop2()
		load := [...]Op{Load32, Load64, Load32, Load64, Load32, LoadByte, LoadChar, LoadShort}[op-bytecode.Iaload]
		t.produce(Instr{Base: load, B: array, C: index}, result)
	case op <= bytecode.Astore:
		if call := t.current.call; op == bytecode.Astore && t.stack[t.top(0)].kind == 'I' {
			call.local = in.Index
		}
		t.store(t.localReg[in.Index])
	case op <= bytecode.Sastore:
		var regs [3]Reg
		t.popInto(regs[:])
		store := [...]Op{Store32, Store64, Store32, Store64, StoreRef, Store8, Store16, Store16}[op-bytecode.Iastore]
		t.emit(Instr{Base: store, A: regs[2], B: regs[0], C: regs[1]}, 0)
	case op <= bytecode.Swap:
		t.shuffle(op.Shuffle())
	case op <= bytecode.Drem:
		step := Op(op-bytecode.Iadd) / 4
		t.binary([...]Op{IAdd, LAdd, FAdd, DAdd}[(op-bytecode.Iadd)%4]+step, result)
	case op <= bytecode.Dneg:
		t.produce(Instr{Base: INeg + Op(op-bytecode.Ineg), B: t.pop1()}, result)
	case op <= bytecode.Lxor:
		t.binary([...]Op{IShl, LShl}[(op-bytecode.Ishl)%2]+Op(op-bytecode.Ishl)/2, result)
	case op == bytecode.Iinc:
		local := t.localReg[in.Index]
		t.detach(local)
		t.emit(Instr{Base: IAddImm, A: local, B: local, Y: in.Value}, 'I')
	case op <= bytecode.I2s:
		t.produce(Instr{Base: I2L + Op(op-bytecode.I2l), B: t.pop1()}, result)
	case op <= bytecode.Dcmpg:
		t.binary(LCmp+Op(op-bytecode.Lcmp), result)
	case op <= bytecode.Return, op >= bytecode.Ifnull:
		t.control(in)
	default:
		t.objectInstruction(in)
	}
}

func bitsOf(kind byte, value int32) uint64 {
	switch kind {
	case 'J':
		return uint64(value)
	case 'F':
		return uint64(math.Float32bits(float32(value)))
	case 'D':
		return math.Float64bits(float64(value))
	case 'L':
		return 0
	}
	return uint64(uint32(value))
}

func (t *translator) constant(index uint16) {
	kind := byte('L')
	switch tag := t.pool.Tag(index); tag {
	case classfile.TagInteger, classfile.TagFloat, classfile.TagLong, classfile.TagDouble:
		t.pushConstant("IFJD"[tag-classfile.TagInteger], t.pool.Bits(index))
		return
	case classfile.TagDynamic:
		_, _, descriptor := t.pool.Dynamic(index)
		kind = descriptor[0]
	}
	t.produce(Instr{Base: LoadConstant}, kind).Index = index
}

// immediate is the top value, if it is a constant that fits in Y.
func (t *translator) immediate() (int32, bool) {
	o := t.stack[t.top(0)]
	return int32(o.bits), o.constant && (o.kind != 'J' || int64(o.bits) == int64(int32(o.bits)))
}

func (t *translator) binary(op Op, result byte) {
	if value, ok := t.immediate(); ok && op <= LXor && (value != 0 || op.traits()&throws == 0) {
		t.pop()
		t.produce(Instr{Base: op + ImmediateStep, B: t.pop1(), Y: value}, result)
		return
	}
	left, right := t.pop2()
	t.produce(Instr{Base: op, B: left, C: right}, result)
}

func (t *translator) control(in *bytecode.Instruction) {
	call := t.current.call
	switch op := in.Op; {
	case op <= bytecode.Ifle:
		t.pushConstant('I', 0)
		t.conditional(Op(op-bytecode.Ifeq), in.Target)
	case op <= bytecode.IfAcmpne:
		t.conditional(Op(op-bytecode.IfIcmpeq)%6, in.Target)
	case op >= bytecode.Ifnull:
		t.pushConstant('L', 0)
		t.conditional(Op(op-bytecode.Ifnull), in.Target)
	case op == bytecode.Goto:
		t.jump(in.Target, call)
	case op == bytecode.Jsr:
		// Control may have left an earlier call of the same subroutine without a ret.
		for c := call; c != nil; c = c.outer {
			if c.entry == in.Target {
				call = c.outer
			}
		}
		t.pushConstant('I', 0)
		t.jump(in.Target, t.subroutine(call, in.Target, t.bci+in.Length))
	case op == bytecode.Ret:
		for call.outer != nil && call.local != in.Index {
			call = call.outer
		}
		t.jump(call.returns, call.outer)
	case op <= bytecode.Lookupswitch:
		t.multiway(in)
	case op == bytecode.Return:
		t.leave(0)
	default:
		t.narrowResult()
		t.leave(t.pop1())
	}
}

func (t *translator) subroutine(outer *subroutineCall, entry, returns int) *subroutineCall {
	for _, c := range t.calls {
		if c.outer == outer && c.returns == returns {
			return c
		}
	}
	c := &subroutineCall{outer: outer, entry: entry, returns: returns, blocks: map[int]*block{}}
	t.calls = append(t.calls, c)
	return c
}

func (t *translator) conditional(condition Op, target int) {
	t.settleUnder(2)
	if value, ok := t.immediate(); ok {
		t.pop()
		t.emit(Instr{Base: IfEqImm + condition, B: t.pop1(), Y: value}, 0)
	} else {
		left, right := t.pop2()
		t.emit(Instr{Base: IfEq + condition, B: left, C: right}, 0)
	}
	t.branch(-1, target, t.current.call)
}

func (t *translator) multiway(in *bytecode.Instruction) {
	t.settleUnder(1)
	cases := &Cases{}
	t.emit(Instr{Base: Switch, B: t.pop1(), Site: &Site{Cases: cases}}, 0)
	for key, target := range bytecode.Cases(t.Source.Bytes, t.bci) {
		t.branch(len(cases.Keys), target, t.current.call)
		cases.Keys = append(cases.Keys, key)
	}
	count := len(cases.Keys)
	t.branch(count, in.Target, t.current.call)
	cases.Dense = count > 0 && int(cases.Keys[count-1])-int(cases.Keys[0]) == count-1
	cases.Jumps, cases.Hits = make([]int32, count+1), make([]uint32, count+1)
}

func (t *translator) objectInstruction(in *bytecode.Instruction) {
	index := uint16(in.Index)
	var made Instr
	var result byte
	switch in.Op {
	case bytecode.Getstatic:
		made, result = Instr{Base: GetStatic}, t.memberType(index)[0]
	case bytecode.Putstatic:
		made = Instr{Base: PutStatic, C: t.pop1()}
	case bytecode.Getfield:
		made, result = Instr{Base: GetField, B: t.pop1()}, t.memberType(index)[0]
	case bytecode.Putfield:
		made.Base = PutField
		made.B, made.C = t.pop2()
	case bytecode.Invokestatic:
		made, result = t.invoke(InvokeStatic, t.memberType(index), 0)
	case bytecode.Invokespecial:
		made, result = t.invoke(InvokeSpecial, t.memberType(index), 1)
	case bytecode.Invokevirtual:
		made, result = t.invoke(InvokeVirtual, t.memberType(index), 1)
	case bytecode.Invokeinterface:
		made, result = t.invoke(InvokeInterface, t.memberType(index), 1)
	case bytecode.Invokedynamic:
		_, _, descriptor := t.pool.Dynamic(index)
		made, result = t.invoke(InvokeDynamic, descriptor, 0)
	case bytecode.New:
		made, result = Instr{Base: New}, 'L'
	case bytecode.Newarray:
		made, result = Instr{Base: NewArray, B: t.pop1(), C: Reg(bytecode.ArrayDescriptor(in.Value)[1])}, 'L'
	case bytecode.Anewarray:
		made, result = Instr{Base: NewArray, B: t.pop1()}, 'L'
	case bytecode.Multianewarray:
		made, result = Instr{Base: NewMultiArray, Site: t.newSite(int(in.Value))}, 'L'
		t.popInto(made.Site.Args)
	case bytecode.Arraylength:
		made, result = Instr{Base: ArrayLength, B: t.pop1()}, 'I'
	case bytecode.Athrow:
		made = Instr{Base: Throw, B: t.pop1()}
	case bytecode.Checkcast:
		if o := t.stack[t.top(0)]; !o.constant {
			t.emit(Instr{Base: CheckCast, B: o.reg}, 0).Index = index
		}
		return
	case bytecode.Instanceof:
		made, result = Instr{Base: InstanceOf, B: t.pop1()}, 'I'
	case bytecode.Monitorenter:
		made = Instr{Base: MonitorEnter, B: t.pop1()}
	case bytecode.Monitorexit:
		made = Instr{Base: MonitorExit, B: t.pop1()}
	}
	t.produce(made, result).Index = index
}

func (t *translator) memberType(index uint16) string {
	_, _, descriptor := t.pool.MemberRef(index)
	return descriptor
}

func (t *translator) invoke(op Op, descriptor string, receivers int) (Instr, byte) {
	params, result := classfile.Shape(descriptor)
	in := Instr{Base: op, Site: t.newSite(receivers + len(params))}
	args := in.Site.Args
	t.popInto(args)
	if len(args) > 0 {
		in.B, in.C = args[0], args[min(1, len(args)-1)]
	}
	return in, result
}
