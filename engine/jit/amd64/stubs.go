package amd64

import (
	"unsafe"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap/mem"
)

// Stubs are the shared routines. Those that generated code calls keep every allocatable register.
type Stubs struct {
	compiled.Stubs
	// Dispatch is the entry point of method zero, which stands for a call that lookUp has no answer for.
	Dispatch mem.Addr

	Start mem.Addr
	Size  int
	level VectorLevel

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
func NewStubs(cache *compiled.Cache, level VectorLevel, faultMemo int) (*Stubs, error) {
	s, w := &Stubs{level: level}, &stubWriter{avx: level >= avx2}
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
