package amd64

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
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

// remember is the write barrier of an access whose address is still good. It uses RCX.
func (e *emitter) remember(v *ir.Value, location operand) {
	switch {
	case v.Kind != 'L' || v.Unremembered:
		return
	case location.base == heapBase && location.index == none: // in the pinned space
		e.storeImm(1, at(heapBase, heap.CardTableOffset+int(location.disp)>>(heap.CardShift+heap.WordShift)), heap.Dirty)
		return
	case location.base == heapBase && !v.Args[0].IsConst():
		e.op(opLea, false, rcx, at(location.index, int(location.disp)>>heap.WordShift))
		e.shift(shr, false, rcx, heap.CardShift)
	default:
		e.op(opLea, true, rcx, location)
		e.op(opSub, true, rcx, direct(heapBase))
		e.shift(shr, true, rcx, heap.CardShift+heap.WordShift)
	}
	done := e.newLabel()
	e.testCard(rcx)
	e.jump(equal, e.detour(done, func() { e.dirtyCard(rcx) }))
	e.bind(done)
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

func (e *emitter) bulk(v *ir.Value, result reg) {
	pointer := func(to reg, i int) {
		object, offset := e.inRegister(e.arg(v, i), to), e.arg(v, i+1)
		if n, isImmediate := immediate(offset); isImmediate && uint64(n) < 1<<30 {
			e.op(opLea, true, to, inObject(object, heap.ArrayBase+heap.Offset(n)))
			return
		}
		e.op(opLea, true, to, inObject(object, heap.ArrayBase))
		if offset.Value.IsConst() {
			e.op(opAdd, true, to, e.pooled(offset.Value.Bits()))
		} else {
			e.op(opAdd, true, to, e.operand(offset, none))
		}
	}
	e.put(bulkCount(), e.arg(v, 4))
	if len(v.Args) > 5 {
		e.put(bulkExtra(), e.arg(v, 5))
	}
	pointer(rax, 0)
	if v.Args[2].Type == ir.Ref {
		pointer(rcx, 2)
	} else {
		e.load(rcx, e.arg(v, 2))
	}
	switch {
	case v.Op == ir.Kernel:
		e.callStub(e.stubs.kernels[v.Aux])
	case v.Kind == 'L':
		e.callStub(e.stubs.copyRefs)
	default:
		e.callStub(e.stubs.copy)
	}
	if result != none {
		e.mov(false, result, rax)
	}
}

// noteReceiver keeps a call's type profile as the interpreter's inline cache does, but fills no entry.
func (e *emitter) noteReceiver(v *ir.Value, result reg) {
	var site regcode.Site
	field := func(p *uint32) operand { return at(rax, int(mem.Of(p)-mem.Of(&site))) }
	class, done := e.arg(v, 0).Reg, e.newLabel()
	e.movImm(rax, uint64(v.Aux))
	for i := range site.Receivers {
		e.op(opLea, true, rcx, field(&site.Receivers[i].Count))
		e.op(opCmp, false, class, field((*uint32)(&site.Receivers[i].Class)))
		e.jump(equal, done)
	}
	e.op(opLea, true, rcx, field(&site.Others))
	e.opImm(opCmp, false, field((*uint32)(&site.Receivers[len(site.Receivers)-1].Class)), 0)
	noted := e.newLabel()
	e.jump(equal, e.detour(noted, func() { e.movImm(result, 0) }))
	e.bind(done)
	e.opImm(opAdd, false, at(rcx, 0), 1)
	e.movImm(result, 1)
	e.bind(noted)
}
