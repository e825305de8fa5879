package amd64

import (
	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/regalloc"
)

// passArguments leaves the method id of a dispatch that has one in the Context.
func (e *emitter) passArguments(v *ir.Value) {
	count, registers := len(v.Args), argumentRegs()
	if v.Dispatch == ir.ByID || v.Dispatch == ir.ByReceiverAndID {
		count--
		e.put(at(context, transferValue), e.arg(v, count))
	}
	if count > len(registers) {
		e.op(opMov, true, rcx, at(context, moreArgs))
	}
	var moves []regalloc.Move
	for i := range count {
		if i < len(registers) {
			moves = append(moves, regalloc.Move{To: place{Reg: registers[i]}, From: e.arg(v, i)})
		} else {
			e.put(at(rcx, 8*(i-len(registers))), e.arg(v, i))
		}
	}
	e.moveAll(moves)
}

// invoke calls through the table of entry points, with the method's id in EAX for the interpreter's sake.
func (e *emitter) invoke(v *ir.Value, result reg) {
	e.passArguments(v)
	entry := indexed(heapBase, rax, 3, compiled.EntriesOffset)
	switch v.Dispatch {
	case ir.Direct:
		e.movImm(rax, uint64(v.Aux))
		entry = at(heapBase, compiled.EntriesOffset+8*int(v.Aux))
	case ir.ByID:
		e.op(opMov, false, rax, at(context, transferValue))
	case ir.ByReceiverAndID:
		e.op(opMov, false, rcx, at(context, transferValue))
		e.callStub(e.stubs.lookUp)
	case ir.ByReceiver:
		question := place{Value: e.f.Int(int64(classloader.CallQuestion(classloader.MethodID(v.Aux)))), Reg: none}
		found := e.newLabel()
		e.classOf(rax, argumentRegs()[0])
		e.recall(rax, question, e.detour(found, func() {
			e.load(rcx, question)
			e.callStub(e.stubs.lookUp)
		}))
		e.bind(found)
	}
	e.callAt(entry)
	site := e.describe(v, compiled.Calling)
	site.Blame = 0

	// Stubs.Stop writes a call over this jump, so it takes 32 bits: its target is not bound yet.
	switch v.Landing {
	case ir.Lands:
		e.jump(carry, e.aside(func() { e.jump(always, e.labelOf(v.Block.Succs[1])) }))
	case ir.Deoptimizes:
		calling := *site
		e.jump(carry, e.aside(func() {
			e.callStub(e.stubs.exit)
			calling.Return, calling.Request, calling.Blame = uint32(len(e.assembler.code)), compiled.Finish, v.Blame
			e.code.Sites = append(e.code.Sites, calling)
		}))
	case ir.Unwinds:
		if e.unwinding == 0 {
			e.unwinding = e.aside(func() { e.epilogue(true) })
		}
		e.jump(carry, e.unwinding)
	}
	if result != none {
		e.transfer(direct(result), direct(rax))
	}
}

// clock calls clock_gettime, which keeps RBX and the two fixed registers as any C function does.
func (e *emitter) clock(v *ir.Value, result reg) {
	const timespecSize, alignment = 16, 16
	e.load(rdi, e.arg(v, 0))
	e.mov(true, rbx, rsp)
	e.opImm(opSub, true, direct(rsp), timespecSize)
	e.opImm(opAnd, true, direct(rsp), -alignment)
	e.mov(true, rsi, rsp)
	e.movImm(rax, uint64(v.Aux))
	e.callAt(direct(rax))
	e.mulImm(true, rax, at(rsp, 0), 1e9)
	e.op(opAdd, true, rax, at(rsp, 8))
	if e.mov(true, rsp, rbx); result != none {
		e.mov(true, result, rax)
	}
}
