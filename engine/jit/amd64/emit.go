package amd64

import (
	"maps"
	"slices"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/regalloc"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// maxFrame keeps a frame within a stack's reserve.
const maxFrame = 16 << 10

type emitter struct {
	assembler
	*regalloc.Allocation
	f     *ir.Func
	stubs *Stubs
	code  *compiled.Code

	blocks    []label // by index
	next      *ir.Block
	later     []func() // what is emitted after the blocks: slow paths, then data
	unwinding label
	pool      map[uint64]label
	constants map[uint64]int32
	roots     map[heap.Root]bool
}

// Result is a method's machine code, before it has a place.
type Result struct {
	Code *compiled.Code
	// Roots are those that the code and its sites name.
	Roots map[heap.Root]bool
	asm   assembler
}

// Link gives the bytes for the code's Start.
func (r *Result) Link() []byte { return r.asm.link(r.Code.Start) }

// Emit encodes a function. It returns nil if the frame is too large.
func Emit(f *ir.Func, allocation *regalloc.Allocation, stubs *Stubs) *Result {
	code := &compiled.Code{Body: f.Body, Loop: f.Loop, FrameSize: mem.Addr(8 * allocation.Slots), Assumptions: f.Assumptions}
	if code.FrameSize > maxFrame {
		return nil
	}
	e := &emitter{
		Allocation: allocation, f: f, stubs: stubs, code: code,
		pool: map[uint64]label{}, constants: map[uint64]int32{}, roots: map[heap.Root]bool{},
	}
	e.assembler.code = make([]byte, 0, 12*f.NumValues())
	for range f.Blocks {
		e.blocks = append(e.blocks, e.newLabel())
	}
	e.prologue()
	order, aligned := e.layOut()
	for i, b := range order {
		if e.next = nil; i+1 < len(order) {
			e.next = order[i+1]
		}
		if slices.Contains(aligned, b) {
			e.align(16)
		}
		e.block(b)
	}
	for i := 0; i < len(e.later); i++ {
		e.later[i]()
	}
	e.align(8)
	for _, bits := range slices.Sorted(maps.Keys(e.pool)) {
		e.bind(e.pool[bits])
		e.int64(int64(bits))
	}
	code.Size, code.Sites = len(e.assembler.code), slices.Clone(code.Sites)
	return &Result{code, e.roots, e.assembler}
}

// aside emits a slow path out of line, and returns its start.
func (e *emitter) aside(emit func()) label {
	start := e.newLabel()
	e.later = append(e.later, func() {
		e.bind(start)
		emit()
	})
	return start
}

// detour is aside for a path that comes back to a label.
func (e *emitter) detour(back label, emit func()) label {
	return e.aside(func() {
		emit()
		e.jump(always, back)
	})
}

// prologue hands a call that finds the tripwire raised to the interpreter, which polls or throws.
func (e *emitter) prologue() {
	calls := slices.ContainsFunc(e.f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.Call })
	})
	if e.f.Loop == compiled.NoLoop && (calls || e.code.FrameSize > 1<<10) {
		e.op(opCmp, true, rsp, at(context, tripwire))
		e.jump(belowEq, e.aside(func() {
			e.movImm(rax, uint64(e.f.Body.Method.ID))
			e.jumpStub(e.stubs.Interpret)
		}))
	}
	if e.code.FrameSize > 0 {
		e.opImm(opSub, true, direct(rsp), int64(e.code.FrameSize))
	}
}

// epilogue returns with the carry flag saying whether RAX is an exception.
func (e *emitter) epilogue(throws bool) {
	if e.code.FrameSize > 0 {
		e.opImm(opAdd, true, direct(rsp), int64(e.code.FrameSize))
	} else if !throws {
		e.clearCarry()
	}
	if throws {
		e.setCarry()
	}
	e.ret()
}

// isEmpty reports whether a block only leads on to another.
func (e *emitter) isEmpty(b *ir.Block) bool {
	return b.Index > 0 && len(e.Moves[b.Index]) == 0 && b.Last().Op == ir.Jump &&
		!slices.ContainsFunc(b.Values[:len(b.Values)-1], func(v *ir.Value) bool { return v.Op != ir.Phi || e.storesResult(v) })
}

func (e *emitter) destination(b *ir.Block) *ir.Block {
	for e.isEmpty(b) {
		b = b.Succs[0]
	}
	return b
}

func (e *emitter) labelOf(b *ir.Block) label { return e.blocks[e.destination(b).Index] }

