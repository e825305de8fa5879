package amd64

import (
	"encoding/binary"
	"math/bits"

	"golang.org/x/sys/cpu"

	"actorjvm/engine/jit/ir"
)

// The predicates of a comparison of floating-point lanes.
const (
	lanesEqual, lanesUnordered, lanesUnequal, lanesOrdered = 0x00, 0x03, 0x04, 0x07
	lanesDiffer, lanesLess, lanesAtMost                    = 0x0c, 0x11, 0x12
	lanesAtLeast, lanesGreater                             = 0x1d, 0x1e
)

// laneWriter encodes the operations on a loop's vectors whose lanes have one size.
type laneWriter struct {
	*vectorWriter
	shift uint8
}

func (w *vectorWriter) sized(shift uint8) laneWriter {
	if shift != w.LaneShift() {
		w.needs(avx2)
	}
	return laneWriter{w, shift}
}

func (w *vectorWriter) needs(level VectorLevel) { w.unfit = w.unfit || w.level < level }

// size is the bytes of a vector.
func (w laneWriter) size() int { return w.lanes << w.shift }

func (w laneWriter) flags() byte {
	if w.size() == vectorSize {
		return on256Bits
	}
	return 0
}

// wideFlags is for the instructions that take their lanes' size from a flag.
func (w laneWriter) wideFlags() byte {
	if w.shift == 3 {
		return w.flags() | on64Bits
	}
	return w.flags()
}

// floats gives an instruction on packed floats the prefix for the lanes' size.
func (w laneWriter) floats(op opcode) opcode {
	if w.shift == 3 {
		return op | packed
	}
	return op
}

// binary leaves its sources alone, unless one is the result. Without AVX, that may only be the first.
func (w laneWriter) binary(op opcode, to, x reg, y operand) {
	if w.level >= avx2 {
		w.vex(w.flags(), op, to, x, y)
		return
	}
	if op&0xff0000 != 0 {
		w.needs(avx2)
	}
	if x != to {
		w.op(opMovaps, false, to, direct(x))
	}
	w.op(op, false, to, y)
}

// unary is an instruction with one source.
func (w laneWriter) unary(op opcode, r reg, rm operand) {
	if w.level >= avx2 {
		w.vex(w.flags(), op, r, xmm0, rm)
	} else {
		w.binary(op, r, r, rm)
	}
}

// extended is an instruction of AVX-512.
func (w laneWriter) extended(op opcode, to, x, y reg) {
	w.needs(avx512)
	w.evex(w.wideFlags(), op, to, x, y)
}

func (w laneWriter) clear(r reg) { w.binary(opXorps, r, r, direct(r)) }

func (w laneWriter) broadcast(to reg, from operand) {
	if w.level >= avx2 {
		w.unary(packed|[...]opcode{0x0f3878, 0x0f3879, 0x0f3858, 0x0f3859}[w.shift], to, from)
		return
	}
	w.op(opFLoad|double, false, to, from)
	for _, unpack := range []opcode{opPunpcklbw, packed | 0x0f61, packed | 0x0f62, opPunpcklqdq}[w.shift:] {
		w.op(unpack, false, to, direct(to))
	}
}

type vectorConstant struct {
	at    label
	bytes []byte
}

// constant is a vector in the code.
func (w laneWriter) constant(value func(lane int) uint64) operand {
	c := vectorConstant{at: w.newLabel()}
	for lane := range vectorSize >> w.shift {
		c.bytes = binary.LittleEndian.AppendUint64(c.bytes, value(lane))[:(lane+1)<<w.shift]
	}
	w.constants = append(w.constants, c)
	return atLabel(c.at)
}

func (w laneWriter) repeated(bits uint64) operand {
	return w.constant(func(int) uint64 { return bits })
}

// byteTable is a constant of two like halves, as a shuffle of bytes takes.
func (w laneWriter) byteTable(value func(i int) int) operand {
	return laneWriter{w.vectorWriter, 0}.constant(func(i int) uint64 { return uint64(value(i % 16)) })
}

func (w *vectorWriter) writeConstants() {
	for _, c := range w.constants {
		w.align(vectorSize)
		w.bind(c.at)
		w.bytes(c.bytes...)
	}
}

