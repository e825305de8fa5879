package build

import (
	"strings"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap/mem"
)

// The quick tier bets on nothing that a profile would say. Its code keeps that profile instead,
// in the same counters as the interpreter does.

// count adds one to a counter, in the quick tier.
func (b *builder) count(counter *uint32) {
	if b.profiles && b.block != nil {
		b.add(ir.Count, ir.Void).Aux = int64(mem.Of(counter))
	}
}

// countTowardsHot is count that tells the VM of each full batch, a power of two.
func (b *builder) countTowardsHot(counter *uint32, batch int64) {
	if !b.profiles {
		return
	}
	sum := b.add(ir.Count, ir.Int)
	sum.Aux = int64(mem.Of(counter))
	usual := b.fork(ir.Eq, b.arithmetic(ir.And, sum, b.Int(batch-1)), b.Int(0), 1/float64(batch))
	b.exiting(ir.Hot, ir.Void)
	b.meet(usual)
}

func (b *builder) countLoop(in *rc.Instr) { b.countTowardsHot(&in.Counts[0], compiled.LoopBatch) }

// noteReceiver leaves it to the interpreter to enter a new class in the site's cache.
func (b *builder) noteReceiver(site *rc.Site, receiver *ir.Value) {
	noted := b.add(ir.NoteReceiver, ir.Int, b.classOf(receiver))
	noted.Aux = int64(mem.Of(site))
	b.guard(ir.Ne, noted, b.Int(0), 0)
}

// mayBet reports whether a path that the current instruction has never taken may be left out.
func (b *builder) mayBet() bool {
	return !b.quick && !b.scope.has(rc.SeenReached) && b.options.Retired < maxRetired
}

// hits is how often an instruction went each of its ways. Other threads may be counting.
//
//go:norace
func hits(in *rc.Instr, way int) (this, all float64) {
	counts := in.Counts[:]
	if in.Base == rc.Switch {
		counts = in.Site.Cases.Hits
	}
	for i := range counts {
		all += float64(counts[i])
	}
	return float64(counts[way]), all
}

// probability is the chance that the last instruction of a block goes to one of the block's successors.
func probability(in *rc.Instr, way int) float64 {
	ways := 2
	if in.Base == rc.Switch {
		ways = len(in.Site.Cases.Jumps)
	} else if !isIf(in.Base) {
		return 1
	}
	this, all := hits(in, way)
	const prior = 0.1
	return (this + prior) / (all + prior*float64(ways))
}

func isIf(op rc.Op) bool { return op >= rc.IfEq && op <= rc.IfLeImm }

// isForLongRuns reports whether a method's loop serves the whole program, so that its first callers say little about the others.
func isForLongRuns(body *rc.Body) bool {
	m := body.Method
	return m.Class.Name == "jdk/internal/util/ArraysSupport" && strings.HasSuffix(m.Name, "ashCode")
}
