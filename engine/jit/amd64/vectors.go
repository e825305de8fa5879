package amd64

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// packed is the prefix of the vector instructions on integers and doubles.
const packed opcode = 0x66 << 24

// opPmuludq multiplies the low halves of longs.
const opPmuludq opcode = 0x0ff4

// vectorOpcode is a step's instruction, or zero if there is none. newer is set if SSE2 lacks it.
func vectorOpcode(s ir.VectorStep, laneShift uint8) (op opcode, newer bool) {
	switch {
	case s.Op == ir.FusedMultiplyAdd:
		return packed | 0x0f38b8, true
	case s.Op == ir.Round:
		return packed | 0x0f3a09, true
	case s.Type.IsFloat():
		op = map[ir.Op]opcode{ir.Add: opFAdd, ir.Sub: opFSub, ir.Mul: opFMul, ir.Div: opFDiv, ir.Sqrt: opSqrt, ir.Convert: opCvtdq2ps}[s.Op]
		if s.Type == ir.Double && op != 0 {
			op |= packed
		}
		return op, false
	}
	var byLane [4]opcode
	switch s.Op {
	case ir.Add:
		byLane = [...]opcode{0x0ffc, 0x0ffd, 0x0ffe, 0x0fd4}
	case ir.Sub:
		byLane = [...]opcode{0x0ff8, 0x0ff9, 0x0ffa, 0x0ffb}
	case ir.Mul:
		byLane = [4]opcode{1: 0x0fd5, 0x0f3840, opPmuludq}
	case ir.And, ir.Or, ir.Xor:
		return packed | [...]opcode{0x0fdb, 0x0feb, 0x0fef}[s.Op-ir.And], false
	case ir.Shl, ir.Ushr:
		byLane = [...]opcode{0x0f71, 0x0f71, 0x0f72, 0x0f73}
	case ir.Shr:
		byLane = [4]opcode{1: 0x0f71, 0x0f72}
	case ir.Abs:
		byLane[2] = 0x0f381e
	case ir.Select:
		if byLane[2] = 0x0f3839; s.Cond == ir.Gt {
			byLane[2] = 0x0f383d
		}
	}
	if op = byLane[laneShift]; op == 0 {
		return 0, false
	}
	return packed | op, op > 0xffff
}

// widening is the load of elements into wider lanes.
func widening(kind byte, laneShift uint8) opcode {
	op := packed | 0x0f3820 + opcode([...]uint8{0, 3, 5}[classloader.ShiftOf(kind)]+laneShift-classloader.ShiftOf(kind)-1)
	if kind == 'C' {
		op += 0x10
	}
	return op
}

// CanRun reports whether the processor has every instruction of a plan.
func (s *Stubs) CanRun(plan *ir.VectorPlan) bool {
	has := func(step ir.VectorStep) bool {
		op, newer := vectorOpcode(step, plan.LaneShift)
		return op != 0 && (s.AVX || !newer)
	}
	for _, step := range plan.Steps {
		switch step.Op {
		case ir.Load:
			if !s.AVX && classloader.ShiftOf(plan.Streams[step.Aux].Kind) != plan.LaneShift {
				return false
			}
		case ir.Store, ir.Param, ir.Phi:
		default:
			if !has(step) {
				return false
			}
		}
	}
	for _, r := range plan.Reductions {
		if !has(r.VectorStep) || r.Factor != 1 && !s.AVX {
			return false
		}
	}
	return true
}

func outcome(reduction int) operand { return at(context, transferArgs+8*reduction) }

// vectorWriter emits one VectorLoop. Every register is its own. RAX, the first lane's index, counts to RCX.
// The arguments are in memory at R13, with room for one vector below them.
type vectorWriter struct {
	*emitter
	*ir.VectorPlan
	avx          bool
	width, lanes int
	regs         []reg // of each step
	used         reg
}

const vectorArgs = r13

func streamReg(stream int) reg { return argumentRegs()[stream] }

func (w *vectorWriter) argument(i int) operand { return at(vectorArgs, 32+8*i) }

func (w *vectorWriter) lane(i int) operand { return at(vectorArgs, i<<w.LaneShift) }

func (w *vectorWriter) newReg() reg {
	w.used++
	return xmm0 + w.used - 1
}

// unary is an instruction with one source.
func (w *vectorWriter) unary(op opcode, r reg, rm operand) {
	if w.avx {
		w.vex(op, r, xmm0, rm)
	} else {
		w.op(op, false, r, rm)
	}
}

func (w *vectorWriter) binary(op opcode, to, x, y reg) {
	if w.avx {
		w.vex(op, to, x, direct(y))
		return
	}
	w.transfer(direct(to), direct(x))
	w.op(op, false, to, direct(y))
}

// gather makes a vector of the lanes that value leaves in R11, one at a time.
func (w *vectorWriter) gather(to reg, value func(lane int)) {
	for i := range w.lanes {
		value(i)
		w.op(opMovTo, w.LaneShift == 3, r11, w.lane(i))
	}
	w.unary(opMovups, to, w.lane(0))
}

