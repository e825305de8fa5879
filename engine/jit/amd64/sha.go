package amd64

import (
	"math"

	"actorjvm/engine/jit/ir"
)

// These kernels follow FIPS 180-4, four rounds and four words of the schedule at a time.

const (
	opSha1Next, opSha1First, opSha1Second, opSha1Rounds opcode = 0x0f38c8, 0x0f38c9, 0x0f38ca, 0x0f3acc
	opSha256Rounds, opSha256First, opSha256Second       opcode = 0x0f38cb, 0x0f38cc, 0x0f38cd

	opPaddd, opPalignr = packed | 0x0ffe, packed | 0x0f3a0f

	// reversed is the shuffle that turns four words round.
	reversed = 0x1b
	// shaRegs is how many registers the kernels borrow, from XMM0 on.
	shaRegs = 6
)

func (w *stubWriter) between(op opcode, to, from reg, immediates ...byte) {
	w.op(op, false, to, direct(from))
	w.bytes(immediates...)
}

// schedule is the register of the words of four rounds.
func schedule(group int) reg { return xmm0 + 1 + reg(group&3) }

// shaKernel loads a block into the schedule, with the bytes of each so many reversed, and then has rounds use it.
func (w *stubWriter) shaKernel(s *Stubs, id ir.KernelID, unit int, rounds func()) {
	order := w.reversalOf(unit)
	borrowed := func(op opcode) {
		for r := range reg(shaRegs) {
			w.op(op|double, false, xmm0+r, at(rsp, 8*int(r)))
		}
	}
	w.begin(&s.kernels[id])
	w.opImm(opSub, true, direct(rsp), 8*shaRegs)
	borrowed(opFStore)
	for group := range 4 {
		w.op(opMovups, false, schedule(group), at(rcx, 16*group))
		w.op(opPshufb, false, schedule(group), atLabel(order))
	}
	rounds()
	borrowed(opFLoad)
	w.opImm(opAdd, true, direct(rsp), 8*shaRegs)
	w.ret()
}

// reversalOf writes the shuffle that reverses each so many bytes.
func (w *stubWriter) reversalOf(unit int) label {
	w.align(16)
	start := w.here()
	for i := range 16 {
		w.bytes(byte(i ^ (unit - 1)))
	}
	return start
}

// addToState adds four words to those at RAX. It uses XMM0.
func (w *stubWriter) addToState(first int, words reg) {
	w.op(opMovups, false, xmm0, at(rax, 4*first))
	w.between(opPaddd, xmm0, words)
	w.op(opMovupsTo, false, xmm0, at(rax, 4*first))
}

func (w *stubWriter) sha1(s *Stubs) {
	const abcd, e, before = xmm15, xmm14, xmm0 + 5
	w.shaKernel(s, ir.SHA1, 16, func() {
		w.op(opMovups, false, abcd, at(rax, 0))
		w.between(opPshufd, abcd, abcd, reversed)
		w.op(opMovd, false, xmm0, at(rax, 16))
		w.between(opPshufd, xmm0, xmm0, reversed)
		for group := range 20 {
			words := schedule(group)
			if group >= 4 {
				w.between(opSha1First, words, schedule(group-3))
				w.between(opPxor, words, schedule(group-2))
				w.between(opSha1Second, words, schedule(group-1))
			}
			if group == 0 {
				w.between(opMovaps, e, xmm0)
				w.between(opPaddd, e, words)
			} else {
				w.between(opMovaps, e, before)
				w.between(opSha1Next, e, words)
			}
			w.between(opMovaps, before, abcd)
			w.between(opSha1Rounds, abcd, e, byte(group/5))
		}
		w.between(opSha1Next, before, xmm0)
		w.between(opPshufd, before, before, reversed)
		w.op(opMovdTo, false, before, at(rax, 16))
		w.between(opPshufd, abcd, abcd, reversed)
		w.addToState(0, abcd)
	})
}

// sha256Constants are the fractions of the cube roots of the first 64 primes.
func sha256Constants() (constants []int32) {
	for n := 2; len(constants) < 64; n++ {
		divisor := 2
		for n%divisor != 0 {
			divisor++
		}
		if divisor == n {
			constants = append(constants, int32(uint64(math.Cbrt(float64(n))*(1<<32))))
		}
	}
	return constants
}

func (w *stubWriter) sha256(s *Stubs) {
	const abef, cdgh, spare, upperHalf = xmm15, xmm14, xmm0 + 5, 0x0e
	var constants []label
	w.align(16)
	for i, constant := range sha256Constants() {
		if i%4 == 0 {
			constants = append(constants, w.here())
		}
		w.int32(constant)
	}
	// regroup turns a to d and e to h into a, b, e, f and c, d, g, h, or back.
	regroup := func() {
		w.between(opMovaps, spare, abef)
		w.between(opPunpcklqdq, abef, cdgh)
		w.between(opPunpckhqdq, spare, cdgh)
		w.between(opMovaps, cdgh, spare)
	}
	turn := func() {
		w.between(opPshufd, abef, abef, reversed)
		w.between(opPshufd, cdgh, cdgh, reversed)
	}
	w.shaKernel(s, ir.SHA256, 4, func() {
		w.op(opMovups, false, abef, at(rax, 0))
		w.op(opMovups, false, cdgh, at(rax, 16))
		regroup()
		turn()
		for group, constant := range constants {
			words := schedule(group)
			if group >= 4 {
				w.between(opSha256First, words, schedule(group-3))
				w.between(opMovaps, spare, schedule(group-1))
				w.between(opPalignr, spare, schedule(group-2), 4)
				w.between(opPaddd, words, spare)
				w.between(opSha256Second, words, schedule(group-1))
			}
			w.between(opMovaps, xmm0, words)
			w.op(opPaddd, false, xmm0, atLabel(constant))
			w.between(opSha256Rounds, cdgh, abef)
			w.between(opPshufd, xmm0, xmm0, upperHalf)
			w.between(opSha256Rounds, abef, cdgh)
		}
		turn()
		regroup()
		w.addToState(0, abef)
		w.addToState(4, cdgh)
	})
}