func (w laneWriter) step(s ir.VectorStep, to reg) {
	var inputs [3]reg
	for i, input := range s.Inputs {
		inputs[i] = w.regs[input]
	}
	x, y := inputs[0], inputs[1]
	switch s.Op {
	case ir.Load, ir.Store:
		w.access(s, to, x)
	case ir.Convert:
		w.convert(s, to, x, w.sized(w.Steps[s.Inputs[0]].Shift))
	case ir.ToHalf:
		w.sized(2).unary(opCvtps2ph, x, direct(to))
		w.bytes(ir.ToNearest)
	case ir.FromHalf:
		w.unary(opCvtph2ps, to, direct(x))
	case ir.Compare:
		w.compare(s, to, x, y)
	case ir.Select:
		w.blend(to, x, y, inputs[2])
	case ir.Sqrt:
		w.unary(w.floats(opSqrt), to, direct(x))
	case ir.Round:
		w.unary(packed|0x0f3a08+opcode(w.shift-2), to, direct(x))
		w.bytes(byte(s.Aux))
	case ir.FusedMultiplyAdd:
		w.needs(avx2)
		w.unary(opMovaps, to, direct(inputs[2]))
		w.vex(w.wideFlags(), packed|0x0f38b8, to, x, direct(y))
	case ir.MulHigh:
		w.multiplyHigh(to, x, y)
	case ir.Abs:
		w.unary(packed|0x0f381e, to, direct(x))
	case ir.ReverseBytes:
		w.binary(opPshufb, to, x, w.byteTable(func(i int) int { return i ^ (1<<w.shift - 1) }))
	case ir.LeadingZeros:
		w.extended(opLzcntLanes, to, xmm0, x)
	case ir.BitCount:
		w.countBits(to, x)
	case ir.Shl, ir.Shr, ir.Ushr:
		if len(s.Inputs) == 1 {
			w.shiftBy(s.Op, to, x, s.Aux)
		} else {
			w.shiftEach(s.Op, to, x, y)
		}
	default:
		if s.Type.IsFloat() {
			w.floating(s.Op, to, x, y)
		} else {
			w.integer(s.Op, to, x, y)
		}
	}
}

// access touches no byte beyond its lanes.
func (w laneWriter) access(s ir.VectorStep, loaded, stored reg) {
	location, width := indexed(streamReg(int(s.Aux)), rax, w.shift, 0), opcode(0)
	switch w.size() {
	case 4:
		width = single
	case 8:
		width = double
	}
	if s.Op == ir.Load {
		w.unary(opMovups|width, loaded, location)
	} else {
		w.unary(opMovupsTo|width, stored, location)
	}
}

// integer does arithmetic on two vectors. Only for a product must the result be neither of them.
func (w laneWriter) integer(op ir.Op, to, x, y reg) {
	var byLane [4]opcode
	switch long := w.shift == 3; {
	case op == ir.Mul && long:
		w.multiplyLongs(to, x, y)
		return
	case op == ir.Min && long, op == ir.Max && long:
		if w.compare(ir.VectorStep{Cond: ir.Gt}, xmm14, x, y); op == ir.Min {
			x, y = y, x
		}
		w.blend(to, xmm14, x, y)
		return
	case op >= ir.And && op <= ir.Xor:
		byLane[w.shift] = [...]opcode{opPand, opPor, opPxor}[op-ir.And]
	case op == ir.Add:
		byLane = [...]opcode{0x0ffc, 0x0ffd, 0x0ffe, 0x0fd4}
	case op == ir.Sub:
		byLane = [...]opcode{0x0ff8, 0x0ff9, 0x0ffa, 0x0ffb}
	case op == ir.Mul:
		byLane = [4]opcode{1: 0x0fd5, opPmulld}
	case op == ir.Min:
		byLane[2] = 0x0f3839
	case op == ir.Max:
		byLane[2] = 0x0f383d
	}
	w.unfit = w.unfit || byLane[w.shift] == 0
	w.binary(packed|byLane[w.shift], to, x, direct(y))
}

// multiplyLongs adds up the products of halves.
func (w laneWriter) multiplyLongs(to, x, y reg) {
	w.shiftBy(ir.Ushr, xmm14, x, 32)
	w.binary(opPmuludq, xmm14, xmm14, direct(y))
	w.shiftBy(ir.Ushr, to, y, 32)
	w.binary(opPmuludq, to, to, direct(x))
	w.integer(ir.Add, xmm14, xmm14, to)
	w.shiftBy(ir.Shl, xmm14, xmm14, 32)
	w.binary(opPmuludq, to, x, direct(y))
	w.integer(ir.Add, to, to, xmm14)
}

