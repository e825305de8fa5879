package heap

// RootsIn lists what the root table keeps alive for as long as g is. The world must be stopped.
func (h *Heap) RootsIn(g *Group) (held []Ref) {
	if g == nil {
		h.roots.visit(strongRoot, func(slot *Ref) { held = append(held, *slot) })
		return held
	}
	for _, r := range g.roots {
		held = append(held, h.Deref(r))
	}
	return held
}
