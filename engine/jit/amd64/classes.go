package amd64

import (
	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// inspect reads what an object's header or its class's record says.
func (e *emitter) inspect(v *ir.Value, result reg) {
	switch v.Op {
	case ir.ClassOf:
		e.classOf(result, e.arg(v, 0).Reg)
	case ir.Length:
		e.op(opMov, false, result, inObject(e.arg(v, 0).Reg, heap.LengthOffset))
	case ir.RecordField:
		e.load(rax, e.arg(v, 0))
		e.shift(shl, false, rax, classloader.RecordShift)
		e.op(opMov, false, result, indexed(heapBase, rax, 0, classloader.RecordsOffset+int(v.Aux)))
	case ir.Answer:
		class, question, done := e.arg(v, 0), e.arg(v, 1), e.newLabel()
		e.load(rax, class)
		e.recall(result, question, e.detour(done, func() {
			e.load(rax, class)
			e.load(rcx, question)
			e.callStub(e.stubs.answer)
			e.mov(false, result, rax)
		}))
		e.bind(done)
	case ir.Self:
		e.op(opMov, false, result, at(context, self))
	case ir.Ready:
		e.op(opMov, true, rax, at(heapBase, recordGate+int(v.Subject.ID)<<classloader.RecordShift))
		e.op(opCmp, true, rax, direct(context))
		e.setTo(rcx, equal)
		e.opImm(opCmp, true, direct(rax), classloader.GateOpen)
		e.setTo(result, equal)
		e.op(opOr, false, result, direct(rcx))
	}
}

// recall makes the first probe of class EAX's table.
func (e *emitter) recall(result reg, question place, missed label) {
	e.shift(shl, false, rax, classloader.RecordShift)
	e.load(rcx, question)
	e.op(opAnd, false, rcx, indexed(heapBase, rax, 0, recordMask))
	e.op(opMov, true, rax, indexed(heapBase, rax, 0, recordTable))
	entry := indexed(rax, rcx, 3, 0)
	if n, isImmediate := immediate(question); isImmediate {
		e.opImm(opCmp, false, entry, n)
	} else {
		e.op(opLea, true, rax, entry)
		entry = at(rax, 0)
		e.op(opCmp, false, e.inRegister(question, rcx), entry)
	}
	e.jump(notEqual, missed)
	e.op(opMov, false, result, entry.plus(4))
}

// questions writes the rest of classloader.Record.Recall, whose first probe is inline.
func (w *stubWriter) questions(s *Stubs, saveAndLeave label) (answer label) {
	// recall sets the carry flag and keeps EAX and ECX if there is no answer.
	recall, found, done := w.here(), w.newLabel(), w.newLabel()
	w.push(rdx, rsi, rdi)
	w.mov(false, rdx, rax)
	w.shift(shl, false, rdx, classloader.RecordShift)
	w.mov(false, rsi, rcx)
	probe := w.here()
	w.mov(false, rdi, rsi)
	w.op(opAnd, false, rdi, indexed(heapBase, rdx, 0, recordMask))
	w.shift(shl, true, rdi, 3)
	w.op(opAdd, true, rdi, indexed(heapBase, rdx, 0, recordTable))
	w.op(opMov, true, rdi, at(rdi, 0))
	w.op(opCmp, false, rdi, direct(rcx))
	w.jump(equal, found)
	w.opImm(opAdd, false, direct(rsi), 1)
	w.op(opTest, true, rdi, direct(rdi))
	w.jump(notEqual, probe)
	w.setCarry()
	w.jump(always, done)
	w.bind(found)
	w.shift(shr, true, rdi, 32)
	w.mov(false, rax, rdi)
	w.clearCarry()
	w.bind(done)
	w.pop(rdi, rsi, rdx)
	answered := w.here()
	w.ret()

	w.begin(&s.answer)
	answer = w.here()
	w.call(recall)
	w.jump(carry^1, answered)
	w.giveReason(compiled.Asked)
	w.jump(always, saveAndLeave)

	w.begin(&s.lookUp)
	w.classOf(rax, argumentRegs()[0])
	w.call(recall)
	w.jump(carry^1, answered)
	w.op(opMovTo, true, rcx, at(context, transferValue))
	w.movImm(rax, 0)
	w.ret()
	return answer
}

func (a *assembler) classOf(to, object reg) {
	a.op(opMov, false, to, header(object))
	a.shift(shr, false, to, heap.ClassShift)
}
