package regalloc

import (
	"math/bits"
	"slices"

	"actorjvm/engine/jit/ir"
)

type file = [NumRegs]*ir.Value

type allocator struct {
	*liveness
	*Allocation
	machine *Machine

	block          *ir.Block
	at             int32
	file           file
	regOf          []Reg // by id
	live           valueSet
	spilled        []bool
	atEntry, atEnd []file // by block index
	regs           []Reg  // a slab for Assignment.Args
}

// Allocate works on an analysed function.
func Allocate(f *ir.Func, m *Machine) *Allocation {
	n := f.NumValues()
	a := &allocator{
		liveness: analyze(f, m), machine: m, regOf: slices.Repeat([]Reg{None}, n), live: make(valueSet, (n+63)/64), spilled: make([]bool, n),
		Allocation: &Allocation{Values: make([]Assignment, n), Moves: make([][]Move, len(f.Blocks))},
		atEntry:    make([]file, len(f.Blocks)), atEnd: make([]file, len(f.Blocks)),
	}
	for _, b := range f.Blocks {
		a.enter(b)
		for i, v := range b.Values {
			if a.at = a.starts[b.Index] + int32(i); v.Op != ir.Phi {
				a.value(v)
			}
		}
		a.atEnd[b.Index] = a.file
	}
	for _, b := range f.Blocks {
		if len(b.Succs) == 1 {
			a.connect(b, b.Succs[0])
		}
	}
	a.assignSlots()
	return a.Allocation
}

func (a *allocator) bankOf(v *ir.Value) RegSet {
	if v.Type.IsFloat() {
		return a.machine.Float
	}
	return a.machine.General
}

func (a *allocator) put(v *ir.Value, r Reg) { a.file[r], a.regOf[v.ID] = v, r }

func (a *allocator) release(v *ir.Value) {
	if r := a.regOf[v.ID]; r != None {
		a.file[r], a.regOf[v.ID] = nil, None
	}
}

// evict takes a live value out of its register.
func (a *allocator) evict(v *ir.Value) {
	a.spilled[v.ID] = true
	a.release(v)
}

func (a *allocator) free(among RegSet) (free RegSet) {
	for ; among != 0; among &= among - 1 {
		if r := bits.TrailingZeros32(uint32(among)); a.file[r] == nil {
			free |= 1 << r
		}
	}
	return free
}

// farthest is the value in some registers that is needed last, and how far off that is.
func (a *allocator) farthest(among RegSet) (victim *ir.Value, distance int32) {
	for r, held := range a.file {
		if held != nil && among.Has(Reg(r)) {
			if d := a.distance(held, a.block, a.at); victim == nil || d > distance {
				victim, distance = held, d
			}
		}
	}
	return victim, distance
}

// take finds a register for v, by the first of the hints that is free. It may evict.
func (a *allocator) take(v *ir.Value, taken RegSet, hints ...Reg) Reg {
	among := a.bankOf(v) &^ taken
	free := a.free(among)
	if free == 0 {
		victim, _ := a.farthest(among)
		r := a.regOf[victim.ID]
		a.evict(victim)
		return r
	}
	for _, hint := range hints {
		if free.Has(hint) {
			return hint
		}
	}
	// The highest registers are the last that arguments and hints want.
	return Reg(31 - bits.LeadingZeros32(uint32(free)))
}

// phiHint is the register of the phi that v flows into, or of another of its inputs.
func (a *allocator) phiHint(v *ir.Value) Reg {
	if phi := a.values[v.ID].phi; phi != nil {
		return a.values[phi.ID].preferred
	}
	return None
}

