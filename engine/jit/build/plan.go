package build

import (
	"slices"

	rc "actorjvm/engine/regcode"
)

// plan is the order in which a body's blocks are built, and what must be known of its loops beforehand.
type plan struct {
	order   []*rc.Block
	blocks  []blockPlan // by the block's index
	hottest float64
}

type blockPlan struct {
	position int // in order, from 1; zero if unreachable
	preds    []*rc.Block
	// The rest is for the target of a retreating edge.
	members     []*rc.Block
	assigned    rc.RegSet
	irreducible bool
	turns       float64 // for each entry
}

func makePlan(body *rc.Body, entry int) *plan {
	flow := body.Flow()
	p := &plan{blocks: make([]blockPlan, len(flow.Blocks)), hottest: 1}
	p.visit(flow.BlockAt[entry])
	slices.Reverse(p.order)
	for i, block := range p.order {
		p.blocks[block.Index].position = i + 1
	}
	hasLoops := false
	for _, header := range slices.Backward(p.order) {
		hasLoops = p.findLoop(body, header) || hasLoops
	}
	if hasLoops {
		freq, _ := p.spread(body, p.order, p.blocks[p.order[0].Index].turns)
		p.hottest = slices.Max(freq)
	}
	return p
}

func (p *plan) visit(block *rc.Block) {
	p.blocks[block.Index].position = -1
	for _, successors := range [...][]*rc.Block{block.Catchers, block.Succs} {
		for _, succ := range successors {
			next := &p.blocks[succ.Index]
			if next.preds = append(next.preds, block); next.position == 0 {
				p.visit(succ)
			}
		}
	}
	p.order = append(p.order, block)
}

func (p *plan) retreats(from, to *rc.Block) bool {
	return p.blocks[from.Index].position >= p.blocks[to.Index].position
}

// findLoop gathers the blocks that lead back to a header. If the entry is among them,
// the loop can be entered elsewhere too.
func (p *plan) findLoop(body *rc.Body, header *rc.Block) bool {
	h := &p.blocks[header.Index]
	h.turns = 1
	var work []*rc.Block
	for _, pred := range h.preds {
		if p.retreats(pred, header) {
			work = append(work, pred)
		}
	}
	if len(work) == 0 {
		return false
	}
	isMember := make([]bool, len(p.blocks))
	for isMember[header.Index] = true; len(work) > 0; {
		block := work[len(work)-1]
		if work = work[:len(work)-1]; !isMember[block.Index] {
			isMember[block.Index], work = true, append(work, p.blocks[block.Index].preds...)
		}
	}
	h.irreducible = header != p.order[0] && isMember[p.order[0].Index]
	h.assigned = body.Flow().NewSet()
	for _, block := range p.order {
		if !isMember[block.Index] {
			continue
		}
		if h.members = append(h.members, block); len(block.Catchers) > 0 {
			h.assigned.Add(body.Caught)
		}
		for i := block.Start; i < block.End; i++ {
			if body.Notes[i].Result != 0 {
				h.assigned.Add(body.Code[i].A)
			}
		}
	}
	if !h.irreducible {
		_, again := p.spread(body, h.members, 1)
		h.turns = 1 / max(1-again, 1e-6)
	}
	return true
}

// spread gives the first of some blocks a frequency and derives the others', after Wu and Larus.
// It also returns how often control comes back to the first.
func (p *plan) spread(body *rc.Body, blocks []*rc.Block, first float64) (freq []float64, again float64) {
	freq = make([]float64, len(p.blocks))
	freq[blocks[0].Index] = first
	for i, block := range blocks {
		if i > 0 {
			freq[block.Index] *= p.blocks[block.Index].turns
		}
		for j, succ := range block.Succs {
			share := freq[block.Index] * probability(&body.Code[block.End-1], j)
			if succ == blocks[0] {
				again += share
			} else if !p.retreats(block, succ) {
				freq[succ.Index] += share
			}
		}
	}
	return freq, again
}
