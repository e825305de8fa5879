package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
)

// maxPromoted bounds the registers that one loop gives to fields.
const maxPromoted = 4

// isPromotable reports whether a load is of a number in a field that the loop changes only by storing to that very field.
func (e *effects) isPromotable(load *ir.Value) bool {
	return !e.everything && !load.Element && load.Type != ir.Ref && !slices.ContainsFunc(e.stores, func(store *ir.Value) bool {
		return mayOverlap(store, load) && (!sameLocation(store, load) || !isPlain(store) || !holdsAs(store.Args[2], load))
	})
}

// promote carries a field's value round the loop, starting with a load ahead of it, so that a buffer's position
// or an iterator's cursor can be the loop's counter. The stores stay, so exits find the field as it should be.
func (h *hoister) promote(first *ir.Value) {
	atEnd := map[*ir.Block]*ir.Value{h.preheader: first}
	var phis []*ir.Value
	for _, b := range h.loop.Blocks {
		held := atEnd[b.Preds[0]]
		if len(b.Preds) > 1 {
			held = b.Insert(0, h.NewValue(ir.Phi, first.Type))
			phis = append(phis, held)
		}
		for _, v := range b.Values {
			switch {
			case v.Op != ir.Load && v.Op != ir.Store || !isPlain(v) || !sameLocation(v, first):
			case v.Op == ir.Store:
				held = v.Args[2]
			case v.Kind == first.Kind:
				v.ReplaceWith(held)
			}
		}
		atEnd[b] = held
	}
	for _, phi := range phis {
		for _, pred := range phi.Block.Preds {
			phi.Args = append(phi.Args, atEnd[pred])
		}
	}
}
