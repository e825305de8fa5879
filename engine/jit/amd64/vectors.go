package amd64

import (
	"math/bits"
	"slices"

	"actorjvm/engine/jit/ir"
	"actorjvm/threads"
)

// vectorWriter emits one VectorLoop. Every register is its own. RAX counts the turns to RCX, downwards if the streams go so.
// The arguments are in memory at R13, with room for one vector below them. XMM14 and XMM15 are any step's to use.
type vectorWriter struct {
	*assembler
	*ir.VectorPlan
	level VectorLevel
	// unfit is set if the plan needs instructions of a higher level, or more registers than there are.
	unfit bool
	lanes int

	regs         []reg   // of each step
	strides      []reg   // of each Phi step
	accumulators [][]reg // of each reduction
	free         uint32
	constants    []vectorConstant
}

const vectorArgs, vectorSize = r13, 32

func newVectorWriter(a *assembler, plan *ir.VectorPlan, level VectorLevel) *vectorWriter {
	w := &vectorWriter{
		assembler: a, VectorPlan: plan, level: level, lanes: vectorSize >> plan.LaneShift(), free: 1<<(xmm14-xmm0) - 1,
		regs: make([]reg, len(plan.Steps)), strides: make([]reg, len(plan.Steps)),
	}
	if level == sse2 {
		w.lanes /= 2
	}
	return w
}

// CanRun reports whether the processor has the instructions and the registers for a plan. It tries to encode it.
func (s *Stubs) CanRun(plan *ir.VectorPlan) bool {
	if len(plan.Streams) > len(argumentRegs()) || len(plan.Reductions) > threads.RegisterArgs {
		return false
	}
	w := newVectorWriter(&assembler{}, plan, s.level)
	w.prepare()
	w.turns()
	return !w.unfit
}

func outcome(reduction int) operand { return at(context, transferArgs+8*reduction) }

func streamReg(stream int) reg { return argumentRegs()[stream] }

func (w *vectorWriter) argument(i int) operand { return at(vectorArgs, vectorSize+8*i) }

func (w *vectorWriter) lane(i int, shift uint8) operand { return at(vectorArgs, i<<shift) }

func (w *vectorWriter) newReg() reg {
	if w.free == 0 {
		w.unfit = true
		return xmm0
	}
	r := bits.TrailingZeros32(w.free)
	w.free &^= 1 << r
	return xmm0 + reg(r)
}

func (e *emitter) vectorLoop(v *ir.Value, result reg) {
	w := newVectorWriter(&e.assembler, v.Vectors, e.stubs.level)
	e.op(opMov, true, rcx, at(context, moreArgs))
	for i := range v.Args {
		e.put(at(rcx, int(w.argument(i).disp)), e.arg(v, i))
	}
	e.mov(true, vectorArgs, rcx)
	for i, r := range w.Reductions {
		e.op(opMov, true, r11, w.argument(r.Start))
		e.op(opMovTo, true, r11, outcome(i))
	}
	e.movImm(rax, 0)
	e.op(opMov, false, rcx, w.argument(0))
	e.opImm(opAnd, false, direct(rcx), -int64(w.lanes))
	done, onwards := e.newLabel(), int64(w.lanes)
	e.jump(equal, done)
	w.openStreams(done)
	if w.Downwards {
		e.unary(neg, true, direct(rcx))
		onwards = -onwards
	}
	w.prepare()

	e.align(32)
	top := e.here()
	w.turns()
	e.opImm(opAdd, true, direct(rax), onwards)
	e.op(opCmp, true, rax, direct(rcx))
	e.jump(notEqual, top)

	for i, r := range w.Reductions {
		w.finish(r, w.accumulators[i], outcome(i))
	}
	if w.level >= avx2 {
		e.vzeroupper()
	}
	e.bind(done)
	if e.mov(false, result, rax); w.Downwards {
		e.unary(neg, false, direct(result))
	}
	e.aside(w.writeConstants)
}

