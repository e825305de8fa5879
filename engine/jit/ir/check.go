package ir

import (
	"fmt"
	"slices"
)

// Check describes the first broken invariant of an analysed function.
func (f *Func) Check() (err error) {
	defined := make([]bool, f.values)
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			defined[v.ID] = true
		}
	}
	passed := make([]bool, f.values)
	for _, b := range f.Blocks {
		for _, succ := range b.Succs {
			if !slices.Contains(succ.Preds, b) || len(b.Succs) > 1 && len(succ.Preds) > 1 {
				return fmt.Errorf("the edge from %v to %v is one-sided or critical", b, succ)
			}
		}
		for i, v := range b.Values {
			use := func(used *Value, in *Block) {
				if used.Op == Invalid || !used.Floats() &&
					(!defined[used.ID] || !used.Block.Dominates(in) || used.Block == b && v.Op != Phi && !passed[used.ID]) {
					err = fmt.Errorf("%s uses %v, which is not defined there", v.Definition(), used)
				}
			}
			switch {
			case v.Block != b || (v.Op >= Jump) != (i == len(b.Values)-1):
				return fmt.Errorf("%s is out of place in %v", v.Definition(), b)
			case v.Op == Phi && (len(v.Args) != len(b.Preds) || i >= len(b.Phis())):
				return fmt.Errorf("%s does not fit %v", v.Definition(), b)
			}
			for j, arg := range v.Args {
				if v.Op == Phi {
					use(arg, b.Preds[j])
				} else {
					use(arg, b)
				}
			}
			v.EachHeld(func(held []*Value) {
				for _, h := range held {
					use(h, b)
				}
			})
			if passed[v.ID] = true; err != nil {
				return err
			}
		}
	}
	return nil
}
