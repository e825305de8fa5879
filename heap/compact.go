package heap

import (
	"math/bits"

	"actorjvm/heap/mem"
)

// Compaction slides every live object to the start of Old, keeping their order. An object's new place
// follows from the mark bitmap alone (Kermany and Petrank's Compressor), so headers stay intact and
// one pass both updates and moves.

// occupied lists the spaces that hold movable objects, in address order.
func (h *Heap) occupied() [3]*space { return [...]*space{&h.old, &h.from, &h.eden} }

// planCompaction fills in the destinations and returns the new top of Old.
func (h *Heap) planCompaction() Ref {
	next := h.old.start
	for _, s := range h.occupied() {
		destination := h.marks.destination[s.start>>CardShift:]
		for i, live := range h.marks.cardsOf(s) {
			destination[i] = next
			next += Ref(bits.OnesCount64(live))
		}
	}
	return next
}

func (h *Heap) relocate(slot *Ref) {
	if r := *slot; r >= h.old.start {
		before := h.marks.live[r>>CardShift] & (1<<(r%cardWords) - 1)
		*slot = h.marks.destination[r>>CardShift] + Ref(bits.OnesCount64(before))
	}
}

func (h *Heap) relocateRoots(roots Roots) {
	h.visitStrongRoots(roots, h.relocate)
	h.roots.visit(true, 1, h.relocate)
}

func (h *Heap) slideObjects(newTop Ref) {
	b, table, next := h.Base, h.layouts.All(), h.old.start
	for _, s := range h.occupied() {
		for r := h.marks.next(s.start, s.top); r < s.top; r = h.marks.next(r, s.top) {
			l := &table[b.ClassOf(r)]
			for _, at := range l.Refs {
				h.relocate(b.slot(r, at))
			}
			if l.Shape == RefArray {
				elements := mem.Slice[Ref](b.Field(r, ArrayBase), int(b.Length(r)))
				for i := range elements {
					h.relocate(&elements[i])
				}
			}
			size := l.sizeOf(b, r)
			if next != r {
				mem.Move(b.Addr(next), b.Addr(r), size.Bytes())
				h.recordOldObject(next, next+Ref(size))
			}
			r, next = r+Ref(size), next+Ref(size)
		}
	}
	for _, s := range h.occupied() {
		clear(h.marks.cardsOf(s))
	}
	h.cleanCards(h.pinned.start, h.pinned.top)
	h.cleanCards(h.old.start, max(h.old.top, newTop))
	h.old.top, h.old.touched = newTop, max(h.old.touched, newTop)
	h.vacate(&h.eden)
	h.vacate(&h.from)
}
