package ir

import "slices"

// Loop is a natural loop. A cycle with several entries is no Loop: its blocks just have Retreating edges.
type Loop struct {
	Header *Block
	Parent *Loop
	// Blocks is the loop's part of Func.Blocks, inner loops included.
	Blocks []*Block
	// HasInner reports whether other loops are nested in this one.
	HasInner bool
}

// Contains reports whether a block is in the loop. A nil block, that of a constant, is not.
func (l *Loop) Contains(b *Block) bool {
	return b != nil && b.Index >= l.Header.Index && b.Index < l.Header.Index+len(l.Blocks)
}

// Preheader is the only block that enters the loop, or nil if there are several.
func (l *Loop) Preheader() (found *Block) {
	for _, pred := range l.Header.Preds {
		if !l.Contains(pred) {
			if found != nil {
				return nil
			}
			found = pred
		}
	}
	return found
}

// Dominates reports whether every path to other goes through b.
func (b *Block) Dominates(other *Block) bool { return b.enter <= other.enter && other.exit <= b.exit }

// Retreating reports whether some predecessor comes later than b.
func (b *Block) Retreating() bool {
	return slices.ContainsFunc(b.Preds, func(pred *Block) bool { return pred.Index >= b.Index })
}

// IsHeader reports whether b starts a Loop.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// Analyze drops unreachable blocks, orders the rest, and finds dominators and loops.
func (f *Func) Analyze() {
	f.orderBlocks()
	f.findDominators()
	f.findLoops()
	if len(f.Loops) > 0 {
		ordered := make([]*Block, 0, len(f.Blocks))
		f.Blocks = gather(ordered, f.Blocks, nil)
		f.number()
	}
}

func (f *Func) number() {
	for i, b := range f.Blocks {
		b.Index = i
	}
}

// orderBlocks visits the likelier successor last, which puts it first.
func (f *Func) orderBlocks() {
	seen := make([]bool, f.blocks)
	order := make([]*Block, 0, len(f.Blocks))
	var visit func(*Block)
	visit = func(b *Block) {
		if seen[b.ID] {
			return
		}
		seen[b.ID] = true
		if len(b.Succs) == 2 && b.Succs[0].Freq < b.Succs[1].Freq {
			visit(b.Succs[0])
		}
		for _, succ := range slices.Backward(b.Succs) {
			visit(succ)
		}
		order = append(order, b)
	}
	visit(f.Blocks[0])
	slices.Reverse(order)
	for _, b := range order {
		for i := len(b.Preds) - 1; i >= 0; i-- {
			if !seen[b.Preds[i].ID] {
				b.RemovePred(i)
			}
		}
		b.Dominator, b.Loop = nil, nil
	}
	f.Blocks = order
	f.number()
}

// findDominators is the iteration of Cooper, Harvey and Kennedy.
func (f *Func) findDominators() {
	entry := f.Blocks[0]
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks[1:] {
			var common *Block
			for _, pred := range b.Preds {
				if pred != entry && pred.Dominator == nil {
					continue
				}
				for common != nil && common != pred {
					if common.Index > pred.Index {
						common = common.Dominator
					} else {
						pred = pred.Dominator
					}
				}
				common = pred
			}
			changed = changed || common != b.Dominator
			b.Dominator = common
		}
	}
	// Give each subtree a range of numbers as long as the subtree is large.
	size := make([]int, len(f.Blocks))
	for i, b := range slices.Backward(f.Blocks) {
		if size[i]++; b != entry {
			size[b.Dominator.Index] += size[i]
		}
	}
	next := make([]int, len(f.Blocks))
	for i, b := range f.Blocks {
		if b.enter = 0; b != entry {
			b.enter = next[b.Dominator.Index]
			next[b.Dominator.Index] += size[i]
		}
		b.exit, next[i] = b.enter+size[i], b.enter+1
	}
}

func (f *Func) findLoops() {
	f.Loops = nil
	for _, header := range slices.Backward(f.Blocks) {
		var work []*Block
		natural := true
		for _, pred := range header.Preds {
			if pred.Index >= header.Index {
				work, natural = append(work, pred), natural && header.Dominates(pred)
			}
		}
		if len(work) == 0 || !natural {
			continue
		}
		loop := &Loop{Header: header}
		f.Loops, header.Loop = append(f.Loops, loop), loop
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if b.Loop == nil {
				b.Loop, work = loop, append(work, b.Preds...)
			} else if inner := b.Loop.within(nil); inner != loop {
				inner.Parent, loop.HasInner, work = loop, true, append(work, inner.Header.Preds...)
			}
		}
	}
}

// within is the ancestor of l, or l itself, whose parent is outer. It is nil if there is none.
func (l *Loop) within(outer *Loop) *Loop {
	for l != nil && l.Parent != outer {
		l = l.Parent
	}
	return l
}

// gather appends the blocks of a loop, keeping each inner loop together. ordered never has to grow.
func gather(ordered, blocks []*Block, loop *Loop) []*Block {
	for i, b := range blocks {
		if b.Loop == loop {
			ordered = append(ordered, b)
		} else if inner := b.Loop.within(loop); inner != nil && inner.Header == b {
			start := len(ordered)
			ordered = gather(ordered, blocks[i:], inner)
			inner.Blocks = ordered[start:len(ordered):len(ordered)]
		}
	}
	return ordered
}
