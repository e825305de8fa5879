package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
)

// RemoveDeadCode drops the values that nothing with an effect depends on.
func RemoveDeadCode(f *ir.Func) {
	live := make([]bool, f.NumValues())
	var work []*ir.Value
	keep := func(values []*ir.Value) {
		for _, v := range values {
			if !live[v.ID] && !v.Floats() {
				live[v.ID], work = true, append(work, v)
			}
		}
	}
	// A copy into a new array is needed only if the array is.
	fillers := map[*ir.Value][]*ir.Value{}
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			if v.Op == ir.Copy && v.Args[0].Op == ir.NewArray {
				fillers[v.Args[0]] = append(fillers[v.Args[0]], v)
			} else if !v.IsRemovable() {
				keep(b.Values[i : i+1])
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		keep(v.Args)
		v.EachHeld(keep)
		if v.Op == ir.NewArray {
			keep(fillers[v])
		}
	}
	for _, b := range f.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool { return !live[v.ID] })
	}
}
