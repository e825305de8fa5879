package amd64

import "actorjvm/engine/jit/ir"

// A hash code's accumulators take turns, oldest first, so that no vector waits for the product of the one before.
const hashAccumulators = 4

func power(base int32, exponent int) uint64 {
	product := int32(1)
	for range exponent {
		product *= base
	}
	return uint64(product)
}

// startReduction gives a reduction its accumulators.
func (w *vectorWriter) startReduction(r ir.VectorReduction) (accumulators []reg) {
	v, last := w.sized(r.Shift), w.newReg()
	switch {
	case r.Op == ir.Mul:
		v.unary(opMovups, last, v.repeated(1))
	case r.Op != ir.Add && r.Op != ir.Xor:
		v.broadcast(last, w.argument(r.Start))
	case r.Factor == 1:
		v.clear(last)
	default:
		for range hashAccumulators - 1 {
			accumulators = append(accumulators, w.newReg())
			v.clear(accumulators[len(accumulators)-1])
		}
		// The start goes in the last lane, as if it were the element before the first.
		w.gather(last, r.Shift, func(lane int) {
			if w.movImm(r11, 0); lane == w.lanes-1 {
				w.op(opMov, false, r11, w.argument(r.Start))
			}
		})
	}
	return append(accumulators, last)
}

func (w *vectorWriter) accumulate(r ir.VectorReduction, accumulators []reg) {
	v, input, oldest := w.sized(r.Shift), w.regs[r.Inputs[0]], accumulators[0]
	if r.Op == ir.Mul && r.Shift == 3 {
		v.multiplyLongs(xmm15, oldest, input)
		v.unary(opMovaps, oldest, direct(xmm15))
		return
	}
	if r.Factor == 1 {
		v.integer(r.Op, oldest, oldest, input)
		return
	}
	v.binary(opPmulld, xmm15, oldest, v.repeated(power(r.Factor, hashAccumulators*w.lanes)))
	for i, newer := range accumulators[1:] {
		v.unary(opMovaps, accumulators[i], direct(newer))
	}
	v.integer(ir.Add, accumulators[hashAccumulators-1], xmm15, input)
}

// finish folds the accumulators' lanes into the reduction's outcome, which holds its start.
func (w *vectorWriter) finish(r ir.VectorReduction, accumulators []reg, outcome operand) {
	v, wide, all := w.sized(r.Shift), r.Shift == 3, accumulators[0]
	for _, newer := range accumulators[1:] {
		v.binary(opPmulld, all, all, v.repeated(power(r.Factor, w.lanes)))
		v.integer(ir.Add, all, all, newer)
	}
	if w.op(opMov, true, r11, outcome); r.Factor != 1 {
		w.movImm(r11, 0)
		v.binary(opPmulld, all, all, v.constant(func(lane int) uint64 { return power(r.Factor, w.lanes-1-lane) }))
	}
	v.unary(opMovupsTo, all, w.lane(0, r.Shift))
	for i := range w.lanes {
		switch lane := w.lane(i, r.Shift); r.Op {
		case ir.Min:
			w.op(opCmp, wide, r11, lane)
			w.op(opCmov|opcode(greater), wide, r11, lane)
		case ir.Max:
			w.op(opCmp, wide, r11, lane)
			w.op(opCmov|opcode(less), wide, r11, lane)
		default:
			w.op(scalarOpcode(r.Op), wide, r11, lane)
		}
	}
	w.op(opMovTo, true, r11, outcome)
}
