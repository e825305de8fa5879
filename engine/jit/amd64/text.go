package amd64

import "actorjvm/engine/jit/ir"

// searchBudget bounds the characters that one search may compare at false starts.
const searchBudget = 1 << 16

func (w *stubWriter) textSearches(s *Stubs) {
	w.begin(&s.kernels[ir.FindBytes])
	w.findText(0, 0)
	w.begin(&s.kernels[ir.FindChars])
	w.findText(1, 1)
	w.begin(&s.kernels[ir.FindBytesInChars])
	w.findText(1, 0)
}

// spread repeats a byte, or with a shift of 1 a char, over a vector. It changes from.
func (a *assembler) spread(to, from reg, shift uint8) {
	a.mulImm(false, from, direct(from), [...]int32{0x01010101, 0x00010001}[shift])
	a.op(opMovd, false, to, direct(from))
	a.op(opPshufd, false, to, direct(to))
	a.bytes(0)
}

// findText tries 16 bytes of starts at once for the pattern's first and last characters,
// and compares the others only where both match. The shifts are those of the two texts' characters.
func (w *stubWriter) findText(textShift, patternShift uint8) {
	const first, last, spare = xmm14, xmm14 - 1, xmm14 - 2
	const text, pattern, offset, starts, lastIndex, ends, budget, start, index = rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
	saved := []reg{rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11}
	loads := [...]opcode{opMovzx8, opMovzx16}
	equals := opPcmpeqb + opcode(textShift)
	w.push(saved...)
	w.op(opMovdTo, true, last, direct(rbx))
	w.op(opMovdTo, true, spare, direct(rbp))
	w.push(rbx, rbp)
	w.op(opMov, false, lastIndex, bulkExtra())
	w.opImm(opSub, false, direct(lastIndex), 1)
	w.op(loads[patternShift], false, rbx, at(pattern, 0))
	w.spread(first, rbx, textShift)
	w.op(loads[patternShift], false, rbx, indexed(pattern, lastIndex, patternShift, 0))
	w.spread(last, rbx, textShift)
	w.op(opLea, true, ends, indexed(text, lastIndex, textShift, 0))
	w.movImm(budget, searchBudget)
	w.movImm(offset, 0)

	candidate, onwards, missing, found, done := w.newLabel(), w.newLabel(), w.newLabel(), w.newLabel(), w.newLabel()
	w.align(16)
	next := w.here()
	w.op(opMovups, false, xmm15, indexed(text, offset, 0, 0))
	w.op(opMovups, false, spare, indexed(ends, offset, 0, 0))
	w.op(equals, false, xmm15, direct(first))
	w.op(equals, false, spare, direct(last))
	w.op(opAndps, false, xmm15, direct(spare))
	w.op(opPmovmskb, false, starts, direct(xmm15))
	w.testImm(false, direct(starts), 0xffff)
	w.jump(notEqual, candidate)
	w.bind(onwards)
	w.opImm(opAdd, false, direct(offset), 16)
	w.op(opCmp, false, offset, bulkCount())
	w.jump(below, next)
	w.bind(missing)
	w.movImm(rax, 1<<32-1)
	w.jump(always, done)

	w.bind(candidate)
	w.op(opBsf, false, start, direct(starts))
	w.op(opAdd, false, start, direct(offset))
	w.op(opCmp, false, start, bulkCount())
	w.jump(aboveEq, missing)
	w.op(opAdd, true, start, direct(text))
	w.movImm(index, 0)
	compare := w.here()
	w.opImm(opAdd, false, direct(index), 1)
	w.op(opCmp, false, index, direct(lastIndex))
	w.jump(aboveEq, found)
	w.op(loads[textShift], false, rbx, indexed(start, index, textShift, 0))
	w.op(loads[patternShift], false, rbp, indexed(pattern, index, patternShift, 0))
	w.op(opCmp, false, rbx, direct(rbp))
	w.jump(equal, compare)
	for range 1 + textShift { // each byte of the character has a bit
		w.op(opLea, false, rbx, at(starts, -1))
		w.op(opAnd, false, starts, direct(rbx))
	}
	spent := w.newLabel()
	w.op(opSub, false, budget, direct(index))
	w.jump(below, spent)
	w.op(opTest, false, starts, direct(starts))
	w.jump(notEqual, candidate)
	w.jump(always, onwards)
	w.bind(spent)
	w.movImm(rax, 1<<32-2)
	w.jump(always, done)

	w.bind(found)
	w.op(opSub, true, start, direct(text))
	w.mov(false, rax, start)
	w.bind(done)
	w.pop(rbp, rbx)
	w.op(opMovd, true, last, direct(rbx))
	w.op(opMovd, true, spare, direct(rbp))
	w.restoreAndReturn(saved)
}
