package regcode

import (
	"math"
	"slices"

	"actorjvm/classloader"
	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/heap/mem"
)

// maxInstrs bounds what copying subroutines may grow a method to.
const maxInstrs = 1 << 20

const maxBrief = 16

// Translate gives a body of a linked class its Code, once. Unless direct, heap accesses stay Slow.
func (b *Body) Translate(ws *Workspaces, direct bool) error {
	b.translation.Do(func() {
		t := translator{Body: b, workspace: ws.borrow(), pool: &b.Method.Class.File.Pool, direct: direct}
		b.failure = t.translate()
		ws.idle.Put(t.workspace)
		b.translated.Store(b.failure == nil)
	})
	return b.failure
}

// block is a run of bytecode with one entry, as part of one call of a subroutine.
type block struct {
	bci   int
	call  *subroutineCall
	stack []operand // on entry; only the kinds count
	start int       // in Code; -1 until it is emitted
}

// subroutineCall is a jsr in progress. Each gets its own copy of the subroutine.
type subroutineCall struct {
	outer          *subroutineCall
	entry, returns int
	local          int // where the return address is kept
	blocks         map[int]*block
}

// patch is a jump to a block that may not be emitted yet.
type patch struct {
	from   int // the instruction
	slot   int // of a switch's jumps, or -1 for X
	target *block
}

type handlerPatch struct {
	handler *Handler
	target  *block
}

type translator struct {
	*Body
	*workspace
	pool   *classfile.Pool
	direct bool

	localReg []Reg
	lock     Reg // of a synchronized method; or what a constructor freezes
	unlocker *block

	calls     []*subroutineCall
	mayBeWide []bool // by bci; see findWideTops

	current    *block
	decoded    bytecode.Instruction
	bci        int
	handlers   uint16
	blockStart int
	sites      []Site
	regs       []Reg
}

func (t *translator) translate() error {
	if !t.Intrinsic {
		t.Source = t.Method.Code()
	}
	t.Handlers = [][]Handler{nil}
	t.Code, t.Notes = t.code[:0], t.notes[:0]
	t.numberLocals()
	t.prologue()
	if t.Source == nil {
		t.nativeBody()
	} else {
		t.findLeaders()
		t.jump(0, nil)
	}
	for len(t.pending) > 0 && len(t.Code) < maxInstrs {
		next := slices.MinFunc(t.pending, func(a, b *block) int { return a.bci - b.bci })
		t.pending = slices.DeleteFunc(t.pending, func(b *block) bool { return b == next })
		t.emitBlock(next)
	}
	if len(t.pending) > 0 || t.Regs > math.MaxUint16 || len(t.Handlers) > math.MaxUint16 {
		t.Code, t.Notes = nil, nil
		return classloader.Throw("InternalError", "method %s is too large", t.Method)
	}
	t.finish()
	return nil
}

// numberLocals puts the parameters first, leaving out the second slots of longs and doubles.
func (t *translator) numberLocals() {
	t.Locals = len(t.Params)
	if t.Source != nil {
		t.localReg = make([]Reg, 0, t.Source.MaxLocals)
		for i := range len(t.Params) {
			t.localReg = append(t.localReg, Reg(i))
			if isWide(t.Params[i]) {
				t.localReg = append(t.localReg, unnumbered)
			}
		}
		for len(t.localReg) < int(t.Source.MaxLocals) {
			t.localReg = append(t.localReg, unnumbered)
		}
		for i, r := range t.localReg {
			if r == unnumbered {
				t.localReg[i] = Reg(t.Locals)
				t.Locals++
			}
		}
	}
	if t.synchronized() || t.freezes() {
		t.lock = Reg(t.Locals)
		t.Locals++
	}
	// Calls always copy two arguments, and may add an appendix.
	t.Caught, t.Regs = Reg(t.Locals), max(2, t.Locals+1)
}

const unnumbered = math.MaxUint16

func (t *translator) synchronized() bool {
	return t.Method.Flags.Has(classfile.Synchronized) && t.Method.Name != "<clinit>"
}

// freezes reports whether the method is a constructor whose end the memory must hear of (JLS 17.5.1).
func (t *translator) freezes() bool {
	return !t.direct && t.Method.Name == "<init>" && slices.ContainsFunc(t.Method.Class.Fields, func(f classloader.Field) bool {
		return !f.IsStatic() && f.Flags.Has(classfile.Final)
	})
}