// layOut puts cold blocks last, and a loop's test at its bottom. aligned is the tops of the innermost loops.
func (e *emitter) layOut() (order, aligned []*ir.Block) {
	var cold []*ir.Block
	for _, b := range e.f.Blocks {
		switch {
		case e.isEmpty(b):
		case b.Index > 0 && regalloc.IsCold(e.f, b):
			cold = append(cold, b)
		default:
			order = append(order, b)
		}
	}
	for _, loop := range e.f.Loops {
		header, top := loop.Header, slices.Index(order, loop.Header)
		if top < 0 {
			continue
		}
		bottom := top
		for bottom+1 < len(order) && loop.Contains(order[bottom+1]) {
			bottom++
		}
		leaves := header.Last().Op == ir.Branch && loop.Contains(header.Succs[0]) != loop.Contains(header.Succs[1])
		if latch := order[bottom]; leaves && latch.Last().Op == ir.Jump && e.destination(latch.Succs[0]) == header {
			copy(order[top:], order[top+1:bottom+1])
			order[bottom] = header
		}
		if !loop.HasInner {
			aligned = append(aligned, order[top])
		}
	}
	return append(order, cold...), aligned
}

func (e *emitter) storesResult(v *ir.Value) bool {
	a := &e.Values[v.ID]
	return a.Slot >= 0 && a.Reg != none
}

func (e *emitter) block(b *ir.Block) {
	e.bind(e.blocks[b.Index])
	for _, v := range b.Values {
		a := &e.Values[v.ID]
		for _, load := range a.Loads {
			e.load(load.To.Reg, load.From)
		}
		e.value(v, a.Reg)
		if e.storesResult(v) {
			e.transfer(e.slot(v), direct(a.Reg))
		}
	}
}

func (e *emitter) goTo(b *ir.Block) {
	if e.destination(b) != e.next {
		e.jump(always, e.labelOf(b))
	}
}

func (e *emitter) value(v *ir.Value, result reg) {
	switch op := v.Op; {
	case op == ir.Phi, op == ir.KeepAlive:
	case op == ir.Param:
		if registers := argumentRegs(); int(v.Aux) < len(registers) {
			e.transfer(direct(result), direct(registers[v.Aux]))
		} else {
			e.op(opMov, true, rcx, at(context, moreArgs))
			e.transfer(direct(result), at(rcx, 8*(int(v.Aux)-len(registers))))
		}
	case op == ir.Caught:
		e.mov(false, result, rax)
	case op <= ir.Select:
		e.arithmetic(v, result)
	case op <= ir.Ready:
		e.inspect(v, result)
	case op <= ir.Pause:
		e.memory(v, result)
	case op <= ir.Call:
		e.runtime(v, result)
	default:
		e.terminator(v)
	}
}

func (e *emitter) terminator(v *ir.Value) {
	b := v.Block
	switch v.Op {
	case ir.Jump:
		e.moveAll(e.Moves[b.Index])
		e.goTo(b.Succs[0])
	case ir.Invoked:
		e.goTo(b.Succs[0])
	case ir.Branch:
		cond, yes, no := v.Cond, b.Succs[0], b.Succs[1]
		if e.destination(yes) == e.next || e.destination(no) != e.next && no.Freq > yes.Freq {
			cond, yes, no = cond.Negated(v.Args[0].Type), no, yes
		}
		e.jumpIf(v, cond, e.labelOf(yes))
		e.goTo(no)
	case ir.Switch:
		table := e.aside(func() {
			for _, way := range b.Table {
				e.distanceTo(e.labelOf(b.Succs[way]))
			}
		})
		// Each entry is the distance from its own end.
		e.op(opLea, true, rcx, atLabel(table))
		e.op(opLea, true, rcx, indexed(rcx, e.arg(v, 0).Reg, 2, 4))
		e.op(opMovsxd, true, rax, at(rcx, -4))
		e.op(opAdd, true, rax, direct(rcx))
		e.jumpAt(direct(rax))
	case ir.Trap:
		if len(v.Args) == 0 {
			e.leave(v, compiled.Retry)
			return
		}
		e.load(rax, e.arg(v, 0))
		e.setCarry()
		e.leave(v, compiled.Finish)
	default:
		if len(v.Args) > 0 {
			e.load(rax, e.arg(v, 0))
		}
		e.epilogue(v.Op == ir.Throw)
	}
}
