package opt

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/jmm"
)

// MergeFences lets a full fence or a volatile store leave its wait to the next one, if only stores lie between.
// It relies on a processor that keeps stores in order, so that the wait matters to later loads alone.
func MergeFences(f *ir.Func) {
	for _, b := range f.Blocks {
		var waits *ir.Value
		for _, v := range b.Values {
			// The collector's barrier makes a store of a reference read too.
			switch storesNumber := v.Op == ir.Store && v.Kind != 'L'; {
			case (storesNumber || v.Op == ir.Fence) && v.Mode == jmm.Volatile:
				if waits != nil {
					waits.Mode = jmm.Release
				}
				waits = v
			case !storesNumber && !v.Op.IsPure():
				waits = nil
			}
		}
	}
}
