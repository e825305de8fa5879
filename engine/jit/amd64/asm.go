package amd64

import (
	"encoding/binary"
	"slices"

	"actorjvm/engine/jit/regalloc"
	"actorjvm/heap/mem"
)

type reg = regalloc.Reg

// The general registers, in the processor's numbering.
const (
	rax reg = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15

	none  = regalloc.None
	xmm0  = regalloc.FirstFloat
	xmm14 = xmm0 + 14
	xmm15 = xmm0 + 15
)

// operand is a register, or memory at base + index<<scale + disp, or memory at a label.
type operand struct {
	reg, base, index reg
	scale            uint8
	disp             int32
	at               label
}

func direct(r reg) operand { return operand{reg: r} }

func at(base reg, disp int) operand { return indexed(base, none, 0, disp) }

func indexed(base, index reg, scale uint8, disp int) operand {
	return operand{reg: none, base: base, index: index, scale: scale, disp: int32(disp)}
}

func atLabel(l label) operand { return operand{reg: none, base: none, index: none, at: l} }

func (o operand) plus(bytes int32) operand {
	o.disp += bytes
	return o
}

// label is a position in the code, from 1.
type label int32

type fixup struct {
	at     int // of 32 bits, which get the distance from their own end
	target label
}

// farFixup aims at a stub.
type farFixup struct {
	at     int
	target mem.Addr
}

// assembler encodes instructions. Forward jumps always take 32 bits.
type assembler struct {
	code   []byte
	labels []int
	fixups []fixup
	far    []farFixup
}

const unbound = -1

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, unbound)
	return label(len(a.labels))
}

func (a *assembler) bind(l label) { a.labels[l-1] = len(a.code) }

func (a *assembler) here() label {
	l := a.newLabel()
	a.bind(l)
	return l
}

func (a *assembler) bytes(b ...byte) { a.code = append(a.code, b...) }

func (a *assembler) int32(n int32) { a.code = binary.LittleEndian.AppendUint32(a.code, uint32(n)) }

func (a *assembler) int64(n int64) { a.code = binary.LittleEndian.AppendUint64(a.code, uint64(n)) }

func (a *assembler) distanceTo(l label) {
	a.fixups = append(a.fixups, fixup{len(a.code), l})
	a.int32(0)
}

// link fills in the distances, for code that will be at start.
func (a *assembler) link(start mem.Addr) []byte {
	for _, f := range a.fixups {
		binary.LittleEndian.PutUint32(a.code[f.at:], uint32(a.labels[f.target-1]-f.at-4))
	}
	for _, f := range a.far {
		binary.LittleEndian.PutUint32(a.code[f.at:], uint32(f.target-start.Plus(f.at+4)))
	}
	return a.code
}

func fits8(n int64) bool  { return n == int64(int8(n)) }
func fits32(n int64) bool { return n == int64(int32(n)) }

// extension is the REX bits that the operands need.
func extension(r reg, rm operand) (rex byte) {
	high := func(r reg) byte { return byte(max(r, 0)) >> 3 & 1 }
	if rm.reg != none {
		return high(r)<<2 | high(rm.reg)
	}
	return high(r)<<2 | high(rm.index)<<1 | high(rm.base)
}

// op encodes an instruction with a ModRM byte. Nothing may follow an operand that is at a label.
func (a *assembler) op(op opcode, wide bool, r reg, rm operand) {
	if prefix := byte(op >> 24); prefix != 0 {
		a.bytes(prefix)
	}
	rex := extension(r, rm)
	if wide {
		rex |= 8
	}
	// Without a REX prefix, the byte registers 4 to 7 are AH to BH.
	if rex != 0 || op == opMovTo8 && r >= rsp || (op == opMovzx8 || op == opMovsx8 || op&^15 == opSet) && rm.reg >= rsp {
		a.bytes(0x40 | rex)
	}
	for shift := 16; shift > 0; shift -= 8 {
		if op&0xffffff>>shift != 0 {
			a.bytes(byte(op >> shift))
		}
	}
	a.bytes(byte(op))
	a.modRM(r, rm)
}

func (a *assembler) modRM(r reg, rm operand) {
	field := byte(r&7) << 3
	switch {
	case rm.reg != none:
		a.bytes(0xc0 | field | byte(rm.reg&7))
		return
	case rm.base == none:
		a.bytes(field | 5)
		a.distanceTo(rm.at)
		return
	case !fits8(int64(rm.disp)):
		field |= 0x80
	case rm.disp != 0 || rm.base&7 == rbp:
		field |= 0x40
	}
	switch {
	case rm.index != none:
		a.bytes(field|4, rm.scale<<6|byte(rm.index&7)<<3|byte(rm.base&7))
	case rm.base&7 == rsp:
		a.bytes(field|4, 0x24)
	default:
		a.bytes(field | byte(rm.base&7))
	}
	if field&0x80 != 0 {
		a.int32(rm.disp)
	} else if field&0x40 != 0 {
		a.bytes(byte(rm.disp))
	}
}

// The flags of vex and evex.
const on256Bits, on64Bits = 4, 0x80

// vex encodes an AVX instruction: r ← source op rm. source is xmm0 where there is none.
func (a *assembler) vex(flags byte, op opcode, r, source reg, rm operand) {
	prefix, table := op.fields()
	a.bytes(0xc4, ^extension(r, rm)<<5|table, ^byte(source)&15<<3|flags|prefix, byte(op))
	a.modRM(r, rm)
}

