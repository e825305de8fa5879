package amd64

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// BigInteger keeps its ints most significant first, so two of them are one 64-bit limb with its halves swapped.

// bignum writes the kernels MultiplyAdd and Multiply.
func (w *stubWriter) bignum(s *Stubs) {
	saved := []reg{rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11}
	row := w.here()
	w.multiplyRow()

	w.begin(&s.kernels[ir.MultiplyAdd])
	w.push(saved...)
	w.mov(true, rdi, rax)
	w.op(opMov, false, rsi, bulkCount())
	w.op(opMov, false, rbx, bulkCount().plus(4))
	w.call(row)
	w.mov(false, rax, rbp)
	w.restoreAndReturn(saved)

	// Each row takes a limb of the third array, from its end, and leaves its carry just ahead of where it added.
	w.begin(&s.kernels[ir.Multiply])
	w.push(saved...)
	w.op(opMov, false, r9, bulkCount().plus(4))
	w.op(opMov, false, r10, bulkExtra())
	w.op(opLea, true, r10, inObject(r10, heap.ArrayBase))
	w.mov(true, r11, rax)
	next, odd, done := w.here(), w.newLabel(), w.newLabel()
	w.op(opLea, true, rdi, indexed(r11, r9, 2, 0))
	w.op(opMov, false, rsi, bulkCount())
	w.opImm(opSub, false, direct(r9), 2)
	w.jump(below, odd)
	w.op(opMov, true, rbx, indexed(r10, r9, 2, 0))
	w.shift(rol, true, rbx, 32)
	w.call(row)
	w.shift(rol, true, rbp, 32)
	w.op(opMovTo, true, rbp, at(rdi, -8))
	w.jump(always, next)
	w.bind(odd)
	w.opImm(opCmp, false, direct(r9), -1)
	w.jump(notEqual, done)
	w.op(opMov, false, rbx, at(r10, 0))
	w.call(row)
	w.op(opMovTo, false, rbp, at(rdi, -4))
	w.bind(done)
	w.restoreAndReturn(saved)
}

// multiplyRow adds the ESI ints at RCX, times RBX, to those at RDI, and leaves the carry in RBP.
// It changes RAX, RDX, RSI and R8.
func (w *stubWriter) multiplyRow() {
	accumulate := func() {
		w.unary(mulWide, true, direct(rbx))
		for _, addend := range [...]reg{r8, rbp} {
			w.op(opAdd, true, rax, direct(addend))
			w.opImm(opAdc, true, direct(rdx), 0)
		}
	}
	odd, done := w.newLabel(), w.newLabel()
	w.movImm(rbp, 0)
	next := w.here()
	w.opImm(opSub, false, direct(rsi), 2)
	w.jump(below, odd)
	w.op(opMov, true, rax, indexed(rcx, rsi, 2, 0))
	w.op(opMov, true, r8, indexed(rdi, rsi, 2, 0))
	w.shift(rol, true, rax, 32)
	w.shift(rol, true, r8, 32)
	accumulate()
	w.shift(rol, true, rax, 32)
	w.op(opMovTo, true, rax, indexed(rdi, rsi, 2, 0))
	w.mov(true, rbp, rdx)
	w.jump(always, next)

	w.bind(odd)
	w.opImm(opCmp, false, direct(rsi), -1)
	w.jump(notEqual, done)
	w.op(opMov, false, rax, at(rcx, 0))
	w.op(opMov, false, r8, at(rdi, 0))
	accumulate()
	w.op(opMovTo, false, rax, at(rdi, 0))
	w.shift(shr, true, rax, 32)
	w.shift(shl, true, rdx, 32)
	w.op(opLea, true, rbp, indexed(rax, rdx, 0, 0))
	w.bind(done)
	w.ret()
}
