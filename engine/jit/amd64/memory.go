package amd64

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// address is the location of an access. It may use RCX.
func (e *emitter) address(v *ir.Value) operand {
	object, index, offset := e.arg(v, 0), e.arg(v, 1), int(v.Aux)
	if index.Value.Is(0) {
		index.Reg = none
	}
	switch pinned := object.Value; {
	case v.Absolute && pinned.Is(0):
		return at(e.inRegister(index, rcx), offset)
	case pinned.IsConst():
		return indexed(heapBase, index.Reg, v.Scale, offset+int(pinned.Aux)<<heap.WordShift)
	case index.Reg == none && !v.Absolute:
		return inObject(object.Reg, heap.Offset(offset))
	}
	e.op(opLea, true, rcx, header(object.Reg))
	if v.Absolute {
		e.op(opTest, false, object.Reg, direct(object.Reg))
		e.op(opCmov|opcode(equal), true, rcx, direct(object.Reg))
	}
	return indexed(rcx, index.Reg, v.Scale, offset)
}

func (e *emitter) memory(v *ir.Value, result reg) {
	wide := v.Kind == 'J' || v.Kind == 'D'
	switch v.Op {
	case ir.Load:
		if v.Type.IsFloat() {
			e.op(opFLoad|precision(v.Type), false, result, e.address(v))
		} else {
			e.op(extending(v.Kind), wide, result, e.address(v))
		}
	case ir.Store:
		location := e.address(v)
		e.store(v, location, e.arg(v, 2))
		e.remember(v, location)
	case ir.CompareAndSwap, ir.CompareExchange:
		location := e.address(v)
		e.load(rax, e.arg(v, 2))
		e.op(opLockCmpxchg, wide, e.arg(v, 3).Reg, location)
		if v.Op == ir.CompareAndSwap {
			e.setTo(rax, equal)
		}
		e.remember(v, location)
		e.mov(v.Type.IsWide(), result, rax)
	case ir.FetchAdd, ir.Exchange:
		location := e.address(v)
		e.load(rax, e.arg(v, 2))
		e.op([...]opcode{opLockXadd, opXchg}[v.Op-ir.FetchAdd], wide, rax, location)
		e.remember(v, location)
		e.mov(wide, result, rax)
	case ir.Copy, ir.Kernel:
		e.bulk(v, result)
	case ir.VectorLoop:
		e.vectorLoop(v, result)
	case ir.Outcome:
		e.op(opMov, v.Type.IsWide(), result, outcome(int(v.Aux)))
	case ir.Count:
		e.movImm(rax, uint64(v.Aux))
		e.opImm(opAdd, false, at(rax, 0), 1)
		if result != none {
			e.op(opMov, false, result, at(rax, 0))
		}
	case ir.NoteReceiver:
		e.noteReceiver(v, result)
	case ir.Fence:
		if v.Mode == jmm.Volatile {
			e.fullFence()
		}
	case ir.Clock:
		e.clock(v, result)
	case ir.Pause:
		e.pause()
	}
}

// fullFence is a locked no-op below the stack, which is quicker than MFENCE.
func (e *emitter) fullFence() {
	e.bytes(0xf0)
	e.opImm(opAdd, false, at(rsp, -64), 0)
}

func (e *emitter) store(v *ir.Value, location operand, value place) {
	size := 1 << classloader.ShiftOf(v.Kind)
	switch constant := value.Value; {
	case v.Mode == jmm.Volatile && size >= 4:
		e.load(rax, value)
		e.op(opXchg, size == 8, rax, location)
		return
	case constant.IsConst() && (size < 8 || fits32(constant.Aux)):
		e.storeImm(size, location, constant.Aux)
	case value.Reg >= xmm0:
		e.op(opFStore|precision(value.Value.Type), false, value.Reg, location)
	default:
		e.op([...]opcode{1: opMovTo8, 2: opMovTo16, 4: opMovTo, 8: opMovTo}[size], size == 8, e.inRegister(value, rax), location)
	}
	if v.Mode == jmm.Volatile {
		e.fullFence()
	}
}

func header(object reg) operand { return inObject(object, 0) }

func inObject(object reg, offset heap.Offset) operand {
	return indexed(heapBase, object, heap.WordShift, int(offset))
}
