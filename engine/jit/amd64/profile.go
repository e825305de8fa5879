package amd64

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/regcode"
	"actorjvm/heap/mem"
)

// noteReceiver keeps a call's type profile as the interpreter's inline cache does, but fills no entry.
func (e *emitter) noteReceiver(v *ir.Value, result reg) {
	var site regcode.Site
	field := func(p *uint32) operand { return at(rax, int(mem.Of(p)-mem.Of(&site))) }
	class, done := e.arg(v, 0).Reg, e.newLabel()
	e.movImm(rax, uint64(v.Aux))
	for i := range site.Receivers {
		e.op(opLea, true, rcx, field(&site.Receivers[i].Count))
		e.op(opCmp, false, class, field((*uint32)(&site.Receivers[i].Class)))
		e.jump(equal, done)
	}
	e.op(opLea, true, rcx, field(&site.Others))
	e.opImm(opCmp, false, field((*uint32)(&site.Receivers[len(site.Receivers)-1].Class)), 0)
	noted := e.newLabel()
	e.jump(equal, e.detour(noted, func() { e.movImm(result, 0) }))
	e.bind(done)
	e.opImm(opAdd, false, at(rcx, 0), 1)
	e.movImm(result, 1)
	e.bind(noted)
}
