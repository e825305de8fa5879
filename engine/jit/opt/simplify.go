package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
	"actorjvm/jmm"
)

// Simplify folds constants, numbers values, reuses loads, and drops tests whose outcome an earlier one settles.
func Simplify(f *ir.Func) {
	s := simplifier{Func: f, known: make(map[key]int32, f.NumValues()/2), memory: newMemoryFlow(f)}
	s.entries = append(make([]entry, 0, f.NumValues()/2), entry{})
	removeTrivialPhis(f)
	for _, b := range f.Blocks {
		s.block(b)
	}
	if s.reshaped {
		f.Analyze()
		removeTrivialPhis(f)
	}
	f.Resolve()
}

// removeTrivialPhis forwards each phi that has only one input besides itself.
func removeTrivialPhis(f *ir.Func) {
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks {
			for _, v := range b.Values {
				if v.Op != ir.Phi && v.Op != ir.Invalid {
					break
				}
				if sole := f.Fold(v); sole != v {
					v.ReplaceWith(sole)
					changed = true
				}
			}
		}
	}
}

// key names a computation, or with Op Guard a comparison that holds.
type key struct {
	op   ir.Op
	typ  ir.Type
	cond ir.Cond
	kind byte
	args [4]int32
	aux  int32
}

// entry is where a key's value exists, or from where its comparison holds.
type entry struct {
	value *ir.Value
	block *ir.Block
	older int32
}

type simplifier struct {
	*ir.Func
	known    map[key]int32
	entries  []entry
	memory   *memoryFlow
	reshaped bool
}

func (s *simplifier) find(k key, at *ir.Block) *entry {
	for i := s.known[k]; i != 0; i = s.entries[i].older {
		if e := &s.entries[i]; e.block.Dominates(at) {
			return e
		}
	}
	return nil
}

func (s *simplifier) record(k key, v *ir.Value, at *ir.Block) {
	s.entries = append(s.entries, entry{v, at, s.known[k]})
	s.known[k] = int32(len(s.entries) - 1)
}

func comparison(cond ir.Cond, x, y *ir.Value) key {
	if x.ID > y.ID {
		cond, x, y = cond.Swapped(), y, x
	}
	return key{op: ir.Guard, cond: cond, args: [4]int32{x.ID, y.ID}}
}

// assume records a comparison that holds from a block on, with what follows from it.
func (s *simplifier) assume(cond ir.Cond, x, y *ir.Value, from *ir.Block) {
	s.record(comparison(cond, x, y), nil, from)
	if cond == ir.Below && y.Op == ir.Length {
		s.record(comparison(ir.Lt, x, y), nil, from)
		s.record(comparison(ir.Ge, x, s.Int(0)), nil, from)
	}
}

func (s *simplifier) holds(cond ir.Cond, x, y *ir.Value, at *ir.Block) bool {
	if s.find(comparison(cond, x, y), at) != nil {
		return true
	}
	// The library often checks both ends of an index itself.
	return cond == ir.Below && x.Type == ir.Int && s.find(comparison(ir.Lt, x, y), at) != nil &&
		(x.IsWithin(0, 1<<31) || s.holds(ir.Ge, x, s.Int(0), at))
}

func (s *simplifier) decide(v *ir.Value) (holds, known bool) {
	if holds, known = s.Decide(v); known {
		return holds, true
	}
	x, y := v.Args[0], v.Args[1]
	if s.holds(v.Cond, x, y, v.Block) {
		return true, true
	}
	return false, s.holds(v.Cond.Negated(x.Type), x, y, v.Block)
}

func (s *simplifier) block(b *ir.Block) {
	s.memory.enter(b)
	for i, v := range b.Values {
		if v.Op == ir.Invalid {
			continue
		}
		v.ResolveArgs()
		switch v.Op {
		case ir.Guard:
			if holds, known := s.decide(v); !known {
				s.assume(v.Cond, v.Args[0], v.Args[1], b)
			} else if holds {
				v.Remove()
			} else {
				// What follows is unsafe, and nothing would stop another pass from moving it up.
				b.EndWithTrap(i)
				s.reshaped = true
				return
			}
		case ir.Branch:
			s.branch(b, v)
		default:
			if same := s.value(v); same != v {
				v.ReplaceWith(same)
			}
		}
	}
}

func (s *simplifier) branch(b *ir.Block, v *ir.Value) {
	holds, known := s.decide(v)
	switch {
	case !known:
		s.assume(v.Cond, v.Args[0], v.Args[1], b.Succs[0])
		s.assume(v.Cond.Negated(v.Args[0].Type), v.Args[0], v.Args[1], b.Succs[1])
		return
	case holds:
		b.KeepOnly(b.Succs[0])
	default:
		b.KeepOnly(b.Succs[1])
	}
	s.reshaped = true
}

func (s *simplifier) value(v *ir.Value) *ir.Value {
	// In a loop that has just lost its way in, a phi would become a value that is computed from itself.
	if v.Op == ir.Phi && !slices.ContainsFunc(v.Block.Preds, func(pred *ir.Block) bool { return pred.Index < v.Block.Index }) {
		return v
	}
	if folded := s.Fold(v); folded != v {
		return folded
	}
	if !v.Op.IsPure() {
		return s.memory.access(v)
	}
	k := key{op: v.Op, typ: v.Type, cond: v.Cond, kind: v.Kind, aux: int32(v.Aux)}
	for i, arg := range v.Args {
		k.args[i] = arg.ID
	}
	if v.Op.Commutes() {
		slices.Sort(k.args[:2])
	}
	if e := s.find(k, v.Block); e != nil {
		return e.value
	}
	s.record(k, v, v.Block)
	return v
}

func isPlain(v *ir.Value) bool { return v.Mode == jmm.Plain && !v.Raw }