func (t *translator) prologue() {
	if t.freezes() {
		t.emit(Instr{Base: Move, A: t.lock}, 'L')
	}
	if t.Method.Class.Super == nil && t.Method.Name == "<init>" {
		t.emit(Instr{Base: RegisterFinalizer}, 0)
	}
	if !t.synchronized() {
		return
	}
	if t.Method.IsStatic() {
		t.emit(Instr{Base: Const, A: t.lock, X: int32(t.Method.Class.Mirror)}, 'L')
	} else {
		t.emit(Instr{Base: Move, A: t.lock}, 'L')
	}
	t.emit(Instr{Base: MonitorEnter, B: t.lock}, 0)
	t.unlocker = &block{bci: math.MaxInt32, start: -1}
	t.pending = append(t.pending, t.unlocker)
}

func (t *translator) nativeBody() {
	t.handlers = t.handlersAt()
	site := t.newSite(len(t.Params))
	for i := range site.Args {
		site.Args[i] = Reg(i)
	}
	t.emit(Instr{Base: Native, A: t.Caught, Site: site}, StackKind(t.Result))
	t.leave(t.Caught)
}

// leave returns from the method, with the value in a register unless it is void.
func (t *translator) leave(value Reg) {
	if t.handlers = 0; t.synchronized() {
		t.emit(Instr{Base: MonitorExit, B: t.lock}, 0)
	} else if t.freezes() {
		t.emit(Instr{Base: Freeze, B: t.lock}, 0)
	}
	if t.Result == 'V' {
		t.emit(Instr{Base: ReturnVoid}, 0)
	} else {
		t.emit(Instr{Base: Return, B: value}, 0)
	}
}

// decode's result is good until the next call.
func (t *translator) decode(bci int) *bytecode.Instruction {
	in := &t.decoded
	if err := in.Decode(t.Source.Bytes, bci); err != nil {
		panic("regcode: " + t.Method.String() + " was not verified: " + err.Error())
	}
	return in
}

func (t *translator) findLeaders() {
	code := t.Source.Bytes
	t.leaders, t.blocks = zeroed(t.leaders, len(code)+1), zeroed(t.blocks, len(code))
	for bci := 0; bci < len(code); {
		in := t.decode(bci)
		if in.Op.HasTarget() {
			for target := range in.Targets(code, bci) {
				t.leaders[target] = true
			}
		}
		bci += in.Length
	}
	for _, h := range t.Source.Handlers {
		t.leaders[h.Start], t.leaders[h.End], t.leaders[h.Target] = true, true, true
	}
}

// blockAt finds or queues the block at bci, to be entered with a stack of the given kinds.
func (t *translator) blockAt(bci int, call *subroutineCall, stack []operand) *block {
	b := t.blocks[bci]
	if call != nil {
		b = call.blocks[bci]
	}
	if b != nil {
		return b
	}
	b = t.newBlock(bci, call, stack)
	if call != nil {
		call.blocks[bci] = b
	} else {
		t.blocks[bci] = b
	}
	t.pending = append(t.pending, b)
	return b
}

// branch aims the last instruction at a block. The stack must be settled.
func (t *translator) branch(slot, bci int, call *subroutineCall) {
	t.patches = append(t.patches, patch{len(t.Code) - 1, slot, t.blockAt(bci, call, t.stack)})
}

func (t *translator) jump(bci int, call *subroutineCall) {
	t.settle()
	t.emit(Instr{Base: Goto}, 0)
	t.branch(-1, bci, call)
}

