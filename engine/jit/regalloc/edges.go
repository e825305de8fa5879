package regalloc

import (
	"math/bits"
	"slices"

	"actorjvm/engine/jit/ir"
)

// enter chooses what the registers hold at the start of a block.
func (a *allocator) enter(b *ir.Block) {
	a.block, a.at = b, a.starts[b.Index]
	for _, held := range a.file {
		if held != nil {
			a.release(held)
		}
	}
	copy(a.live, a.liveIn[b.Index])
	main := -1
	for i, pred := range b.Preds {
		if pred.Index < b.Index && (main < 0 || pred.Freq > b.Preds[main].Freq) {
			main = i
		}
	}
	if main < 0 {
		return
	}
	inherited := &a.atEnd[b.Preds[main].Index]
	for r, held := range inherited {
		if held != nil && a.live.has(held) {
			a.put(held, Reg(r))
		}
	}
	if len(b.Preds) > 1 {
		calls := b.IsHeader() && a.prepareLoop(b.Loop)
		a.placePhis(b, main, inherited)
		if b.IsHeader() && !calls {
			a.preload(b.Loop)
		}
		for v := range a.all(a.live) {
			a.spilled[v.ID] = a.spilled[v.ID] || a.regOf[v.ID] == None
		}
	}
	a.atEntry[b.Index] = a.file
}

// prepareLoop gives up the registers that the loop would take anyway, so that its back edge
// need not reload them. It reports whether most turns make a call.
func (a *allocator) prepareLoop(loop *ir.Loop) (calls bool) {
	var most [2]int
	callsFreq := 0.0
	for _, b := range loop.Blocks {
		most[0], most[1] = max(most[0], a.mostLive[b.Index][0]), max(most[1], a.mostLive[b.Index][1])
		callsFreq += a.callsFreq[b.Index]
	}
	calls = callsFreq >= loop.Header.Freq/2
	for _, held := range a.file {
		if held == nil {
			continue
		}
		crowded := callsFreq > 0 || most[bank(held)] >= bits.OnesCount32(uint32(a.bankOf(held)))
		if calls || crowded && a.distance(held, a.block, a.at) >= beyondLoop {
			a.evict(held)
		}
	}
	return calls
}

func (a *allocator) placePhis(b *ir.Block, main int, inherited *file) {
	var homeless []*ir.Value
	for _, phi := range b.Phis() {
		a.live.add(phi)
		a.Values[phi.ID].Reg = None
		if r := slices.Index(inherited[:], phi.Args[main]); r >= 0 && a.file[r] == nil {
			a.put(phi, Reg(r))
		} else {
			homeless = append(homeless, phi)
		}
	}
	for _, phi := range homeless {
		wanted := a.distance(phi, b, a.at)
		if _, farthest := a.farthest(a.bankOf(phi)); a.free(a.bankOf(phi)) != 0 || wanted < farthest {
			a.put(phi, a.take(phi, 0, a.phiHint(phi), a.values[phi.ID].preferred))
		}
	}
	for _, phi := range b.Phis() {
		a.Values[phi.ID].Reg, a.values[phi.ID].preferred = a.regOf[phi.ID], a.regOf[phi.ID]
		if a.values[phi.ID].unused {
			a.live.remove(phi)
		}
	}
}

// preload fills free registers with what the loop uses first, leaving a few for its own values.
func (a *allocator) preload(loop *ir.Loop) {
	const spare = 2
	var wanted []*ir.Value
	for v := range a.all(a.liveIn[loop.Header.Index]) {
		if a.regOf[v.ID] == None && a.distance(v, a.block, a.at) < beyondLoop {
			wanted = append(wanted, v)
		}
	}
	slices.SortFunc(wanted, func(x, y *ir.Value) int { return int(a.distance(x, a.block, a.at) - a.distance(y, a.block, a.at)) })
	for _, v := range wanted {
		if bits.OnesCount32(uint32(a.free(a.bankOf(v)))) > spare {
			a.put(v, a.take(v, 0))
		}
	}
}

// connect finds the moves that turn the registers at the end of a block into those of its successor.
func (a *allocator) connect(from, to *ir.Block) {
	source := func(v *ir.Value) Place { return Place{v, Reg(slices.Index(a.atEnd[from.Index][:], v))} }
	var moves []Move
	for r, held := range a.atEntry[to.Index] {
		if held != nil && (held.Op != ir.Phi || held.Block != to) {
			moves = append(moves, Move{Place{held, Reg(r)}, source(held)})
		}
	}
	for _, phi := range to.Phis() {
		if !a.values[phi.ID].unused {
			moves = append(moves, Move{Place{phi, a.Values[phi.ID].Reg}, source(phi.Args[slices.Index(to.Preds, from)])})
		}
	}
	a.Moves[from.Index] = slices.DeleteFunc(moves, func(m Move) bool {
		return m.To.Reg == m.From.Reg && (m.To.Reg != None || m.To.Value == m.From.Value)
	})
}