// multiplyHigh takes the even lanes and the odd ones by turns.
func (w laneWriter) multiplyHigh(to, x, y reg) {
	const opPmuldq, opPblendd, oddDown, oddLanes = packed | 0x0f3828, packed | 0x0f3a02, 0xf5, 0xaa
	w.unary(opPshufd, xmm14, direct(x))
	w.bytes(oddDown)
	w.binary(opPmuldq, xmm14, xmm14, direct(y))
	w.binary(opPmuldq, to, x, direct(y))
	w.unary(opPshufd, to, direct(to))
	w.bytes(oddDown)
	w.binary(opPblendd, to, to, direct(xmm14))
	w.bytes(oddLanes)
}

func (w laneWriter) shiftBy(how ir.Op, to, from reg, count int64) {
	op, direction := packed|[...]opcode{0x0f71, 0x0f71, 0x0f72, 0x0f73}[w.shift], [...]reg{6, 4, 2}[how-ir.Shl]
	if w.level >= avx2 {
		w.vex(w.flags(), op, direction, to, direct(from))
	} else {
		w.unary(opMovaps, to, direct(from))
		w.op(op, false, direction, direct(to))
	}
	w.bytes(byte(count))
}

func (w laneWriter) shiftEach(how ir.Op, to, from, counts reg) {
	op := packed | [...]opcode{0x0f3847, 0x0f3846, 0x0f3845}[how-ir.Shl]
	if w.needs(avx2); how == ir.Shr && w.shift == 3 {
		w.extended(op, to, from, counts)
	} else {
		w.vex(w.wideFlags(), op, to, from, direct(counts))
	}
}

// countBits looks each four bits up in a table, unless the processor can count them.
func (w laneWriter) countBits(to, x reg) {
	if w.level >= avx512 && cpu.X86.HasAVX512VPOPCNTDQ {
		w.extended(opPopcntLanes, to, xmm0, x)
		return
	}
	lowFour := w.byteTable(func(int) int { return 0xf })
	w.unary(opMovups, xmm15, w.byteTable(func(i int) int { return bits.OnesCount(uint(i)) }))
	w.binary(opPand, xmm14, x, lowFour)
	w.shiftBy(ir.Ushr, to, x, 4)
	w.binary(opPand, to, to, lowFour)
	w.binary(opPshufb, xmm14, xmm15, direct(xmm14))
	w.binary(opPshufb, to, xmm15, direct(to))
	if w.integer(ir.Add, to, to, xmm14); w.shift == 3 {
		w.binary(opPsadbw, to, to, w.repeated(0))
	} else {
		w.binary(opPmaddubsw, to, to, w.repeated(0x01010101))
		w.binary(opPmaddwd, to, to, w.repeated(0x00010001))
	}
}

func (w laneWriter) compareFloats(predicate byte, to, x, y reg) {
	w.needs(avx2)
	w.binary(w.floats(0x0fc2), to, x, direct(y))
	w.bytes(predicate)
}

func (w laneWriter) compare(s ir.VectorStep, to, x, y reg) {
	switch {
	case s.Type.IsFloat():
		w.compareFloats([...]byte{lanesEqual, lanesDiffer, lanesLess, lanesAtLeast, lanesGreater, lanesAtMost}[s.Cond], to, x, y)
	case s.Cond == ir.Eq:
		w.binary(packed|[...]opcode{2: 0x0f76, 0x0f3829}[w.shift], to, x, direct(y))
	default:
		w.binary(packed|[...]opcode{2: 0x0f66, 0x0f3837}[w.shift], to, x, direct(y))
	}
}

func (w laneWriter) blend(to, mask, yes, no reg) {
	w.binary(opPblendvb, to, no, direct(yes))
	w.bytes(byte(mask-xmm0) << 4)
}

// floating does arithmetic on two vectors. The processor's minimum and maximum give the second of two zeros,
// and the second if either is a NaN. Java's heed the sign of zero, and give the first NaN.
func (w laneWriter) floating(op ir.Op, to, x, y reg) {
	w.binary(w.floats(floatOpcode(op)), to, x, direct(y))
	switch op {
	case ir.Min:
		w.compareFloats(lanesEqual, xmm14, x, y)
		w.integer(ir.And, xmm14, xmm14, x)
		w.integer(ir.Or, to, to, xmm14)
	case ir.Max:
		w.compareFloats(lanesUnequal, xmm14, x, y)
		w.integer(ir.Or, xmm14, xmm14, x)
		w.integer(ir.And, to, to, xmm14)
	default:
		return
	}
	w.compareFloats(lanesUnordered, xmm14, x, x)
	w.blend(to, xmm14, x, to)
}
