package build

import (
	"slices"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// scope is a method being built: the outermost, or one that is inlined.
type scope struct {
	body *rc.Body
	flow *rc.Flow
	plan *plan

	caller      *scope
	callerState *ir.State
	returns     *join // of the call that this scope stands for
	depth       int   // of inlining, not counting forced inlining
	frames      int   // the bytes of interpreted frames that this scope and its callers would need
	entryFacts  *fact

	cursor
	regs    []*ir.Value
	entries []entry // by block
}

// cursor is the current instruction.
type cursor struct {
	index int
	seen  rc.Seen
	state *ir.State // before it, once asked for
}

// entry is the ways into a block of register code.
type entry struct {
	edges []edge
	// header is set once a loop's first block has been built, and phis by register.
	header *ir.Block
	phis   []*ir.Value
}

type edge struct {
	point
	values []*ir.Value
}

func (b *builder) newScope(body *rc.Body, start int) *scope {
	flow := body.Flow()
	return &scope{
		body: body, flow: flow, plan: makePlan(body, start), frames: int(body.FrameSize), entryFacts: b.facts,
		regs: make([]*ir.Value, body.Regs), entries: make([]entry, len(flow.Blocks)),
	}
}

func (s *scope) instr() *rc.Instr { return &s.body.Code[s.index] }

func (s *scope) has(event rc.Seen) bool { return s.seen&event != 0 }

// moveTo reads what has been seen once, since other threads may add to it.
//
//go:norace
func (s *scope) moveTo(index int) { s.cursor = cursor{index: index, seen: s.body.Notes[index].Seen} }

func (s *scope) capture(live rc.RegSet) *ir.State {
	count := live.Len()
	state := &ir.State{
		Position: &compiled.Position{Body: s.body, Index: s.index}, Caller: s.callerState,
		Regs: make([]rc.Reg, 0, count), Values: make([]*ir.Value, 0, count),
	}
	if s.callerState != nil {
		state.Position.Caller = s.callerState.Position
	}
	for r := range live.All() {
		state.Regs, state.Values = append(state.Regs, r), append(state.Values, s.regs[r])
	}
	return state
}

func (s *scope) stateBefore() *ir.State {
	if s.state == nil {
		s.state = s.capture(s.flow.LiveBefore(s.index))
	}
	return s.state
}

// stateOver is the state while the current instruction's callee runs.
func (s *scope) stateOver() *ir.State { return s.capture(s.flow.LiveOver(s.index)) }

// detour runs build in a scope, on a copy of its registers, and then puts everything back.
func (b *builder) detour(s *scope, build func()) {
	current, at, regs := b.scope, s.cursor, s.regs
	b.scope, s.regs = s, slices.Clone(regs)
	build()
	b.scope, s.cursor, s.regs = current, at, regs
}

// parse builds a scope's blocks, starting from the current point.
func (b *builder) parse(s *scope) {
	b.scope = s
	first := s.plan.order[0]
	s.entries[first.Index].edges = []edge{{b.here(), s.regs}}
	for _, block := range s.plan.order {
		if !b.enter(block) {
			continue
		}
		for i := block.Start; i < block.End && b.block != nil; i++ {
			s.moveTo(i)
			b.instruction(s.instr())
		}
		if b.block != nil {
			b.jump(block.End)
		}
	}
	b.scope = s.caller
}

// jump ends the current path at an instruction that starts a block.
func (b *builder) jump(index int) {
	s := b.scope
	target := s.flow.BlockAt[index]
	e := &s.entries[target.Index]
	switch op := s.body.Code[index].Base; {
	case op == rc.Return && s.caller != nil:
		// Keeping the paths apart lets the caller's test of the result fold on each.
		b.detour(s, func() {
			s.moveTo(index)
			b.instruction(s.instr())
		})
	case e.header == nil:
		e.edges = append(e.edges, edge{b.here(), slices.Clone(s.regs)})
	default:
		b.detour(s, func() {
			s.moveTo(index)
			b.exiting(ir.Poll, ir.Void)
		})
		for r, phi := range e.phis {
			if phi != nil {
				phi.Args = append(phi.Args, s.regs[r])
			}
		}
		b.jumpTo(e.header)
	}
	b.block = nil
}

// enter joins the paths into a block, and reports whether it must be built.
func (b *builder) enter(block *rc.Block) bool {
	s, plan := b.scope, &b.scope.plan.blocks[block.Index]
	e, live := &s.entries[block.Index], s.flow.LiveBefore(block.Start)
	if len(e.edges) == 0 && !plan.irreducible {
		return false
	}
	s.moveTo(block.Start)
	if len(e.edges) > 0 {
		for r := range e.edges[0].values {
			if !live.Has(rc.Reg(r)) {
				e.edges[0].values[r] = nil
			}
		}
		s.regs = b.merge(e.edges)
	} else {
		// Only retreating edges may come here. Until one does, the block is unreachable.
		b.block, s.regs = b.NewBlock(1), make([]*ir.Value, s.body.Regs)
		for r := range live.All() {
			s.regs[r] = b.Const(ir.TypeOf(block.Kinds[r]), 0)
		}
	}
	if plan.members == nil {
		return true
	}
	entry := b.exiting(ir.LoopEntry, ir.Void)
	if entry.Aux = b.Bool(isForLongRuns(s.body)).Aux; !s.has(rc.SeenHoistFail) {
		entry.Blame = rc.SeenHoistFail
	}
	e.header, e.phis = b.NewBlock(b.block.Freq*plan.turns), make([]*ir.Value, s.body.Regs)
	b.jumpTo(e.header)
	if b.block = e.header; plan.irreducible {
		b.facts = s.entryFacts
	}
	for r := range live.All() {
		if plan.irreducible || plan.assigned.Has(r) {
			s.regs[r] = b.add(ir.Phi, s.regs[r].Type, s.regs[r])
			e.phis[r] = s.regs[r]
		}
	}
	s.moveTo(block.Start)
	return true
}

// merge goes on where some paths meet, and returns their values joined. A nil in the first is left out.
func (b *builder) merge(edges []edge) []*ir.Value {
	first := edges[0]
	if b.goTo(first.point); len(edges) == 1 {
		return first.values
	}
	joined, facts := b.NewBlock(0), first.facts
	for _, e := range edges {
		joined.Freq, facts = joined.Freq+e.block.Freq, facts.shared(e.facts)
		e.block.Append(b.NewValue(ir.Jump, ir.Void))
		e.block.AddEdge(joined)
	}
	b.goTo(point{joined, facts})
	for i, v := range first.values {
		if v == nil {
			continue
		}
		known, same := first.facts.of(v), true
		for _, e := range edges[1:] {
			if same = same && e.values[i] == v; v.Type == ir.Ref {
				known = either(known, e.facts.of(e.values[i]))
			}
		}
		if !same {
			phi := b.add(ir.Phi, v.Type)
			for _, e := range edges {
				phi.Args = append(phi.Args, e.values[i])
			}
			phi.Facts, first.values[i] = known, phi
		} else if known.NonNull {
			b.assume(ir.Ne, v, b.null())
		}
	}
	return first.values
}

// join gathers the ways in which the current instruction of a scope can complete.
type join struct {
	scope *scope
	edges []edge
}

func (b *builder) newJoin() *join { return &join{scope: b.scope} }

// complete ends the current path, if there is one, with a result. If the next instruction only tests
// or returns that result, it is built for this path alone, where it often folds.
func (b *builder) complete(j *join, result *ir.Value) {
	if b.block == nil {
		return
	}
	s := j.scope
	in := s.instr()
	if next := in.Next(); result != nil && s.body.Notes[s.index].Result != 0 && s.flow.BlockAt[s.index+1] == nil && next.B == in.A &&
		(next.Base >= rc.IfEqImm && next.Base <= rc.IfLeImm || next.Base == rc.Return) {
		b.detour(s, func() {
			s.regs[in.A] = result
			s.moveTo(s.index + 1)
			b.instruction(next)
		})
	} else {
		j.edges = append(j.edges, edge{b.here(), []*ir.Value{result}})
	}
	b.block = nil
}

// finish goes on after the instruction, with its result in place.
func (b *builder) finish(j *join) {
	if b.block = nil; len(j.edges) > 0 {
		b.set(b.merge(j.edges)[0])
	}
}

// set gives the current instruction its result, if it has one.
func (b *builder) set(result *ir.Value) {
	if s := b.scope; result != nil && s.body.Notes[s.index].Result != 0 {
		s.regs[s.instr().A] = result
	}
}

// meet joins the current path with others that compute nothing.
func (b *builder) meet(others ...point) {
	var edges []edge
	for _, p := range append(others, b.here()) {
		if p.block != nil {
			edges = append(edges, edge{point: p})
		}
	}
	if len(edges) > 0 {
		b.merge(edges)
	}
}
