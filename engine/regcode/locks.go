package regcode

// LocksHeld is how many monitors a frame has entered before an instruction, along some path that reaches it.
// In code that javac made, every path agrees.
func (b *Body) LocksHeld(index int) int {
	depths := map[int]int{}
	var visit func(at, depth int)
	visit = func(at, depth int) {
		if _, seen := depths[at]; seen {
			return
		}
		depths[at] = depth
		for _, h := range b.HandlersAt(at) {
			visit(h.Target, depth)
		}
		switch b.Code[at].Base {
		case MonitorEnter:
			depth++
		case MonitorExit:
			depth--
		}
		for next := range b.Targets(at) {
			visit(next, depth)
		}
	}
	visit(0, 0)
	return depths[index]
}
