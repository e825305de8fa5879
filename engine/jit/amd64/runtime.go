package amd64

import (
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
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
