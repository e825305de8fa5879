package amd64

import (
	"hash/crc32"

	"golang.org/x/sys/cpu"

	"actorjvm/engine/jit/ir"
	"actorjvm/heap/mem"
)

// These kernels may be given memory outside the heap, so they read nothing past its end.

func (w *stubWriter) checksums(s *Stubs) {
	w.crc(&s.kernels[ir.CRC32], crc32.IEEE)
	w.crc(&s.kernels[ir.CRC32C], crc32.Castagnoli)
	w.begin(&s.kernels[ir.Adler32])
	w.adler32()
}

// divide divides x to a power, from 31, by a polynomial of degree 32. All have their highest term in bit 0.
func divide(power int, polynomial uint32) (quotient uint64, remainder uint32) {
	remainder = 1
	for i := range power - 31 {
		quotient |= uint64(remainder&1) << i
		remainder = remainder>>1 ^ polynomial&-(remainder&1)
	}
	return quotient, remainder
}

// crc folds 16 bytes at a time by carry-less multiplication, and takes what is left by Barrett's reduction
// (Gopal and others, "Fast CRC Computation for Generic Polynomials Using PCLMULQDQ Instruction").
func (w *stubWriter) crc(entry *mem.Addr, polynomial uint32) {
	const xmm13 = xmm14 - 1
	_, far := divide(159, polynomial)
	inverse, near := divide(95, polynomial)
	w.align(16)
	folding := w.here()
	w.int64(int64(far))
	w.int64(int64(near))
	reducing := w.here()
	w.int64(int64(inverse))
	w.int64(int64(polynomial)<<1 | 1)
	multiply := func(r reg, halves byte) {
		w.op(opPclmulqdq, false, r, direct(xmm14))
		w.bytes(halves)
	}
	// reduce turns 64 bits in RCX into the register that follows them. It may change RDI.
	reduce := func() {
		if polynomial == crc32.Castagnoli && cpu.X86.HasSSE42 {
			w.mov(true, rdi, rcx)
			w.movImm(rcx, 0)
			w.op(opCrc32, true, rcx, direct(rdi))
			return
		}
		w.op(opMovd, true, xmm15, direct(rcx))
		multiply(xmm15, 0x00)
		multiply(xmm15, 0x10)
		w.op(opPunpckhqdq, false, xmm15, direct(xmm15))
		w.op(opMovdTo, false, xmm15, direct(rcx))
	}
	skip := func(bytes int64) {
		w.opImm(opAdd, true, direct(rax), bytes)
		w.opImm(opSub, false, direct(rdx), bytes)
	}

	words, tail, done := w.newLabel(), w.newLabel(), w.newLabel()
	w.begin(entry)
	w.push(rdx, rsi, rdi)
	w.op(opMov, false, rdx, bulkCount())
	w.op(opMovups, false, xmm14, atLabel(reducing))
	w.opImm(opCmp, false, direct(rdx), 32)
	w.jump(below, words)
	w.op(opMovdTo, true, xmm13, direct(rdi))
	w.op(opMovups, false, xmm14, atLabel(folding))
	w.op(opMovd, false, xmm13, direct(rcx))
	w.op(opMovups, false, xmm15, at(rax, 0))
	w.op(opXorps, false, xmm15, direct(xmm13))
	skip(16)
	next := w.here()
	w.op(opMovaps, false, xmm13, direct(xmm15))
	multiply(xmm13, 0x00)
	multiply(xmm15, 0x11)
	w.op(opXorps, false, xmm15, direct(xmm13))
	w.op(opMovups, false, xmm13, at(rax, 0))
	w.op(opXorps, false, xmm15, direct(xmm13))
	skip(16)
	w.opImm(opCmp, false, direct(rdx), 16)
	w.jump(aboveEq, next)
	w.op(opMovd, true, xmm13, direct(rdi))
	w.op(opMovups, false, xmm14, atLabel(reducing))
	w.op(opMovdTo, true, xmm15, direct(rcx))
	w.op(opPunpckhqdq, false, xmm15, direct(xmm15))
	w.op(opMovdTo, true, xmm15, direct(rsi))
	reduce()
	w.op(opXor, true, rcx, direct(rsi))
	reduce()

	w.bind(words)
	w.opImm(opCmp, false, direct(rdx), 8)
	w.jump(below, tail)
	w.op(opXor, true, rcx, at(rax, 0))
	reduce()
	skip(8)
	w.jump(always, words)

	// The last bytes move, with as many of the register's, to the top of a word. The register's others pass by.
	w.bind(tail)
	w.op(opTest, false, rdx, direct(rdx))
	w.jump(equal, done)
	w.mov(false, rsi, rcx)
	w.movImm(rcx, 0)
	last := w.here()
	w.op(opMovzx8, false, rdi, at(rax, 0))
	w.op(opXor, false, rdi, direct(rsi))
	w.shift(shl, true, rdi, 56)
	w.shift(shr, false, rsi, 8)
	w.shift(shr, true, rcx, 8)
	w.op(opOr, true, rcx, direct(rdi))
	skip(1)
	w.jump(notEqual, last)
	reduce()
	w.op(opXor, false, rcx, direct(rsi))
	w.bind(done)
	w.mov(false, rax, rcx)
	w.pop(rdi, rsi, rdx)
	w.ret()
}

// adler32 is given too few bytes for its sums to overflow.
func (w *stubWriter) adler32() {
	done := w.newLabel()
	w.push(rdx, rsi, rdi)
	w.op(opMovzx16, false, rsi, direct(rcx))
	w.shift(shr, false, rcx, 16)
	w.op(opMov, false, rdx, bulkCount())
	w.op(opAdd, true, rax, direct(rdx))
	w.unary(neg, true, direct(rdx))
	w.jump(equal, done)
	next := w.here()
	w.op(opMovzx8, false, rdi, indexed(rax, rdx, 0, 0))
	w.op(opAdd, false, rsi, direct(rdi))
	w.op(opAdd, false, rcx, direct(rsi))
	w.opImm(opAdd, true, direct(rdx), 1)
	w.jump(notEqual, next)
	w.bind(done)
	w.movImm(rdi, ir.AdlerModulus)
	for _, sum := range [...]reg{rsi, rcx} {
		w.mov(false, rax, sum)
		w.movImm(rdx, 0)
		w.unary(div, false, direct(rdi))
		w.mov(false, sum, rdx)
	}
	w.shift(shl, false, rcx, 16)
	w.op(opLea, false, rax, indexed(rcx, rsi, 0, 0))
	w.pop(rdi, rsi, rdx)
	w.ret()
}
