package amd64

import (
	"unsafe"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// Stubs are the shared routines. Those that generated code calls keep every allocatable register.
type Stubs struct {
	compiled.Stubs
	// Dispatch is the entry point of method zero, which stands for a call that lookUp has no answer for.
	Dispatch mem.Addr

	Start mem.Addr
	Size  int
	level vectorLevel

	exit     mem.Addr // leaves with the registers saved
	fault    mem.Addr // see faults.go
	answer   mem.Addr // EAX = class EAX's answer to the type question ECX
	lookUp   mem.Addr // EAX = the method that the first argument selects for question ECX, or zero
	lock     mem.Addr // locks object ECX; sets the zero flag if it could
	copy     mem.Addr // see bulk.go
	copyRefs mem.Addr
	kernels  [ir.KernelCount]mem.Addr
}

// stubWriter assembles the stubs as one piece.
type stubWriter struct {
	assembler
	starts []stubStart
	avx    bool
}

type stubStart struct {
	address *mem.Addr
	offset  int
}

func (w *stubWriter) mark(address *mem.Addr) {
	w.starts = append(w.starts, stubStart{address, len(w.code)})
}

func (w *stubWriter) begin(address *mem.Addr) {
	w.align(16)
	w.mark(address)
}

// NewStubs puts the stubs in a cache. faultMemo leads from a Context to its thread's *compiled.FaultMemo.
func NewStubs(cache *compiled.Cache, allowAVX bool, faultMemo int) (*Stubs, error) {
	s := &Stubs{}
	if allowAVX {
		s.level = processorLevel()
	}
	w := &stubWriter{avx: s.level >= avx2}
	exit, saveAndLeave := w.transitions(s)
	w.fault(s, faultMemo, exit)
	answer := w.questions(s, saveAndLeave)
	w.lock(s)
	w.bulk(s, answer)
	start, err := cache.Reserve(len(w.code), nil)
	if err != nil {
		return nil, err
	}
	cache.Write(start, w.link(start))
	s.Start, s.Size = start, len(w.code)
	for _, stub := range w.starts {
		*stub.address = start.Plus(stub.offset)
	}
	return s, nil
}

func (w *stubWriter) enter() {
	w.op(opMovTo, true, rsp, at(context, transferGoSP))
	w.op(opMov, true, rsp, at(context, transferSP))
}

func (w *stubWriter) leave() {
	w.op(opMovTo, true, rsp, at(context, transferSP))
	w.op(opMov, true, rsp, at(context, transferGoSP))
	w.ret()
}

func (w *stubWriter) giveReason(reason compiled.Reason) {
	w.storeImm(8, at(context, transferReason), int64(reason))
}

// moveSaved stores or loads every register of a compiled.Saved at the top of the stack.
func (w *stubWriter) moveSaved(general, float opcode) {
	for r := rax; r < xmm14; r++ {
		if r >= xmm0 {
			w.op(float|double, false, r, at(rsp, 8*int(r)))
		} else if r != rsp && r < heapBase {
			w.op(general, true, r, at(rsp, 8*int(r)))
		}
	}
}

func (w *stubWriter) moveArgs(op opcode) {
	for i, r := range argumentRegs() {
		w.op(op, true, r, at(context, transferArgs+8*i))
	}
}

// transitions writes the ways between Go and generated code.
func (w *stubWriter) transitions(s *Stubs) (exit, saveAndLeave label) {
	const savedSize = int(unsafe.Sizeof(compiled.Saved{}))
	w.begin(&s.Call)
	w.enter()
	w.moveArgs(opMov)
	w.callAt(at(context, transferValue))
	w.mark(&s.Outermost)
	w.op(opMovTo, true, rax, at(context, transferValue))
	w.op(opSet|opcode(carry), false, 0, direct(rax))
	w.op(opMovzx8, false, rax, direct(rax)) // Returned or Threw
	w.op(opMovTo, true, rax, at(context, transferReason))
	w.leave()

	for _, way := range [...]struct {
		address *mem.Addr
		flag    func()
	}{{&s.Return, w.clearCarry}, {&s.Throw, w.setCarry}} {
		w.begin(way.address)
		w.enter()
		w.op(opMov, true, rax, at(context, transferValue))
		way.flag()
		w.ret()
	}

	w.begin(&s.Interpret)
	w.op(opMovTo, true, rax, at(context, transferValue))
	w.giveReason(compiled.Called)
	called := w.here()
	w.moveArgs(opMovTo)
	w.leave()
	w.begin(&s.Dispatch)
	w.giveReason(compiled.Dispatched)
	w.jump(always, called)

	w.begin(&s.exit)
	exit = w.here()
	w.giveReason(compiled.Exited)
	saveAndLeave = w.here()
	w.bytes(0x9c) // pushfq
	w.opImm(opSub, true, direct(rsp), int64(savedSize-8))
	w.moveSaved(opMovTo, opFStore)
	w.leave()

	w.begin(&s.Resume)
	w.enter()
	w.moveSaved(opMov, opFLoad)
	w.opImm(opAdd, true, direct(rsp), int64(savedSize))
	w.ret()
	return exit, saveAndLeave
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

func header(object reg) operand { return inObject(object, 0) }

func inObject(object reg, offset heap.Offset) operand {
	return indexed(heapBase, object, heap.WordShift, int(offset))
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

// Stop makes each call of a piece of code leave when it returns, in place of testing for an exception.
func (s *Stubs) Stop(cache *compiled.Cache, code *compiled.Code) {
	for i := range code.Sites {
		if site := &code.Sites[i]; site.Request == compiled.Calling {
			var patch assembler
			patch.callStub(s.exit)
			pc := code.Start.Plus(int(site.Return))
			cache.Write(pc, patch.link(pc))
		}
	}
}