func (w *vectorWriter) broadcast(to reg, from operand) {
	if w.avx {
		w.unary(packed|[...]opcode{0x0f3878, 0x0f3879, 0x0f3858, 0x0f3859}[w.LaneShift], to, from)
		return
	}
	w.op(opFLoad|double, false, to, from)
	for _, unpack := range []opcode{opPunpcklbw, packed | 0x0f61, packed | 0x0f62, opPunpcklqdq}[w.LaneShift:] {
		w.op(unpack, false, to, direct(to))
	}
}

func (w *vectorWriter) broadcastInt(to reg, n int32) {
	w.storeImm(8, w.lane(0), int64(n))
	w.broadcast(to, w.lane(0))
}

func (e *emitter) vectorLoop(v *ir.Value, result reg) {
	w := &vectorWriter{emitter: e, VectorPlan: v.Vectors, avx: e.stubs.AVX, width: 16, regs: make([]reg, len(v.Vectors.Steps))}
	if w.avx {
		w.width = 32
	}
	w.lanes = w.width >> w.LaneShift
	e.op(opMov, true, rcx, at(context, moreArgs))
	for i := range v.Args {
		e.put(at(rcx, int(w.argument(i).disp)), e.arg(v, i))
	}
	e.mov(true, vectorArgs, rcx)
	e.op(opMovsxd, true, rax, w.argument(0))
	e.op(opMov, false, rcx, w.argument(1))
	e.opImm(opAnd, false, direct(rcx), -int64(w.lanes))
	onwards, short, toCounter := opAdd, less, 0
	if w.Downwards {
		onwards, short, toCounter = opSub, greater, w.lanes-1
		e.op(opLea, true, rax, at(rax, -toCounter))
	}
	e.mov(true, r11, rax)
	e.op(onwards, true, r11, direct(rcx))
	e.mov(true, rcx, r11)
	for i, r := range w.Reductions {
		e.op(opMov, true, r11, w.argument(r.Start))
		e.op(opMovTo, true, r11, outcome(i))
	}
	done := e.newLabel()
	w.openStreams(done)
	accumulators := w.prepare()

	e.align(32)
	top := e.here()
	for i, step := range w.Steps {
		w.step(step, w.regs[i])
	}
	for i, r := range w.Reductions {
		if r.Factor != 1 {
			multiply, _ := vectorOpcode(ir.VectorStep{Op: ir.Mul}, w.LaneShift)
			w.binary(multiply, accumulators[i], accumulators[i], accumulators[i]+1)
		}
		op, _ := vectorOpcode(r.VectorStep, w.LaneShift)
		w.binary(op, accumulators[i], accumulators[i], w.regs[r.Input])
	}
	for i, step := range w.Steps {
		if add, _ := vectorOpcode(ir.VectorStep{Op: ir.Add}, w.LaneShift); step.Op == ir.Phi {
			w.binary(add, w.regs[i], w.regs[i], xmm15)
		}
	}
	e.opImm(onwards, true, direct(rax), int64(w.lanes))
	e.op(opCmp, true, rax, direct(rcx))
	e.jump(short, top)

	for i, r := range w.Reductions {
		w.finish(r, accumulators[i], outcome(i))
	}
	if w.avx {
		e.vzeroupper()
	}
	e.bind(done)
	e.op(opLea, false, result, at(rax, toCounter))
}

// openStreams finds each stream's address for a counter of zero. It gives up if a store is within
// a vector of another stream without being in step with it.
func (w *vectorWriter) openStreams(overlap label) {
	for i, s := range w.Streams {
		r := streamReg(i)
		w.op(opMov, false, r, w.argument(s.Array))
		w.op(opLea, true, r, inObject(r, heap.ArrayBase))
		w.op(opMovsxd, true, r11, w.argument(s.Offset))
		w.op(opLea, true, r, indexed(r, r11, classloader.ShiftOf(s.Kind), 0))
	}
	for _, step := range w.Steps {
		for i, other := range w.Streams {
			if step.Op != ir.Store || i == int(step.Aux) || classloader.ShiftOf(other.Kind) != w.LaneShift {
				continue
			}
			inStep := w.newLabel()
			w.mov(true, r11, streamReg(int(step.Aux)))
			w.op(opSub, true, r11, direct(streamReg(i)))
			w.jump(equal, inStep)
			w.opImm(opAdd, true, direct(r11), int64(w.width-1))
			w.opImm(opCmp, true, direct(r11), int64(2*w.width-1))
			w.jump(below, overlap)
			w.bind(inStep)
		}
	}
}

