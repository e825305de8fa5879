package amd64

import (
	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/regalloc"
	"actorjvm/heap"
)

// runtime emits the operations that may leave generated code.
func (e *emitter) runtime(v *ir.Value, result reg) {
	switch v.Op {
	case ir.New, ir.NewArray:
		e.allocate(v, result)
	case ir.Lock:
		e.lock(v, e.arg(v, 0).Reg)
	case ir.Unlock:
		e.unlock(v, e.arg(v, 0).Reg)
	case ir.Notify:
		object := e.arg(v, 0).Reg
		e.op(opMov, true, rcx, at(context, lockTop))
		e.op(opMov, false, rcx, at(rcx, 0))
		e.op(opXor, false, rcx, direct(object))
		e.op(opMov, false, rax, header(object))
		e.opImm(opAnd, false, direct(rax), int64(heap.HasWaiters))
		e.op(opOr, false, rax, direct(rcx))
		e.setTo(result, equal)
	case ir.Poll:
		done := e.newLabel()
		e.op(opCmp, true, rsp, at(context, tripwire))
		e.jump(belowEq, e.detour(done, func() { e.leave(v, compiled.Poll) }))
		e.bind(done)
	case ir.Hot:
		e.leave(v, compiled.Hot)
	case ir.Guard:
		e.jumpIf(v, v.Cond.Negated(v.Args[0].Type), e.aside(func() { e.leave(v, compiled.Retry) }))
	case ir.Execute:
		e.ask(v, compiled.Execute, result)
	case ir.Fault:
		e.put(faultDetail(0), e.arg(v, 0))
		e.put(faultDetail(1), e.arg(v, 1))
		e.callStub(e.stubs.fault)
		e.describe(v, compiled.Fault)
		e.transfer(direct(result), direct(rax))
	case ir.Call:
		e.invoke(v, result)
	}
}

// ask leaves with a request, and takes its result when it comes back.
func (e *emitter) ask(v *ir.Value, request compiled.Request, result reg) {
	if e.leave(v, request); result != none {
		e.transfer(direct(result), direct(rax))
	}
}

func (e *emitter) allocate(v *ir.Value, result reg) {
	class, done := v.Subject, e.newLabel()
	slow := e.detour(done, func() { e.ask(v, compiled.Allocate, result) })
	e.op(opMov, false, result, at(context, tlabTop))
	if v.Op == ir.New {
		e.op(opLea, true, rax, at(result, int(class.Layout.Size)))
	} else {
		// The length is not negative, and the sum has 64 bits, so nothing wraps.
		shift := class.Layout.ElementShift
		e.load(rcx, e.arg(v, 0))
		if length := v.Args[0]; length.IsConst() && length.IsWithin(0, 1<<20) {
			e.op(opLea, true, rax, at(result, int(heap.ArrayWords(int32(length.Aux), shift))))
		} else {
			e.op(opLea, true, rax, at(rcx, int(heap.ArrayBase+heap.WordSize-1)>>shift))
			e.shift(shr, true, rax, int64(heap.WordShift-shift))
			e.op(opAdd, true, rax, direct(result))
			e.opImm(opCmp, false, direct(rcx), 1<<20)
			e.jump(above, slow)
		}
	}
	e.op(opCmp, false, rax, at(context, tlabEnd))
	e.jump(above, slow)
	e.op(opMovTo, false, rax, at(context, tlabTop))
	e.storeImm(4, header(result), int64(class.ID.Status()))
	if v.Op == ir.NewArray {
		e.op(opMovTo, false, rcx, inObject(result, heap.LengthOffset))
	}
	e.bind(done)
}

func (e *emitter) lock(v *ir.Value, object reg) {
	done := e.newLabel()
	slow := e.detour(done, func() {
		e.mov(false, rcx, object)
		e.callStub(e.stubs.lock)
		e.jump(equal, done)
		e.leave(v, compiled.Execute)
	})
	e.op(opMov, true, rcx, at(context, lockTop))
	e.op(opCmp, true, rcx, at(context, lockEnd))
	e.jump(equal, slow)
	e.op(opMov, false, rax, header(object))
	e.testImm(false, direct(rax), int64(heap.Locked))
	e.jump(notEqual, slow)
	e.op(opLea, false, rcx, at(rax, int(heap.Locked)))
	e.op(opLockCmpxchg, false, rcx, header(object))
	e.jump(notEqual, slow)
	e.pushLock(object, rcx)
	e.bind(done)
}

func (e *emitter) unlock(v *ir.Value, object reg) {
	pop, done := e.newLabel(), e.newLabel()
	slow := e.detour(done, func() { e.leave(v, compiled.Execute) })
	e.op(opMov, true, rcx, at(context, lockTop))
	e.op(opCmp, true, object, at(rcx, 0))
	// If only the upper half differs, the entry is a recursive one.
	e.jump(notEqual, e.detour(pop, func() {
		e.op(opCmp, false, object, at(rcx, 0))
		e.jump(notEqual, slow)
	}))
	e.op(opMov, false, rax, header(object))
	e.opImm(opAnd, false, direct(rax), ^int64(heap.Contended))
	e.op(opLea, false, rcx, at(rax, -int(heap.Locked)))
	e.op(opLockCmpxchg, false, rcx, header(object))
	e.jump(notEqual, slow)
	e.bind(pop)
	e.opImm(opSub, true, at(context, lockTop), 8)
	e.bind(done)
}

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
