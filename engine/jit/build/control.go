package build

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

const (
	// minEvidence is how often a branch must have gone one way before the other is left out.
	minEvidence = 20
	// maxRetired is how often a method's code may be given up before it stops betting on branches.
	maxRetired = 6
)

func (b *builder) control(in *rc.Instr) {
	s := b.scope
	switch op := in.Base; {
	case op <= rc.IfLe:
		b.branch(in, ir.Cond(op-rc.IfEq), s.regs[in.B], s.regs[in.C])
	case op <= rc.IfLeImm:
		x := s.regs[in.B]
		b.branch(in, ir.Cond(op-rc.IfEqImm), x, b.Const(x.Type, int64(in.Y)))
	case op == rc.Switch:
		b.multiway(in, s.regs[in.B])
	case op == rc.Throw:
		b.checkNotNull(s.regs[in.B])
		b.throw(s.regs[in.B])
	case op == rc.Return && s.caller == nil:
		b.end(ir.Return, s.regs[in.B])
	case op == rc.Return:
		b.complete(s.returns, s.regs[in.B])
	case op == rc.ReturnVoid && s.caller == nil:
		b.end(ir.Return)
	case op == rc.ReturnVoid:
		b.complete(s.returns, nil)
	default:
		if op == rc.Loop {
			b.countLoop(in)
		}
		b.jump(rc.Target(s.index, in.X))
	}
}

// neverGoes reports whether it is worth betting that the current instruction does not go some way.
func (b *builder) neverGoes(way int) bool {
	this, all := hits(b.scope.instr(), way)
	return this == 0 && all >= minEvidence && b.mayBet()
}

func (b *builder) branch(in *rc.Instr, cond ir.Cond, x, y *ir.Value) {
	taken, next := rc.Target(b.scope.index, in.X), b.scope.index+1
	_, _, known := b.test(ir.Branch, cond, x, y)
	switch {
	case !known && b.neverGoes(0):
		b.betOnBranch(cond.Negated(x.Type), x, y)
		b.jump(next)
	case !known && b.neverGoes(1):
		b.betOnBranch(cond, x, y)
		b.jump(taken)
	default:
		otherwise := b.fork(cond, x, y, probability(in, 0))
		if b.count(&in.Counts[0]); b.block != nil {
			b.jump(taken)
		}
		if b.goTo(otherwise) {
			b.count(&in.Counts[1])
			b.jump(next)
		}
	}
}

// betOnBranch guards the way that a branch has always gone. After a comparison of longs or floats
// it leaves to that instruction, so that the comparison's int need never be computed.
func (b *builder) betOnBranch(cond ir.Cond, x, y *ir.Value) {
	s := b.scope
	b.detour(s, func() {
		if x.Op == ir.Compare && s.flow.BlockAt[s.index] == nil {
			if before := &s.body.Code[s.index-1]; before.Base > rc.DRem && before.Base <= rc.DCmpG && before.A == s.instr().B {
				s.regs[before.B], s.regs[before.C] = x.Args[0], x.Args[1]
				s.moveTo(s.index - 1)
			}
		}
		b.guard(cond, x, y, rc.SeenReached)
	})
}

// span is a run of a switch's keys that go the same way. It reaches up to the next span's start.
type span struct {
	start  int64
	target int // one of the switch's ways, or untaken
	weight float64
}

const untaken = -1

func (b *builder) multiway(in *rc.Instr, key *ir.Value) {
	cases, index := in.Site.Cases, b.scope.index
	if key.IsConst() {
		b.jump(rc.Target(index, cases.Jumps[cases.Choose(int32(key.Aux))]))
		return
	}
	var spans []span
	shares, prunable := switchProfile(cases), b.mayBet()
	// Ways that go to one place are one, so that it does not matter which of them was counted.
	first, reached := map[int32]int{}, map[int32]bool{}
	for way, jump := range slices.Backward(cases.Jumps) {
		first[jump], reached[jump] = way, reached[jump] || shares[way] > 0
	}
	extend := func(start int64, way int, weight float64) {
		target := first[cases.Jumps[way]]
		if prunable && !reached[cases.Jumps[way]] {
			target = untaken
		}
		if last := len(spans) - 1; last >= 0 && spans[last].target == target {
			spans[last].weight += weight
		} else {
			spans = append(spans, span{start, target, weight + 1e-4})
		}
	}
	others, next := len(cases.Keys), int64(-1<<31)
	for way, k := range cases.Keys {
		if int64(k) > next {
			extend(next, others, shares[others]/2)
		}
		extend(int64(k), way, shares[way])
		next = int64(k) + 1
	}
	if next < 1<<31 {
		extend(next, others, shares[others]/2)
	}
	b.search(key, spans)
}

