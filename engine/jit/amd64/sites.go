package amd64

import (
	"slices"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// leave calls the stub that saves the registers and leaves generated code.
func (e *emitter) leave(v *ir.Value, request compiled.Request) {
	e.callStub(e.stubs.exit)
	e.describe(v, request)
}

// describe records the site of the call that has just been emitted.
func (e *emitter) describe(v *ir.Value, request compiled.Request) *compiled.Site {
	a := &e.Values[v.ID]
	site := compiled.Site{
		Return: uint32(len(e.assembler.code)), Request: request, Blame: v.Blame, Position: v.State.Position, Class: v.Subject,
	}
	for _, ref := range a.Refs {
		// A spilled value is in its slot all its life, and may be in a register as well.
		if r := a.RegOf(ref); r != none {
			site.Refs = append(site.Refs, compiled.Location{In: compiled.InRegister, At: int32(r)})
		}
		if slot := e.Values[ref.ID].Slot; slot >= 0 {
			site.Refs = append(site.Refs, compiled.Location{In: compiled.InSlot, At: 8 * slot})
		}
	}
	count := 0
	for s := v.State; s != nil; s = s.Caller {
		count += len(s.Values)
	}
	site.Bindings = make([]compiled.Binding, 0, count)
	for s, depth := v.State, uint8(0); s != nil; s, depth = s.Caller, depth+1 {
		for i, held := range s.Values {
			site.Bindings = append(site.Bindings, compiled.Binding{Depth: depth, Reg: s.Regs[i], Location: e.locate(v, held)})
		}
	}
	for _, s := range v.Snapshots {
		object := compiled.Object{Class: s.Of.Subject, Fields: slices.Clone(s.Fields), Locks: e.locate(v, s.Values[len(s.Fields)])}
		if object.Class.IsArray() {
			object.Length = int32(s.Of.Args[0].Aux)
		}
		for i := range object.Fields {
			object.Fields[i].Location = e.locate(v, s.Values[i])
		}
		site.Objects = append(site.Objects, object)
	}
	e.code.Sites = append(e.code.Sites, site)
	return &e.code.Sites[len(e.code.Sites)-1]
}

// locate finds a value that an exit holds.
func (e *emitter) locate(exit, v *ir.Value) compiled.Location {
	switch v.Op {
	case ir.Const:
		index, pooled := e.constants[v.Bits()]
		if !pooled {
			index = int32(len(e.code.Constants))
			e.constants[v.Bits()], e.code.Constants = index, append(e.code.Constants, v.Bits())
		}
		return compiled.Location{In: compiled.Constant, At: index}
	case ir.Root:
		e.roots[heap.Root(v.Aux)] = true
		return compiled.Location{In: compiled.InRoot, At: int32(v.Aux)}
	case ir.Virtual:
		index := slices.IndexFunc(exit.Snapshots, func(s *ir.Snapshot) bool { return s.Of == v })
		if index < 0 {
			panic("amd64: " + exit.Definition() + " has no snapshot of " + v.String())
		}
		return compiled.Location{In: compiled.Virtual, At: int32(index)}
	}
	if r := e.Values[exit.ID].RegOf(v); r != none {
		return compiled.Location{In: compiled.InRegister, At: int32(r)}
	}
	return compiled.Location{In: compiled.InSlot, At: e.slot(v).disp}
}
