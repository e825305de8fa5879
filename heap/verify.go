package heap

import (
	"fmt"
	"slices"

	"actorjvm/heap/mem"
)

// Verify traces the heap while the world is stopped, and describes the first broken invariant.
func (h *Heap) Verify(roots Roots) (err error) {
	var gray []Ref
	visited := markBitmap{live: make([]uint64, (h.old.top-h.old.start+h.eden.top-h.youngStart)>>CardShift+1)}
	firstVisit := func(r Ref) bool {
		if h.IsYoung(r) {
			r -= h.youngStart - h.old.top
		}
		r -= h.old.start
		return visited.set(r>>CardShift, 1<<(r%cardWords), false)
	}
	check := func(slot *Ref) {
		r := *slot
		if r == Null || err != nil {
			return
		}
		if problem := h.problemWith(slot); problem != "" {
			err = fmt.Errorf("heap verification: the slot at %#x holds %#x, %s", mem.Of(slot), r, problem)
		} else if !h.IsPinned(r) && firstVisit(r) {
			gray = append(gray, r)
		}
	}
	h.visitAllRoots(roots, check)
	for len(gray) > 0 {
		r := gray[len(gray)-1]
		gray = gray[:len(gray)-1]
		h.visitFields(r, check)
	}
	return err
}

func (h *Heap) problemWith(slot *Ref) string {
	r, at := *slot, mem.Of(slot)
	var home *space
	for _, s := range [...]*space{&h.pinned.space, &h.old.space, &h.from, &h.eden} {
		if s.contains(r) {
			home = s
		}
	}
	switch {
	case home == nil:
		return "which is in no space"
	case home == &h.old.space && h.old.objectAt[r>>CardShift] == Null:
		return "which is free"
	case home == &h.old.space && h.cycle != nil && h.cycle.condemns(r):
		return "which is about to be swept"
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

// condemns reports whether the sweep has yet to reach an old object, and will free it then.
func (c *concurrentCycle) condemns(r Ref) bool {
	if c.stage != sweeping || c.marks.isMarked(r) || r < c.sweeper.deadFrom || r >= c.sweeper.end {
		return false
	}
	return !slices.ContainsFunc(c.sweeper.spared, func(e extent) bool { return r >= e.start && r < e.end })
}
