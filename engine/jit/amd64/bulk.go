package amd64

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// The routines on runs of bytes take an address in RAX, a second address or a value in RCX, and the count
// in the Context. A result is left in EAX. They may read a little past the end: more heap always follows.

func bulkCount() operand { return at(context, transferArgs) }

func bulkExtra() operand { return at(context, transferArgs+8) }

func (w *stubWriter) bulk(s *Stubs, answer label) {
	w.begin(&s.copy)
	copyBytes := w.here()
	w.copy()

	w.begin(&s.copyRefs)
	w.push(rax)
	w.call(copyBytes)
	w.pop(rax)
	w.rememberRange()

	w.begin(&s.kernels[ir.Mismatch])
	w.search(16, func() {
		w.op(opMovups, false, xmm14, indexed(rcx, rdx, 0, 0))
		w.op(opPcmpeqb, false, xmm15, direct(xmm14))
		w.op(opPmovmskb, false, rsi, direct(xmm15))
		w.opImm(opXor, false, direct(rsi), 0xffff)
	})
	w.begin(&s.kernels[ir.MismatchMixed])
	w.search(8, func() {
		w.op(opXorps, false, xmm14, direct(xmm14))
		w.op(opPunpcklbw, false, xmm15, direct(xmm14))
		w.op(opMovups, false, xmm14, indexed(rcx, rdx, 1, 0))
		w.op(opPcmpeqw, false, xmm15, direct(xmm14))
		w.op(opPacksswb, false, xmm15, direct(xmm15))
		w.op(opPmovmskb, false, rsi, direct(xmm15))
		w.opImm(opXor, false, direct(rsi), 0xffff)
	})
	for shift, id := range [...]ir.KernelID{ir.FindByte, ir.FindChar} {
		w.begin(&s.kernels[id])
		w.spread(xmm14, rcx, uint8(shift))
		w.search(16, func() {
			w.op(opPcmpeqb+opcode(shift), false, xmm15, direct(xmm14))
			w.op(opPmovmskb, false, rsi, direct(xmm15))
		})
	}
	w.begin(&s.kernels[ir.FindNegative])
	w.search(16, func() { w.op(opPmovmskb, false, rsi, direct(xmm15)) })
	w.begin(&s.kernels[ir.Fill])
	w.fill()
	w.begin(&s.kernels[ir.Inflate])
	w.inflate()
	w.begin(&s.kernels[ir.Compress])
	w.compress()
	w.begin(&s.kernels[ir.CopyChecked])
	w.copyChecked(answer)
	w.bignum(s)
	w.textSearches(s)
	w.checksums(s)
	w.aesBlocks(s)
	w.sha1(s)
	w.sha256(s)
}