func (a *allocator) value(v *ir.Value) {
	assignment, life := &a.Values[v.ID], &a.values[v.ID]
	assignment.Reg = None
	taken := a.loadArgs(v, assignment)
	first, second := None, None
	if len(v.Args) > 0 {
		if first = assignment.Args[0]; v.Op.Commutes() {
			second = assignment.Args[1]
		}
	}
	// A slow path reads the arguments and the state after the result's register may have been written.
	early := v.Type != ir.Void && v.Op != ir.Call && v.Exit != nil
	if early {
		assignment.Reg = a.take(v, taken, a.phiHint(v), life.preferred)
	}
	if v.KeepsNoRegister() {
		a.clobberAll(v)
	}
	if v.Exit != nil {
		a.describeExit(v, assignment)
	}
	for i, arg := range v.Args {
		if r := assignment.Args[i]; arg.Floats() && r != None {
			a.release(arg)
		}
	}
	for _, dead := range life.last {
		a.live.remove(dead)
		a.release(dead)
	}
	if v.Type == ir.Void {
		return
	}
	if v.Op == ir.Param && int(v.Aux) < len(a.machine.Args) {
		first = a.machine.Args[v.Aux]
		assignment.Reg = a.take(v, 0, first)
	} else if !early {
		// An argument that is evicted here is still in its register when the operation reads it.
		assignment.Reg = a.take(v, 0, a.phiHint(v), first, second, life.preferred)
	}
	if phi := life.phi; phi != nil && a.values[phi.ID].preferred == None {
		a.values[phi.ID].preferred = assignment.Reg
	}
	if !life.unused {
		a.put(v, assignment.Reg)
		a.live.add(v)
	}
}

// loadArgs brings the arguments to where v needs them, and returns their registers.
func (a *allocator) loadArgs(v *ir.Value, assignment *Assignment) (taken RegSet) {
	if len(a.regs) < len(v.Args) {
		a.regs = make([]Reg, 256+len(v.Args))
	}
	assignment.Args, a.regs = a.regs[:len(v.Args)], a.regs[len(v.Args):]
	for i, arg := range v.Args {
		if r := a.regOf[arg.ID]; r != None && a.machine.Need(v, i) != Anywhere {
			taken |= 1 << r
		}
	}
	for i, arg := range v.Args {
		need := a.machine.Need(v, i)
		wanted := need == Register || !arg.Floats() && (need == RegisterOrConstant ||
			need == Rather && a.free(a.bankOf(arg)) != 0 && !slices.Contains(a.values[v.ID].last, arg))
		if a.regOf[arg.ID] == None && wanted {
			r := a.take(arg, taken, a.phiHint(arg))
			a.put(arg, r)
			taken |= 1 << r
			assignment.Loads = append(assignment.Loads, Move{Place{arg, r}, Place{arg, None}})
		}
	}
	for i, arg := range v.Args {
		assignment.Args[i] = a.regOf[arg.ID]
	}
	return taken
}

// clobberAll empties the registers for a call. Whatever its exit holds must outlast it too.
func (a *allocator) clobberAll(call *ir.Value) {
	call.EachHeld(func(held []*ir.Value) {
		for _, v := range held {
			a.spilled[v.ID] = !v.Floats()
		}
	})
	for _, held := range a.file {
		if held != nil && slices.Contains(a.values[call.ID].last, held) {
			a.release(held)
		} else if held != nil {
			a.evict(held)
		}
	}
}

func (a *allocator) describeExit(v *ir.Value, assignment *Assignment) {
	registers := a.file
	assignment.File = &registers
	if (v.Op == ir.Guard || v.Op == ir.Trap) && v.Snapshots == nil {
		return // it reaches no safepoint before its frame is gone
	}
	if v.Op == ir.Call {
		// The callee keeps the arguments.
		for _, dead := range a.values[v.ID].last {
			a.live.remove(dead)
		}
		v.EachHeld(func(held []*ir.Value) {
			for _, h := range held {
				if !h.Floats() {
					a.live.add(h)
				}
			}
		})
	}
	for held := range a.all(a.live) {
		if held.Type == ir.Ref {
			assignment.Refs = append(assignment.Refs, held)
		}
	}
}

// assignSlots lets values share a slot when their lives do not overlap in the blocks' order.
func (a *allocator) assignSlots() {
	var spilled []*lifetime
	for id := range a.Values {
		if a.Values[id].Slot = -1; a.spilled[id] && a.values[id].value != nil {
			spilled = append(spilled, &a.values[id])
		}
	}
	slices.SortFunc(spilled, func(x, y *lifetime) int { return int(x.start - y.start) })
	var busyUntil []int32
	for _, life := range spilled {
		slot := slices.IndexFunc(busyUntil, func(end int32) bool { return end < life.start })
		if slot < 0 {
			slot, busyUntil = len(busyUntil), append(busyUntil, 0)
		}
		busyUntil[slot], a.Values[life.value.ID].Slot = life.end, int32(slot)
	}
	a.Slots = len(busyUntil)
}