// switchProfile is the share of each way. Without evidence they are all alike.
//
//go:norace
func switchProfile(cases *rc.Cases) []float64 {
	shares, all := make([]float64, len(cases.Hits)), 0.0
	for way := range shares {
		shares[way] = float64(cases.Hits[way])
		all += shares[way]
	}
	for way := range shares {
		if shares[way] /= all; all < minEvidence*float64(len(shares)) {
			shares[way] = 1 / float64(len(shares))
		}
	}
	return shares
}

func weightOf(spans []span) (weight float64) {
	for _, s := range spans {
		weight += s.weight
	}
	return weight
}

// search builds a table where the keys are dense, and otherwise halves the weight at each comparison.
func (b *builder) search(key *ir.Value, spans []span) {
	const minTable, maxSparseness = 7, 8
	if len(spans) == 1 {
		b.takeWay(spans[0].target)
		return
	}
	total, last := weightOf(spans), len(spans)-1
	if low, high := spans[1].start, spans[last].start; len(spans) >= minTable && high-low <= maxSparseness*int64(len(spans)) {
		offset := b.arithmetic(ir.Sub, key, b.Int(low))
		outside := b.fork(ir.Below, offset, b.Int(high-low), weightOf(spans[1:last])/total)
		if b.block != nil {
			b.table(offset, spans[1:])
		}
		if b.goTo(outside) {
			b.search(key, []span{spans[0], spans[last]})
		}
		return
	}
	split, left := 1, spans[0].weight
	for split < last && left+spans[split].weight/2 < total/2 {
		left, split = left+spans[split].weight, split+1
	}
	right := b.fork(ir.Lt, key, b.Int(spans[split].start), left/total)
	if b.block != nil {
		b.search(key, spans[:split])
	}
	if b.goTo(right) {
		b.search(key, spans[split:])
	}
}

// table jumps by an offset from the first span's start. The last span only marks the end.
func (b *builder) table(offset *ir.Value, spans []span) {
	from, covered := b.here(), spans[:len(spans)-1]
	b.add(ir.Switch, ir.Void, offset)
	var targets []int
	total := weightOf(covered)
	for i, s := range covered {
		way := slices.Index(targets, s.target)
		if way < 0 {
			way, targets = len(targets), append(targets, s.target)
			from.block.AddEdge(b.NewBlock(0))
		}
		from.block.Succs[way].Freq += from.block.Freq * s.weight / total
		for range spans[i+1].start - s.start {
			from.block.Table = append(from.block.Table, way)
		}
	}
	for way, target := range targets {
		b.goTo(point{from.block.Succs[way], from.facts})
		b.takeWay(target)
	}
}

func (b *builder) takeWay(way int) {
	if way == untaken {
		b.trap(rc.SeenReached)
		return
	}
	cases := b.scope.instr().Site.Cases
	b.count(&cases.Hits[way])
	b.jump(rc.Target(b.scope.index, cases.Jumps[way]))
}

// hasHandlers reports whether the current instruction lies in any handler's range, in any inlined frame.
func (b *builder) hasHandlers() bool {
	for s := b.scope; s != nil; s = s.caller {
		if len(s.body.HandlersAt(s.index)) > 0 {
			return true
		}
	}
	return false
}

// catchType is nil for a handler that catches everything.
func (s *scope) catchType(h rc.Handler) (_ *classloader.Class, resolved bool) {
	if h.CatchType == 0 {
		return nil, true
	}
	class, err := s.body.Method.Class.ResolveClass(nil, h.CatchType)
	return class, err == nil
}

// throw ends the current path by passing an exception to the handlers of each inlined frame in turn.
func (b *builder) throw(exception *ir.Value) {
	for s := b.scope; s != nil; s = s.caller {
		for _, h := range s.body.HandlersAt(s.index) {
			class, resolved := s.catchType(h)
			if !resolved {
				trap := b.add(ir.Trap, ir.Void, exception)
				trap.Blame, trap.Exit, b.block = rc.SeenThrow, &ir.Exit{State: b.scope.stateOver()}, nil
				return
			}
			var uncaught point
			if class != nil {
				uncaught = b.forkOnType(exception, class, 0.5)
			}
			if b.block != nil {
				b.detour(s, func() {
					s.regs[s.body.Caught] = exception
					b.jump(h.Target)
				})
			}
			if !b.goTo(uncaught) {
				return
			}
		}
	}
	b.end(ir.Throw, exception)
}