// copy moves each size with two accesses that may overlap, one from each end, so no element is torn.
func (w *stubWriter) copy() {
	w.push(rdx)
	w.op(opMov, true, rdx, bulkCount())
	start := func(base reg) operand { return at(base, 0) }
	end := func(base reg, size int) operand { return indexed(base, rdx, 0, -size) }
	finish := func() {
		w.pop(rdx)
		w.ret()
	}
	long := w.newLabel()
	w.opImm(opCmp, true, direct(rdx), 32)
	w.jump(above, long)
	for _, step := range [...]struct {
		size        int
		load, store opcode
	}{{16, opMovups, opMovupsTo}, {8, opFLoad | double, opFStore | double}, {4, opFLoad | single, opFStore | single}} {
		smaller := w.newLabel()
		w.opImm(opCmp, false, direct(rdx), int64(step.size))
		w.jump(below, smaller)
		w.op(step.load, false, xmm14, start(rcx))
		w.op(step.load, false, xmm15, end(rcx, step.size))
		w.op(step.store, false, xmm14, start(rax))
		w.op(step.store, false, xmm15, end(rax, step.size))
		finish()
		w.bind(smaller)
	}
	one, done := w.newLabel(), w.newLabel()
	w.opImm(opCmp, false, direct(rdx), 1)
	w.jump(below, done)
	w.jump(equal, one)
	w.push(rsi)
	w.op(opMovzx16, false, rsi, start(rcx))
	w.op(opMovzx16, false, rcx, end(rcx, 2))
	w.op(opMovTo16, false, rsi, start(rax))
	w.op(opMovTo16, false, rcx, end(rax, 2))
	w.pop(rsi)
	finish()
	w.bind(one)
	w.op(opMovzx8, false, rcx, start(rcx))
	w.op(opMovTo8, false, rcx, start(rax))
	w.bind(done)
	finish()

	w.bind(long)
	width, move := 16, func(op opcode, r reg, rm operand) { w.op(op, false, r, rm) }
	if w.avx {
		width, move = 32, func(op opcode, r reg, rm operand) { w.vex(on256Bits, op, r, xmm0, rm) }
	}
	backwards, copied := w.newLabel(), w.newLabel()
	w.push(rsi)
	w.mov(true, rsi, rax)
	w.op(opSub, true, rsi, direct(rcx))
	w.op(opCmp, true, rsi, direct(rdx))
	w.jump(below, backwards)
	w.opImm(opSub, true, direct(rdx), int64(width))
	move(opMovups, xmm14, end(rcx, 0))
	w.movImm(rsi, 0)
	next := w.here()
	move(opMovups, xmm15, indexed(rcx, rsi, 0, 0))
	move(opMovupsTo, xmm15, indexed(rax, rsi, 0, 0))
	w.opImm(opAdd, true, direct(rsi), int64(width))
	w.op(opCmp, true, rsi, direct(rdx))
	w.jump(below, next)
	move(opMovupsTo, xmm14, end(rax, 0))
	w.jump(always, copied)

	w.bind(backwards)
	move(opMovups, xmm14, start(rcx))
	previous := w.here()
	move(opMovups, xmm15, end(rcx, width))
	move(opMovupsTo, xmm15, end(rax, width))
	w.opImm(opSub, true, direct(rdx), int64(width))
	w.opImm(opCmp, true, direct(rdx), int64(width))
	w.jump(above, previous)
	move(opMovupsTo, xmm14, start(rax))
	w.bind(copied)
	if w.avx {
		w.vzeroupper()
	}
	w.pop(rsi)
	finish()
}

// search finds the first byte that matches. compare turns a stride of the bytes in XMM15, from offset RDX, into a mask in ESI.
func (w *stubWriter) search(stride int64, compare func()) {
	found, missing, done := w.newLabel(), w.newLabel(), w.newLabel()
	w.push(rdx, rsi)
	w.movImm(rdx, 0)
	next := w.here()
	w.op(opMovups, false, xmm15, indexed(rax, rdx, 0, 0))
	compare()
	w.op(opTest, false, rsi, direct(rsi))
	w.jump(notEqual, found)
	w.opImm(opAdd, false, direct(rdx), stride)
	w.op(opCmp, true, rdx, bulkCount())
	w.jump(below, next)
	w.jump(always, missing)
	w.bind(found)
	w.op(opBsf, false, rax, direct(rsi))
	w.op(opAdd, false, rax, direct(rdx))
	w.op(opCmp, true, rax, bulkCount())
	w.jump(below, done)
	w.bind(missing)
	w.movImm(rax, 1<<32-1)
	w.bind(done)
	w.pop(rsi, rdx)
	w.ret()
}

// fill ends with a store that may overlap the one before. The count is of whole elements, so the pattern still fits.
func (w *stubWriter) fill() {
	short := w.newLabel()
	w.push(rdx)
	w.op(opMovd, true, xmm15, direct(rcx))
	w.op(opPunpcklqdq, false, xmm15, direct(xmm15))
	w.op(opMov, true, rdx, bulkCount())
	next := w.here()
	w.opImm(opCmp, true, direct(rdx), 32)
	w.jump(below, short)
	w.op(opMovupsTo, false, xmm15, at(rax, 0))
	w.op(opMovupsTo, false, xmm15, at(rax, 16))
	w.opImm(opAdd, true, direct(rax), 32)
	w.opImm(opSub, true, direct(rdx), 32)
	w.jump(always, next)
	w.bind(short)
	done := w.newLabel()
	for i, store := range [...]struct {
		op   opcode
		from reg
	}{{opMovupsTo, xmm15}, {opFStore | double, xmm15}, {opMovTo, rcx}, {opMovTo16, rcx}, {opMovTo8, rcx}} {
		size, smaller := 16>>i, w.newLabel()
		w.opImm(opCmp, false, direct(rdx), int64(size))
		w.jump(below, smaller)
		w.op(store.op, false, store.from, at(rax, 0))
		w.op(store.op, false, store.from, indexed(rax, rdx, 0, -size))
		w.jump(always, done)
		w.bind(smaller)
	}
	w.bind(done)
	w.pop(rdx)
	w.ret()
}

