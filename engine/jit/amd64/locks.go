package amd64

import (
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
	"actorjvm/threads"
)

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

// lock handles a lock that was not free: one that this thread holds, or one that will be free in a moment.
func (w *stubWriter) lock(s *Stubs) {
	w.begin(&s.lock)
	push, done, failed, recursive := w.newLabel(), w.newLabel(), w.newLabel(), w.newLabel()
	w.push(rdx, rsi)
	w.op(opMov, true, rdx, at(context, lockTop))
	w.op(opCmp, true, rdx, at(context, lockEnd))
	w.jump(equal, failed)
	scan := w.here()
	w.op(opMov, false, rax, at(rdx, 0))
	w.opImm(opSub, true, direct(rdx), 8)
	w.op(opCmp, false, rax, direct(rcx))
	w.jump(equal, recursive)
	w.op(opTest, false, rax, direct(rax))
	w.jump(notEqual, scan)

	w.op(opMov, false, rsi, at(context, backOffFirst))
	spin, held := w.here(), w.newLabel()
	w.op(opMov, false, rax, header(rcx))
	w.testImm(false, direct(rax), int64(heap.Locked))
	w.jump(notEqual, held)
	w.op(opLea, false, rdx, at(rax, int(heap.Locked)))
	w.op(opLockCmpxchg, false, rdx, header(rcx))
	w.jump(equal, push)
	w.bind(held)
	w.op(opMov, false, rdx, direct(rsi))
	backOff := w.here()
	w.pause()
	w.opImm(opSub, false, direct(rdx), 1)
	w.jump(notEqual, backOff)
	w.op(opAdd, false, rsi, direct(rsi))
	w.op(opCmp, false, rsi, at(context, backOffEnd))
	w.jump(notEqual, spin)
	w.bind(failed)
	w.op(opTest, false, rcx, direct(rcx))
	w.jump(always, done)

	w.bind(recursive)
	w.movImm(rax, uint64(threads.Recursive))
	w.op(opOr, true, rcx, direct(rax))
	w.bind(push)
	w.pushLock(rcx, rax)
	w.op(opXor, false, rax, direct(rax))
	w.bind(done)
	w.pop(rsi, rdx)
	w.ret()
}

func (a *assembler) pushLock(entry, scratch reg) {
	a.op(opMov, true, scratch, at(context, lockTop))
	a.opImm(opAdd, true, direct(scratch), 8)
	a.op(opMovTo, true, scratch, at(context, lockTop))
	a.op(opMovTo, true, entry, at(scratch, 0))
}
