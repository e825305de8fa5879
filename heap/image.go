package heap

import (
	"actorjvm/heap/flat"
	"actorjvm/heap/mem"
)

// An image holds the layouts, the roots, the pinned objects and all that those reach. Ids, roots and
// pinned objects keep their numbers. The other objects are packed together, numbered as if they began
// where the pinned space ends, and come back in Eden as ordinary objects that may move and die.
// Every root and every class comes back permanent.

type savedLayout struct {
	refs         flat.Run
	size         Words
	shape        Shape
	strength     Strength
	elementShift uint8
	_            uint8
}

type savedPinned struct {
	ref, end Ref
	extra    flat.Run
}

func (h *Heap) words(start, end Ref) []uint64 {
	return mem.Slice[uint64](h.Addr(start), int(end-start))
}

// Save writes an image, and leaves the heap unusable. No thread may run meanwhile or afterwards,
// and none may hold a lock. It calls note for each object that is not pinned, while that is still whole.
func (h *Heap) Save(w *flat.Writer, note func(Ref)) {
	var order []Ref
	places, next := map[Ref]Ref{}, h.pinned.end
	renumber := func(slot *Ref) {
		r := *slot
		if r < h.pinned.end {
			return
		}
		if places[r] == Null {
			note(r)
			places[r], next, order = next, next+Ref(h.SizeOf(r)), append(order, r)
		}
		*slot = places[r]
	}
	for _, free := range h.roots.free {
		h.roots.slots[free] = Null
	}
	roots := h.roots.slots[1 : len(h.roots.kinds)+1]
	for i := range roots {
		renumber(&roots[i])
	}
	h.visitAllPinned(renumber)
	var objects []uint64
	for i := 0; i < len(order); i++ {
		size := h.visitFields(order[i], renumber)
		objects = append(objects, h.words(order[i], order[i]+Ref(size))...)
	}

	var offsets []Offset
	var layouts []savedLayout
	for _, l := range h.layouts.Copy() {
		layouts = append(layouts, savedLayout{
			refs: flat.Extend(&offsets, l.Refs...), size: l.Size, shape: l.Shape, strength: l.Strength, elementShift: l.ElementShift,
		})
	}
	var pinned []savedPinned
	for _, o := range h.pinned.objects {
		pinned = append(pinned, savedPinned{o.ref, o.end, flat.Extend(&offsets, o.extra...)})
	}
	flat.Put(w, objects...)
	flat.Put(w, offsets...)
	flat.Put(w, layouts...)
	flat.Put(w, pinned...)
	flat.Put(w, h.words(h.pinned.start, h.pinned.top)...)
	flat.Put(w, roots...)
}

// Restore fills a heap that has not been used. It does nothing, and reports false, if the objects would crowd Eden.
func (h *Heap) Restore(r *flat.Reader) bool {
	objects := flat.Take[uint64](r)
	if 2*Words(len(objects)).Bytes() > h.eden.free() {
		return false
	}
	offsets, layouts := flat.Take[Offset](r), flat.Take[savedLayout](r)
	h.layouts.Append(len(layouts), MaxClasses, func(id int) Layout {
		l := &layouts[id-1]
		return Layout{Shape: l.shape, Strength: l.strength, ElementShift: l.elementShift, Size: l.size, Refs: flat.Rows(offsets, l.refs)}
	})
	pinned := flat.Take[savedPinned](r)
	h.pinned.objects = make([]pinnedObject, len(pinned), 2*len(pinned))
	for i, o := range pinned {
		h.pinned.objects[i] = pinnedObject{ref: o.ref, end: o.end, extra: flat.Rows(offsets, o.extra)}
	}
	h.copyIn(&h.pinned.space, flat.Take[uint64](r))
	young := h.copyIn(&h.eden, objects)

	first, shift := h.pinned.end, young.Start-h.pinned.end
	relocate := func(slot *Ref) {
		if *slot >= first {
			*slot += shift
		}
	}
	for object := young.Start; object < young.End; {
		object += Ref(h.visitFields(object, relocate))
	}
	h.visitAllPinned(relocate)
	h.RememberRange(h.Addr(h.pinned.start), h.pinned.used())
	roots := flat.Take[Ref](r)
	h.roots.kinds = make([]rootKind, len(roots), 2*len(roots))
	for i, value := range roots {
		relocate(&value)
		h.roots.slots[i+1], h.roots.kinds[i] = value, strongRoot
	}
	h.roots.watchAll()
	h.edenUsed.Store(int64(h.eden.used()))
	return true
}

func (h *Heap) copyIn(s *space, words []uint64) Chunk {
	c := s.grant(Words(len(words)))
	mem.Populate(h.Addr(c.Start), h.Addr(c.End))
	copy(h.words(c.Start, c.End), words)
	return c
}