// evex is vex for AVX-512. It takes no memory, since compiled.SurviveTruncation could not skip such an access.
func (a *assembler) evex(flags byte, op opcode, r, source, rm reg) {
	const lowRegister, always, lowSource = 0x10, 4, 8
	prefix, table := op.fields()
	a.bytes(0x62, ^extension(r, direct(rm))<<5|lowRegister|table, ^byte(source)&15<<3|flags&on64Bits|always|prefix, flags&on256Bits<<3|lowSource, byte(op))
	a.modRM(r, direct(rm))
}

func (a *assembler) vzeroupper() { a.bytes(0xc5, 0xf8, 0x77) }

// opImm is one of opAdd to opCmp with a constant.
func (a *assembler) opImm(op opcode, wide bool, rm operand, n int64) {
	if fits8(n) {
		a.op(0x83, wide, reg(op>>3), rm)
		a.bytes(byte(n))
	} else {
		a.op(0x81, wide, reg(op>>3), rm)
		a.int32(int32(n))
	}
}

func (a *assembler) testImm(wide bool, rm operand, n int64) {
	a.op(0xf7, wide, 0, rm)
	a.int32(int32(n))
}

func (a *assembler) mulImm(wide bool, r reg, rm operand, n int32) {
	a.op(0x69, wide, r, rm)
	a.int32(n)
}

func (a *assembler) unary(op reg, wide bool, rm operand) { a.op(0xf7, wide, op, rm) }

func (a *assembler) shift(op reg, wide bool, r reg, count int64) {
	a.op(0xc1, wide, op, direct(r))
	a.bytes(byte(count))
}

func (a *assembler) mov(wide bool, to, from reg) { a.op(opMov, wide, to, direct(from)) }

// short encodes an instruction whose register is in its opcode.
func (a *assembler) short(wide bool, r reg, op ...byte) {
	if rex := extension(0, direct(r)); wide {
		a.bytes(0x48 | rex)
	} else if rex != 0 {
		a.bytes(0x40 | rex)
	}
	a.bytes(op...)
	a.code[len(a.code)-1] |= byte(r & 7)
}

func (a *assembler) push(regs ...reg) {
	for _, r := range regs {
		a.short(false, r, 0x50)
	}
}

func (a *assembler) pop(regs ...reg) {
	for _, r := range regs {
		a.short(false, r, 0x58)
	}
}

// restore pops what push has pushed.
func (a *assembler) restore(pushed []reg) {
	for _, r := range slices.Backward(pushed) {
		a.pop(r)
	}
}

// restoreAndReturn ends a stub that began by pushing some registers.
func (a *assembler) restoreAndReturn(pushed []reg) {
	a.restore(pushed)
	a.ret()
}

// movImm leaves the flags alone.
func (a *assembler) movImm(r reg, bits uint64) {
	switch {
	case bits>>32 == 0:
		a.short(false, r, 0xb8)
		a.int32(int32(bits))
	case fits32(int64(bits)):
		a.storeImm(8, direct(r), int64(bits))
	default:
		a.short(true, r, 0xb8)
		a.int64(int64(bits))
	}
}

func (a *assembler) storeImm(size int, rm operand, n int64) {
	switch size {
	case 1:
		a.op(0xc6, false, 0, rm)
		a.bytes(byte(n))
	case 2:
		a.op(0x66_0000c7, false, 0, rm)
		a.bytes(byte(n), byte(n>>8))
	default:
		a.op(0xc7, size == 8, 0, rm)
		a.int32(int32(n))
	}
}

func (a *assembler) jump(when condition, to label) {
	if back := a.labels[to-1] - len(a.code) - 2; a.labels[to-1] != unbound && fits8(int64(back)) {
		if when == always {
			a.bytes(0xeb, byte(back))
		} else {
			a.bytes(0x70|byte(when), byte(back))
		}
		return
	}
	if when == always {
		a.bytes(0xe9)
	} else {
		a.bytes(0x0f, 0x80|byte(when))
	}
	a.distanceTo(to)
}

func (a *assembler) call(to label) {
	a.bytes(0xe8)
	a.distanceTo(to)
}

func (a *assembler) toStub(op byte, stub mem.Addr) {
	a.bytes(op)
	a.far = append(a.far, farFixup{len(a.code), stub})
	a.int32(0)
}

func (a *assembler) callStub(stub mem.Addr) { a.toStub(0xe8, stub) }
func (a *assembler) jumpStub(stub mem.Addr) { a.toStub(0xe9, stub) }
func (a *assembler) callAt(rm operand)      { a.op(0xff, false, 2, rm) }
func (a *assembler) jumpAt(rm operand)      { a.op(0xff, false, 4, rm) }
func (a *assembler) ret()                   { a.bytes(0xc3) }
func (a *assembler) pause()                 { a.bytes(0xf3, 0x90) }
func (a *assembler) clearCarry()            { a.bytes(0xf8) }
func (a *assembler) setCarry()              { a.bytes(0xf9) }

// align pads with instructions that do nothing.
func (a *assembler) align(unit int) {
	nops := [...]string{
		1: "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
		"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	}
	for len(a.code)%unit != 0 {
		a.code = append(a.code, nops[min(unit-len(a.code)%unit, len(nops)-1)]...)
	}
}

// signExtendRAX fills RDX with RAX's sign.
func (a *assembler) signExtendRAX(wide bool) {
	if wide {
		a.bytes(0x48)
	}
	a.bytes(0x99)
}