// openStreams finds the address of each stream's first vector. It gives up if a store is within a vector of
// another stream without being in step with it. Streams of unlike sizes, which only raw ones can share memory with,
// drift, and so must be apart for all the turns in RCX.
func (w *vectorWriter) openStreams(overlap label) {
	for i, s := range w.Streams {
		r := streamReg(i)
		w.op(opMov, false, r11, w.argument(s.Object))
		if w.op(opLea, true, r, header(r11)); s.Absolute {
			w.op(opTest, false, r11, direct(r11))
			w.op(opCmov|opcode(equal), true, r, direct(r11))
		}
		if w.op(opAdd, true, r, w.argument(s.Offset)); w.Downwards {
			w.opImm(opSub, true, direct(r), int64(w.lanes-1)<<s.Shift)
		}
	}
	for i, stored := range w.Streams {
		if !slices.ContainsFunc(w.Steps, func(s ir.VectorStep) bool { return s.Op == ir.Store && s.Aux == int64(i) }) {
			continue
		}
		for j, other := range w.Streams {
			alike, inStep := other.Shift == stored.Shift, w.newLabel()
			if i == j || !alike && !stored.Raw && !other.Raw {
				continue
			}
			if alike {
				w.movImm(r12, uint64(w.lanes<<stored.Shift))
			} else {
				w.mulImm(true, r12, direct(rcx), 16)
			}
			w.mov(true, r11, streamReg(i))
			if w.op(opSub, true, r11, direct(streamReg(j))); alike {
				w.jump(equal, inStep)
			}
			w.op(opLea, true, r11, indexed(r11, r12, 0, -1))
			w.op(opLea, true, r12, indexed(r12, r12, 0, -1))
			w.op(opCmp, true, r11, direct(r12))
			w.jump(below, overlap)
			w.bind(inStep)
		}
	}
}

// gather makes a vector of the lanes that value leaves in R11, one at a time.
func (w *vectorWriter) gather(to reg, shift uint8, value func(lane int)) {
	for i := range w.lanes {
		value(i)
		w.op(opMovTo, shift == 3, r11, w.lane(i, shift))
	}
	w.sized(shift).unary(opMovups, to, w.lane(0, shift))
}

// prepare fills the registers that are set before the loop.
func (w *vectorWriter) prepare() {
	for i, step := range w.Steps {
		switch v := w.sized(step.Shift); step.Op {
		case ir.Param:
			w.regs[i] = w.newReg()
			v.broadcast(w.regs[i], w.argument(int(step.Aux)))
		case ir.Phi:
			w.regs[i], w.strides[i] = w.newReg(), w.newReg()
			w.gather(w.regs[i], step.Shift, func(turn int) {
				if w.Downwards {
					turn = w.lanes - 1 - turn
				}
				w.op(opMov, true, r11, w.argument(int(step.Aux)))
				w.opImm(opAdd, true, direct(r11), int64(turn)*step.Stride)
			})
			v.unary(opMovups, w.strides[i], v.repeated(uint64(int64(w.lanes)*step.Stride)))
		}
	}
	for _, r := range w.Reductions {
		w.accumulators = append(w.accumulators, w.startReduction(r))
	}
}

// turns does one vector's worth of them. A step's register is none of its inputs', and is free after its last use.
func (w *vectorWriter) turns() {
	lastUse := make([]int, len(w.Steps))
	for i, step := range w.Steps {
		for _, input := range step.Inputs {
			lastUse[input] = i
		}
	}
	for _, r := range w.Reductions {
		lastUse[r.Inputs[0]] = len(w.Steps)
	}
	lasts := func(step int) bool { return w.Steps[step].Op == ir.Param || w.Steps[step].Op == ir.Phi }
	for i, step := range w.Steps {
		if lasts(i) {
			continue
		}
		if step.Op != ir.Store {
			w.regs[i] = w.newReg()
		}
		w.sized(step.Shift).step(step, w.regs[i])
		for _, input := range step.Inputs {
			if lastUse[input] == i && !lasts(input) {
				w.free |= 1 << (w.regs[input] - xmm0)
			}
		}
	}
	for i, r := range w.Reductions {
		w.accumulate(r, w.accumulators[i])
	}
	for i, step := range w.Steps {
		if step.Op == ir.Phi {
			w.sized(step.Shift).integer(ir.Add, w.regs[i], w.regs[i], w.strides[i])
		}
	}
}