func (w *stubWriter) inflate() {
	rest, done := w.newLabel(), w.newLabel()
	w.push(rdx, rsi)
	w.op(opMov, true, rdx, bulkCount())
	w.op(opXorps, false, xmm14, direct(xmm14))
	next := w.here()
	w.opImm(opCmp, false, direct(rdx), 8)
	w.jump(below, rest)
	w.opImm(opSub, false, direct(rdx), 8)
	w.op(opFLoad|double, false, xmm15, indexed(rcx, rdx, 0, 0))
	w.op(opPunpcklbw, false, xmm15, direct(xmm14))
	w.op(opMovupsTo, false, xmm15, indexed(rax, rdx, 1, 0))
	w.jump(always, next)
	w.bind(rest)
	w.opImm(opSub, false, direct(rdx), 1)
	w.jump(below, done)
	w.op(opMovzx8, false, rsi, indexed(rcx, rdx, 0, 0))
	w.op(opMovTo16, false, rsi, indexed(rax, rdx, 1, 0))
	w.jump(always, rest)
	w.bind(done)
	w.pop(rsi, rdx)
	w.ret()
}

// compress narrows eight chars at a time, and then one at a time.
func (w *stubWriter) compress() {
	rest, done := w.newLabel(), w.newLabel()
	w.push(rdx, rsi)
	w.movImm(rdx, 0)
	next := w.here()
	w.op(opLea, false, rsi, at(rdx, 8))
	w.op(opCmp, false, rsi, bulkCount())
	w.jump(above, rest)
	w.op(opMov, true, rsi, indexed(rcx, rdx, 1, 0))
	w.op(opOr, true, rsi, indexed(rcx, rdx, 1, 8))
	w.op(opTest, true, rsi, bulkExtra())
	w.jump(notEqual, rest)
	w.op(opMovups, false, xmm15, indexed(rcx, rdx, 1, 0))
	w.op(opPackuswb, false, xmm15, direct(xmm15))
	w.op(opFStore|double, false, xmm15, indexed(rax, rdx, 0, 0))
	w.opImm(opAdd, false, direct(rdx), 8)
	w.jump(always, next)
	w.bind(rest)
	w.op(opCmp, false, rdx, bulkCount())
	w.jump(aboveEq, done)
	w.op(opMovzx16, false, rsi, indexed(rcx, rdx, 1, 0))
	w.op(opTest, false, rsi, bulkExtra())
	w.jump(notEqual, done)
	w.op(opMovTo8, false, rsi, indexed(rax, rdx, 0, 0))
	w.opImm(opAdd, false, direct(rdx), 1)
	w.jump(always, rest)
	w.bind(done)
	w.mov(false, rax, rdx)
	w.pop(rsi, rdx)
	w.ret()
}

// copyChecked asks only when an element's class differs from the last one's. Asking is no safepoint.
func (w *stubWriter) copyChecked(answer label) {
	fits, done := w.newLabel(), w.newLabel()
	w.push(rdx, rbx, rbp, rsi, rdi)
	w.mov(true, rdi, rax)
	w.mov(true, rsi, rcx)
	w.movImm(rdx, 0)
	w.movImm(rbp, 0)
	next := w.here()
	w.op(opCmp, true, rdx, bulkCount())
	w.jump(aboveEq, done)
	w.op(opMov, false, rbx, indexed(rsi, rdx, 0, 0))
	w.op(opTest, false, rbx, direct(rbx))
	w.jump(equal, fits)
	w.classOf(rax, rbx)
	w.op(opCmp, false, rax, direct(rbp))
	w.jump(equal, fits)
	w.mov(false, rbp, rax)
	w.op(opMov, false, rcx, bulkExtra())
	w.call(answer)
	w.op(opTest, false, rax, direct(rax))
	w.jump(equal, done)
	w.bind(fits)
	w.op(opMovTo, false, rbx, indexed(rdi, rdx, 0, 0))
	w.opImm(opAdd, false, direct(rdx), heap.RefSize)
	w.jump(always, next)
	w.bind(done)
	w.mov(true, rax, rdi)
	remember := w.newLabel()
	w.call(remember)
	w.op(opCmp, true, rdx, bulkCount())
	w.setTo(rax, aboveEq)
	w.pop(rdi, rsi, rbp, rbx, rdx)
	w.ret()
	w.bind(remember)
	w.rememberRange()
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