// prepare gives out the registers, and fills those that are set before the loop.
func (w *vectorWriter) prepare() (accumulators []reg) {
	for i, step := range w.Steps {
		if step.Op != ir.Store {
			w.regs[i] = w.newReg()
		}
		switch step.Op {
		case ir.Param:
			w.broadcast(w.regs[i], w.argument(int(step.Aux)))
		case ir.Phi:
			w.gather(w.regs[i], func(lane int) { w.op(opLea, false, r11, at(rax, lane)) })
			if w.Downwards {
				w.broadcastInt(xmm15, -int32(w.lanes))
			} else {
				w.broadcastInt(xmm15, int32(w.lanes))
			}
		}
	}
	for _, r := range w.Reductions {
		accumulator, factor := w.newReg(), w.newReg()
		switch accumulators = append(accumulators, accumulator); {
		case r.Op != ir.Add && r.Op != ir.Xor:
			w.broadcast(accumulator, w.argument(r.Start))
		case r.Factor == 1:
			w.binary(opXorps, accumulator, accumulator, accumulator)
		default:
			// The start goes in the last lane, as if it were the element before the first.
			w.gather(accumulator, func(lane int) {
				if w.movImm(r11, 0); lane == w.lanes-1 {
					w.op(opMov, false, r11, w.argument(r.Start))
				}
			})
			power := int32(1)
			for range w.lanes {
				power *= r.Factor
			}
			w.broadcastInt(factor, power)
		}
	}
	return accumulators
}

func (w *vectorWriter) step(s ir.VectorStep, to reg) {
	op, _ := vectorOpcode(s, w.LaneShift)
	switch s.Op {
	case ir.Param, ir.Phi:
	case ir.Load, ir.Store:
		kind := w.Streams[s.Aux].Kind
		location := indexed(streamReg(int(s.Aux)), rax, classloader.ShiftOf(kind), 0)
		switch {
		case s.Type == ir.Double && kind == 'I':
			w.unary(opCvtdq2pd, to, location)
		case s.Op == ir.Store:
			w.unary(opMovupsTo, w.regs[s.X], location)
		case classloader.ShiftOf(kind) == w.LaneShift:
			w.unary(opMovups, to, location)
		default:
			w.unary(widening(kind, w.LaneShift), to, location)
		}
	case ir.Sqrt, ir.Convert, ir.Abs:
		w.unary(op, to, direct(w.regs[s.X]))
	case ir.Round:
		w.unary(op, to, direct(w.regs[s.X]))
		w.bytes(byte(s.Aux))
	case ir.FusedMultiplyAdd:
		w.unary(opMovaps, to, direct(w.regs[s.Z]))
		w.vexWith(on256Bits|vexWidth(s.Type), op, to, w.regs[s.X], direct(w.regs[s.Y]))
	case ir.Shl, ir.Shr, ir.Ushr:
		w.shiftLanes(s.Op, to, w.regs[s.X], s.Aux)
	default:
		if s.Op == ir.Mul && s.Type == ir.Long {
			w.multiplyLongs(to, w.regs[s.X], w.regs[s.Y])
		} else {
			w.binary(op, to, w.regs[s.X], w.regs[s.Y])
		}
	}
}

func (w *vectorWriter) shiftLanes(how ir.Op, to, from reg, count int64) {
	op, _ := vectorOpcode(ir.VectorStep{Op: how}, w.LaneShift)
	if direction := [...]reg{6, 4, 2}[how-ir.Shl]; w.avx {
		w.vex(op, direction, to, direct(from))
	} else {
		w.transfer(direct(to), direct(from))
		w.op(op, false, direction, direct(to))
	}
	w.bytes(byte(count))
}

// multiplyLongs adds up the products of halves. It uses XMM14.
func (w *vectorWriter) multiplyLongs(to, x, y reg) {
	add, _ := vectorOpcode(ir.VectorStep{Op: ir.Add}, w.LaneShift)
	w.shiftLanes(ir.Ushr, xmm14, x, 32)
	w.binary(packed|opPmuludq, xmm14, xmm14, y)
	w.shiftLanes(ir.Ushr, to, y, 32)
	w.binary(packed|opPmuludq, to, to, x)
	w.binary(add, xmm14, xmm14, to)
	w.shiftLanes(ir.Shl, xmm14, xmm14, 32)
	w.binary(packed|opPmuludq, to, x, y)
	w.binary(add, to, to, xmm14)
}

// finish folds an accumulator's lanes into the reduction's outcome, which holds its start.
func (w *vectorWriter) finish(r ir.VectorReduction, accumulator reg, outcome operand) {
	wide := w.LaneShift == 3
	w.unary(opMovupsTo, accumulator, w.lane(0))
	if w.op(opMov, true, r11, outcome); r.Factor != 1 {
		w.movImm(r11, 0)
	}
	for i := range w.lanes {
		if r.Factor != 1 {
			w.mulImm(false, r11, direct(r11), r.Factor)
		}
		if r.Op != ir.Select {
			w.op(scalarOpcode(r.Op), wide, r11, w.lane(i))
			continue
		}
		w.op(opCmp, wide, r11, w.lane(i))
		if r.Cond == ir.Lt {
			w.op(opCmov|opcode(greater), wide, r11, w.lane(i))
		} else {
			w.op(opCmov|opcode(less), wide, r11, w.lane(i))
		}
	}
	w.op(opMovTo, true, r11, outcome)
}