func (t *translator) emitBlock(b *block) {
	if last := len(t.patches) - 1; last >= 0 {
		if p := t.patches[last]; p.target == b && p.from == len(t.Code)-1 && t.Code[p.from].Base == Goto {
			t.patches, t.Code, t.Notes = t.patches[:last], t.Code[:p.from], t.Notes[:p.from]
		}
	}
	b.start, t.blockStart, t.current = len(t.Code), len(t.Code), b
	if b == t.unlocker {
		t.bci, t.handlers = 0, 0
		t.emit(Instr{Base: MonitorExit, B: t.lock}, 0)
		t.emit(Instr{Base: Throw, B: t.Caught}, 0)
		return
	}
	t.stack = t.stack[:0]
	for i, entry := range b.stack {
		t.stack = append(t.stack, operand{kind: entry.kind, reg: t.home(i)})
	}
	t.bci = b.bci
	t.handlers = t.handlersAt()
	for {
		in := t.decode(t.bci)
		t.instruction(in)
		if !in.Op.FallsThrough() || in.Op == bytecode.Jsr {
			return
		}
		if next := t.bci + in.Length; t.leaders[next] || in.Op.HasTarget() {
			t.jump(next, b.call)
			return
		}
		t.bci += in.Length
	}
}

// handlersAt makes the list of handlers for the current block.
func (t *translator) handlersAt() uint16 {
	var list []Handler
	var targets []*block
	catchesAll := false
	for i := 0; t.Source != nil && i < len(t.Source.Handlers) && !catchesAll; i++ {
		if h := t.Source.Handlers[i]; int(h.Start) <= t.bci && t.bci < int(h.End) {
			list = append(list, Handler{CatchType: h.CatchType})
			targets = append(targets, t.blockAt(int(h.Target), t.current.call, []operand{{kind: 'L'}}))
			catchesAll = h.CatchType == 0
		}
	}
	if t.unlocker != nil && !catchesAll {
		list, targets = append(list, Handler{}), append(targets, t.unlocker)
	}
	if list == nil {
		return 0
	}
	for i, target := range targets {
		t.catchers = append(t.catchers, handlerPatch{&list[i], target})
	}
	t.Handlers = append(t.Handlers, list)
	return uint16(len(t.Handlers) - 1)
}

// finish aims the jumps. One that goes backwards becomes a Loop, or goes through one.
func (t *translator) finish() {
	for _, p := range t.patches {
		to := p.target.start
		if to <= p.from && t.Code[p.from].Base == Goto {
			t.Code[p.from].Base, t.Code[p.from].Op = Loop, Loop
		} else if to <= p.from {
			t.bci, t.handlers = int(t.Notes[p.from].BCI), 0
			t.emit(Instr{Base: Loop, X: int32((to - len(t.Code)) * InstrSize)}, 0)
			to = len(t.Code) - 1
		}
		if in, bytes := &t.Code[p.from], int32((to-p.from)*InstrSize); p.slot < 0 {
			in.X = bytes
		} else {
			in.Site.Cases.Jumps[p.slot] = bytes
		}
	}
	for _, c := range t.catchers {
		c.handler.Target = c.target.start
	}
	t.FrameSize = mem.Addr(FrameHeader + 8*t.Regs)
	for i := range t.Code {
		if in := &t.Code[i]; in.Base == Return || in.Base == ReturnVoid {
			in.X = int32(t.FrameSize)
		}
	}
	t.code, t.notes, t.Code, t.Notes = t.Code, t.Notes, slices.Clone(t.Code), slices.Clone(t.Notes)
	t.Start = &t.Code[0]
	t.Brief = len(t.Code) <= maxBrief && len(t.patches) == 0 && !slices.ContainsFunc(t.Code, func(in Instr) bool { return in.Base >= InvokeStatic })
}

// emit appends an instruction that writes a result of some kind, or with zero none.
func (t *translator) emit(in Instr, result byte) *Note {
	if in.Base < ArrayLength || t.direct && in.Base < LoadConstant {
		in.Op = in.Base
	}
	t.Code = append(t.Code, in)
	t.Notes = append(t.Notes, Note{BCI: uint16(t.bci), Handlers: t.handlers, Result: result})
	return &t.Notes[len(t.Notes)-1]
}

// newSite takes a site and its arguments from slabs, since a method has many small ones.
func (t *translator) newSite(args int) *Site {
	remaining := 0
	if t.Source != nil {
		remaining = len(t.Source.Bytes) - t.bci
	}
	if len(t.sites) == 0 {
		t.sites = make([]Site, min(1+remaining/24, 16))
	}
	if len(t.regs) < args {
		t.regs = make([]Reg, args+min(remaining/4, 64))
	}
	site := &t.sites[0]
	site.Args, t.sites, t.regs = t.regs[:args:args], t.sites[1:], t.regs[args:]
	return site
}
