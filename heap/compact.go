package heap

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"actorjvm/heap/mem"
)

// Compaction slides every live object to the start of Old, keeping their order. An object's new place
// follows from the mark bitmap alone (Kermany and Petrank's Compressor), so headers stay intact and
// one pass can both update and move.

// adjustSlice is how many words of Old a worker claims at a time.
const adjustSlice = 256 << 10 / WordSize

// compact is a full collection. It reports whether any soft reference kept its referent.
func (h *Heap) compact(roots Roots, softSince softTime, cycle *Cycle) (keptSoft bool) {
	clock, names := cycle.clock(), h.plan.fullPhases
	h.abandonCycle()
	h.retireBuffers()
	m := h.markLive(roots, softSince)
	cycle.Workers = m.workers
	clock.ended(names[0])

	var top Ref
	if h.plan.regional {
		top = h.planRegions()
	} else {
		top = h.planCompaction()
	}
	clock.ended(names[1])

	h.visitAllRoots(roots, h.relocate)
	if m.workers > 1 {
		h.adjustTogether()
	}
	clock.ended(names[2])

	h.slideObjects(m.workers == 1)
	h.resetSpaces(top)
	clock.ended(names[3])
	return m.keptSoft
}

// occupied lists the spaces that hold movable objects, in address order.
func (h *Heap) occupied() [3]*space { return [...]*space{&h.old.space, &h.from, &h.eden} }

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

// planRegions is planCompaction with gaps, so that small objects do not straddle regions.
// The objects that start in one card stay together.
func (h *Heap) planRegions() Ref {
	next, table := h.old.start, h.layouts.All()
	for _, s := range h.occupied() {
		for r := h.marks.next(s.start, s.top); r < s.top; {
			first, total := r, Ref(0)
			for r < s.top && r>>CardShift == first>>CardShift {
				size := Ref(h.spanOf(r, table))
				r, total = h.marks.next(r+size, s.top), total+size
			}
			if boundary := mem.RoundUp(next, h.old.grain); next+total > boundary && total <= h.old.grain/16 && boundary <= first {
				next = boundary
			}
			h.marks.destination[first>>CardShift] = next - h.marks.liveBefore(first)
			next += total
		}
	}
	return next
}

func (h *Heap) relocate(slot *Ref) {
	if r := *slot; r >= h.old.start {
		*slot = h.marks.destinationOf(r)
	}
}

func (h *Heap) adjust(r Ref, l *Layout) {
	for _, at := range l.Refs {
		h.relocate(h.slot(r, at))
	}
	if l.Shape == RefArray {
		elements := h.elements(r)
		for i := range elements {
			h.relocate(&elements[i])
		}
	}
}

// adjustTogether updates the references of all live objects, on every worker.
func (h *Heap) adjustTogether() {
	table := h.layouts.All()
	parts := []extent{{h.eden.start, h.eden.top}, {h.from.start, h.from.top}}
	for start := h.old.start; start < h.old.top; start += adjustSlice {
		part := extent{start, min(start+adjustSlice, h.old.top)}
		if h.straddles(start) {
			r := h.old.objectAt[start>>CardShift]
			part.start = r + Ref(h.spanOf(r, table))
		}
		parts = append(parts, part)
	}
	var claimed atomic.Int64
	work := func() {
		for n := claimed.Add(1); n <= int64(len(parts)); n = claimed.Add(1) {
			part := parts[n-1]
			for r := h.marks.next(part.start, part.end); r < part.end; {
				l := &table[h.ClassOf(r)]
				h.adjust(r, l)
				r = h.marks.next(r+Ref(l.sizeOf(h.Base, r)), part.end)
			}
		}
	}
	var helpers sync.WaitGroup
	for range len(h.evacuators) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

func (h *Heap) slideObjects(adjust bool) {
	b, table, next := h.Base, h.layouts.All(), h.old.start
	for _, s := range h.occupied() {
		for r := h.marks.next(s.start, s.top); r < s.top; r = h.marks.next(r, s.top) {
			l := &table[b.ClassOf(r)]
			if adjust {
				h.adjust(r, l)
			}
			size, to := l.sizeOf(b, r), h.marks.destinationOf(r)
			h.fill(next, to)
			if next = to + Ref(size); to != r {
				mem.Move(b.Addr(to), b.Addr(r), size.Bytes())
				h.old.record(to, next)
			}
			r += Ref(size)
		}
	}
}

// resetSpaces leaves all objects in Old below top, and the rest of top's grain to the next ones.
func (h *Heap) resetSpaces(top Ref) {
	for _, s := range h.occupied() {
		clear(h.marks.cardsOf(s))
	}
	o := &h.old
	end := mem.RoundUp(top, o.grain)
	h.cleanCards(h.pinned.start, h.pinned.top)
	h.cleanCards(o.start, max(o.top, end))
	clear(o.objectAt[(top+cardWords-1)>>CardShift : max(o.top, end)>>CardShift])
	clear(o.lists[:])
	o.top, o.touched = end, max(o.touched, end)
	o.taken.Store(int64(Words(end - o.start).Bytes()))
	h.direct = buffer{sealed: top, top: top, end: end, dirtyEnd: end}
	h.vacate(&h.eden)
	h.vacate(&h.from)
}
