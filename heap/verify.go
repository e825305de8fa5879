package heap

import (
	"fmt"

	"actorjvm/heap/mem"
)

// Verify traces the heap while the world is stopped, and describes the first broken invariant.
func (h *Heap) Verify(roots Roots) (err error) {
	var gray []Ref
	check := func(slot *Ref) {
		r := *slot
		if r == Null || err != nil {
			return
		}
		if problem := h.problemWith(slot); problem != "" {
			err = fmt.Errorf("heap verification: the slot at %#x holds %#x, %s", mem.Of(slot), r, problem)
		} else if !h.IsPinned(r) && !h.marks.isMarked(r) {
			h.marks.markWords(r, 1)
			gray = append(gray, r)
		}
	}
	h.visitStrongRoots(roots, check)
	h.roots.visit(true, 1, check)
	for len(gray) > 0 {
		r := gray[len(gray)-1]
		gray = gray[:len(gray)-1]
		l := h.Layout(h.ClassOf(r))
		for _, at := range l.Refs {
			check(h.slot(r, at))
		}
		for i := int32(0); l.Shape == RefArray && i < h.Length(r); i++ {
			check(h.slot(r, ElementOffset(i, 2)))
		}
	}
	for _, s := range h.occupied() {
		clear(h.marks.cardsOf(s))
	}
	return err
}

func (h *Heap) problemWith(slot *Ref) string {
	r, at := *slot, mem.Of(slot)
	var home *space
	for _, s := range [...]*space{&h.pinned.space, &h.old, &h.from, &h.eden} {
		if s.contains(r) {
			home = s
		}
	}
	switch {
	case home == nil:
		return "which is in no space"
	case h.Status(r)&forwarded != 0:
		return "which is forwarded"
	case h.ClassOf(r) == 0 || int(h.ClassOf(r)) > h.layouts.Last():
		return "which has no class"
	case h.Layout(h.ClassOf(r)).Group.Dead() || h.IsPinned(r) && h.groupOf(r).Dead():
		return "whose class is unloaded"
	case h.SizeOf(r) > Words(home.top-r):
		return "which overruns its space"
	case h.IsYoung(r) && at >= h.Addr(0) && at < h.Addr(h.youngStart) && *mem.At[byte](h.cardOf(at)) != Dirty:
		return "which is young, on a clean card"
	}
	return ""
}
