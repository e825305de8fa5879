package regcode

import (
	"iter"
	"slices"
)

// Block is a basic block of register code.
type Block struct {
	Start, End int
	// Succs are the blocks that control reaches normally, and Catchers by an exception.
	Succs, Catchers []*Block
	// Kinds is what each register holds on entry: I, J, F, D, L, or zero if paths disagree.
	Kinds []byte
	Index int // in Flow.Blocks
}

// Flow is the control and data flow of a body.
type Flow struct {
	Blocks []*Block
	// BlockAt holds each block at the index of its first instruction.
	BlockAt []*Block

	words              int
	before, over, refs RegSet // a set for each instruction
}

// Flow analyses a translated body, once.
func (b *Body) Flow() *Flow {
	b.analysis.Do(func() {
		f := &Flow{words: (b.Regs + 63) / 64}
		size := f.words * len(b.Code)
		sets := make(RegSet, 3*size)
		f.before, f.over, f.refs = sets[:size], sets[size:2*size], sets[2*size:]
		f.findBlocks(b)
		f.findLiveness(b)
		f.findKinds(b)
		b.flow = f
	})
	return b.flow
}

func (f *Flow) at(sets RegSet, index int) RegSet { return sets[index*f.words : (index+1)*f.words] }

// NewSet makes an empty set.
func (f *Flow) NewSet() RegSet { return make(RegSet, f.words) }

// LiveBefore is the registers that an instruction or a later one may read.
func (f *Flow) LiveBefore(index int) RegSet { return f.at(f.before, index) }

// LiveOver is the registers that must outlast an instruction once it has read its operands.
func (f *Flow) LiveOver(index int) RegSet { return f.at(f.over, index) }

// Roots yields the registers that hold references while a frame is at an instruction.
// A local counts until it is overwritten, as programs expect of an interpreter;
// the arguments of a call that is under way are the callee's to keep.
func (b *Body) Roots(index int, calling bool) iter.Seq[Reg] {
	return func(yield func(Reg) bool) {
		f := b.Flow()
		live := f.LiveBefore(index)
		if calling {
			live = f.LiveOver(index)
		}
		for r := range f.at(f.refs, index).All() {
			if (int(r) < b.Locals || live.Has(r)) && !yield(r) {
				return
			}
		}
	}
}

// Targets yields the instructions that one may jump to, the next one included.
func (b *Body) Targets(index int) iter.Seq[int] {
	return func(yield func(int) bool) {
		in := &b.Code[index]
		traits := in.Base.traits()
		if traits&jumps != 0 && !yield(Target(index, in.X)) || traits&ends == 0 && !yield(index+1) || in.Base != Switch {
			return
		}
		for _, bytes := range in.Site.Cases.Jumps {
			if !yield(Target(index, bytes)) {
				return
			}
		}
	}
}

// HandlersAt lists the handlers that an exception at an instruction may reach, in order.
func (b *Body) HandlersAt(index int) []Handler {
	if b.Code[index].Base.traits()&throws == 0 {
		return nil
	}
	return b.Handlers[b.Notes[index].Handlers]
}

func (f *Flow) findBlocks(b *Body) {
	f.BlockAt = make([]*Block, len(b.Code))
	lead := func(index int) {
		if index < len(b.Code) && f.BlockAt[index] == nil {
			f.BlockAt[index] = &Block{Start: index}
		}
	}
	lead(0)
	for i := range b.Code {
		if b.Code[i].Base.traits()&(jumps|ends) != 0 {
			lead(i + 1)
			for target := range b.Targets(i) {
				lead(target)
			}
		}
	}
	for _, list := range b.Handlers {
		for _, h := range list {
			lead(h.Target)
		}
	}
	var block *Block
	for i := range b.Code {
		if f.BlockAt[i] != nil {
			block = f.BlockAt[i]
			block.Index = len(f.Blocks)
			f.Blocks = append(f.Blocks, block)
		}
		block.End = i + 1
		for _, h := range b.HandlersAt(i) {
			if catcher := f.BlockAt[h.Target]; !slices.Contains(block.Catchers, catcher) {
				block.Catchers = append(block.Catchers, catcher)
			}
		}
	}
	for _, block := range f.Blocks {
		for target := range b.Targets(block.End - 1) {
			block.Succs = append(block.Succs, f.BlockAt[target])
		}
	}
}

func (f *Flow) findLiveness(b *Body) {
	live := f.NewSet()
	for changed := true; changed; {
		changed = false
		for _, block := range slices.Backward(f.Blocks) {
			clear(live)
			for _, succ := range block.Succs {
				live.Union(f.LiveBefore(succ.Start))
			}
			for i := block.End - 1; i >= block.Start; i-- {
				in := &b.Code[i]
				if b.Notes[i].Result != 0 {
					live.remove(in.A)
				}
				keepsCaught := live.Has(b.Caught)
				for _, h := range b.HandlersAt(i) {
					live.Union(f.LiveBefore(h.Target))
				}
				if !keepsCaught {
					live.remove(b.Caught)
				}
				copy(f.LiveOver(i), live)
				in.addOperands(live)
				changed = changed || !slices.Equal(live, f.LiveBefore(i))
				copy(f.LiveBefore(i), live)
			}
		}
	}
}

func (in *Instr) addOperands(to RegSet) {
	traits := in.Base.traits()
	for i, r := range [...]Reg{in.A, in.B, in.C} {
		if traits&(readsA<<i) != 0 {
			to.Add(r)
		}
	}
	if traits&readsArgs != 0 {
		for _, r := range in.Site.Args {
			to.Add(r)
		}
	}
}

func (f *Flow) findKinds(b *Body) {
	var work []*Block
	kinds := make([]byte, b.Regs)
	flowInto := func(block *Block) {
		changed := block.Kinds == nil
		if changed {
			block.Kinds = slices.Clone(kinds)
		}
		for r, kind := range block.Kinds {
			if kind != 0 && kind != kinds[r] {
				block.Kinds[r], changed = 0, true
			}
		}
		if changed {
			work = append(work, block)
		}
	}
	for r := range len(b.Params) {
		kinds[r] = StackKind(b.Params[r])
	}
	for flowInto(f.Blocks[0]); len(work) > 0; {
		block := work[len(work)-1]
		work = work[:len(work)-1]
		copy(kinds, block.Kinds)
		refs := f.NewSet()
		for r, kind := range kinds {
			if kind == 'L' {
				refs.Add(Reg(r))
			}
		}
		for i := block.Start; i < block.End; i++ {
			copy(f.at(f.refs, i), refs)
			for _, h := range b.HandlersAt(i) {
				held := kinds[b.Caught]
				kinds[b.Caught] = 'L'
				flowInto(f.BlockAt[h.Target])
				kinds[b.Caught] = held
			}
			if result, a := b.Notes[i].Result, b.Code[i].A; result == 'L' {
				kinds[a] = result
				refs.Add(a)
			} else if result != 0 {
				kinds[a] = result
				refs.remove(a)
			}
		}
		for _, succ := range block.Succs {
			flowInto(succ)
		}
	}
}

// Operands is the registers that an instruction reads.
func (f *Flow) Operands(in *Instr) RegSet {
	set := f.NewSet()
	in.addOperands(set)
	return set
}
