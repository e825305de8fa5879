package amd64

import (
	"slices"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/regalloc"
	"actorjvm/heap"
)

type place = regalloc.Place

func (e *emitter) arg(v *ir.Value, i int) place {
	return place{Value: v.Args[i], Reg: e.Values[v.ID].Args[i]}
}

func (e *emitter) slot(v *ir.Value) operand {
	slot := e.Values[v.ID].Slot
	if slot < 0 {
		panic("amd64: " + v.Definition() + " is in no register and no slot")
	}
	return at(rsp, 8*int(slot))
}

// immediate is a place's integer constant, if an instruction can hold it.
func immediate(p place) (int64, bool) {
	if v := p.Value; v.IsConst() && v.Type == ir.Ref {
		return int64(int32(v.Aux)), true
	}
	return p.Value.Aux, p.Value.IsConst() && !p.Value.Type.IsFloat() && fits32(p.Value.Aux)
}

// operand is where a value can be read. An integer constant is put in scratch.
func (e *emitter) operand(p place, scratch reg) operand {
	v := p.Value
	switch {
	case p.Reg != none:
		return direct(p.Reg)
	case v.Op == ir.Root:
		e.roots[heap.Root(v.Aux)] = true
		return at(heapBase, heap.Root(v.Aux).Offset())
	case !v.IsConst():
		return e.slot(v)
	case v.Type.IsFloat():
		return e.pooled(v.Bits())
	}
	e.movImm(scratch, v.Bits())
	return direct(scratch)
}

func (e *emitter) pooled(bits uint64) operand {
	if e.pool[bits] == 0 {
		e.pool[bits] = e.newLabel()
	}
	return atLabel(e.pool[bits])
}

// load puts a value in a register of either sort. It leaves the flags alone.
func (e *emitter) load(to reg, p place) {
	switch v := p.Value; {
	case p.Reg == none && v.IsConst() && to < xmm0:
		e.movImm(to, v.Bits())
	case p.Reg == none && v.IsConst() && v.Aux == 0:
		e.op(opXorps, false, to, direct(to))
	case p.Reg == none && v.Op == ir.Root:
		e.op(opMov, false, to, e.operand(p, none))
	default:
		e.transfer(direct(to), e.operand(p, none))
	}
}

// inRegister is a place's register, or scratch loaded with its value.
func (e *emitter) inRegister(p place, scratch reg) reg {
	if p.Reg != none {
		return p.Reg
	}
	e.load(scratch, p)
	return scratch
}

// transfer copies 64 bits. From memory to memory it uses RCX.
func (e *emitter) transfer(to, from operand) {
	switch {
	case to == from:
	case to.reg >= xmm0 && from.reg >= xmm0:
		e.op(opMovaps, false, to.reg, from)
	case to.reg >= xmm0 && from.reg == none:
		e.op(opFLoad|double, false, to.reg, from)
	case to.reg >= xmm0:
		e.op(opMovd, true, to.reg, from)
	case from.reg >= xmm0 && to.reg == none:
		e.op(opFStore|double, false, from.reg, to)
	case from.reg >= xmm0:
		e.op(opMovdTo, true, from.reg, to)
	case to.reg != none:
		e.op(opMov, true, to.reg, from)
	case from.reg != none:
		e.op(opMovTo, true, from.reg, to)
	default:
		e.transfer(direct(rcx), from)
		e.transfer(to, direct(rcx))
	}
}

// put writes a value to a register or to a word of memory, using RAX if it must.
func (e *emitter) put(to operand, p place) {
	if to.reg != none {
		e.load(to.reg, p)
	} else if v := p.Value; v.IsConst() && fits32(int64(v.Bits())) {
		e.storeImm(8, to, int64(v.Bits()))
	} else {
		e.transfer(to, direct(e.inRegister(p, rax)))
	}
}

// moveAll makes some moves as if at once. It uses RAX and RCX.
func (e *emitter) moveAll(moves []regalloc.Move) {
	type transfer struct{ to, from operand }
	var room [16]transfer
	pending := room[:0]
	for _, m := range moves {
		if m.From.Reg != none || !m.From.Value.Floats() {
			if t := (transfer{e.operand(m.To, none), e.operand(m.From, none)}); t.to != t.from {
				pending = append(pending, t)
			}
		}
	}
	for len(pending) > 0 {
		ready := slices.IndexFunc(pending, func(t transfer) bool {
			return !slices.ContainsFunc(pending, func(other transfer) bool { return other.from == t.to })
		})
		if ready < 0 {
			// Only cycles are left. Setting one source aside opens one up, and it is finished before the next.
			saved := pending[0].from
			e.transfer(direct(rax), saved)
			for i := range pending {
				if pending[i].from == saved {
					pending[i].from = direct(rax)
				}
			}
			continue
		}
		e.transfer(pending[ready].to, pending[ready].from)
		pending = slices.Delete(pending, ready, ready+1)
	}
	for _, m := range moves {
		if m.From.Reg == none && m.From.Value.Floats() {
			e.put(e.operand(m.To, none), m.From)
		}
	}
}
