package regcode

import "slices"

// Steering tells the values that decide what a body does from those that it only adds to and stores, as it does a count
// of turns. It is strong liveness, in which a store does not use its value: that matters only if it is loaded and used.
// Sums alone are passed over, since a changing value cannot hide behind one, as it can behind a quotient.
type Steering struct {
	flow          *Flow
	before, after RegSet // a set for each instruction
}

// Steering analyses a translated body. With inLoops, what follows a loop that is in no other does not count within it.
func (b *Body) Steering(inLoops bool) *Steering {
	f := b.Flow()
	s := &Steering{f, make(RegSet, len(f.before)), make(RegSet, len(f.before))}
	counts := func(_, _ *Block) bool { return true }
	if inLoops {
		reaches := f.reachability()
		counts = func(from, to *Block) bool { return !reaches[from.Index][from.Index] || reaches[to.Index][from.Index] }
	}
	set := f.NewSet()
	for changed := true; changed; {
		changed = false
		for _, block := range slices.Backward(f.Blocks) {
			clear(set)
			for _, succ := range block.Succs {
				if counts(block, succ) {
					set.Union(s.Before(succ.Start))
				}
			}
			for i := block.End - 1; i >= block.Start; i-- {
				copy(s.After(i), set)
				b.steerBack(i, set)
				keepsCaught := set.Has(b.Caught)
				for _, h := range b.HandlersAt(i) {
					if counts(block, f.BlockAt[h.Target]) {
						set.Union(s.Before(h.Target))
					}
				}
				if !keepsCaught {
					set.remove(b.Caught)
				}
				changed = changed || !slices.Equal(set, s.Before(i))
				copy(s.Before(i), set)
			}
		}
	}
	return s
}

// Before is the registers that steer an instruction or a later one.
func (s *Steering) Before(index int) RegSet { return s.flow.at(s.before, index) }

// After is those that steer a later one.
func (s *Steering) After(index int) RegSet { return s.flow.at(s.after, index) }

// steerBack turns the set after an instruction into the one before it.
func (b *Body) steerBack(index int, set RegSet) {
	in, wanted := &b.Code[index], false
	if b.Notes[index].Result != 0 {
		wanted = set.Has(in.A)
		set.remove(in.A)
	}
	switch in.Base {
	case Move, IAdd, ISub, LAdd, LSub, IAddImm, ISubImm, LAddImm, LSubImm, I2L:
		if wanted {
			in.addOperands(set)
		}
	case PutStatic:
	case PutField:
		set.Add(in.B)
	case Store32, Store64:
		set.Add(in.B)
		set.Add(in.C)
	default:
		in.addOperands(set)
	}
}

// reachability says, by their indexes, whether a path of one edge or more leads from a block to another.
func (f *Flow) reachability() [][]bool {
	reaches := make([][]bool, len(f.Blocks))
	for i, start := range f.Blocks {
		reaches[i] = make([]bool, len(f.Blocks))
		for work := []*Block{start}; len(work) > 0; work = work[1:] {
			for _, next := range slices.Concat(work[0].Succs, work[0].Catchers) {
				if !reaches[i][next.Index] {
					reaches[i][next.Index], work = true, append(work, next)
				}
			}
		}
	}
	return reaches
}
