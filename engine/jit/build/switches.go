package build

import (
	"slices"

	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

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
