package heap

import (
	"sync/atomic"
	"time"

	"actorjvm/heap/mem"
)

// An evacuation copies the live objects of the collection set: the young generation, and in a mixed collection
// some regions of Old. They go to the empty survivor space, or to Old once they have aged or it is full.
//
// It sees every slot that the program has changed since the last pause: roots, young objects and dirty cards.
// So it also does what other collectors need a second barrier for. It shades old objects for the concurrent
// marker, and it adds to the regions' remembered sets.

// evacuation is what the workers of one pause share.
type evacuation struct {
	*Heap
	toTop   atomic.Uint32
	workers int
}

// evacuated is the outcome of an evacuation.
type evacuated struct {
	survivorsBy [MaxAge + 1]Words
	// work is in bytes copied or scanned. About oldWork of it was for regions of Old.
	work, oldWork int
	workers       int
	rootTime      time.Duration
	stacks        int64
}

// evacuate collects the young generation and the chosen regions. It looks at every stack if a cycle is starting.
func (h *Heap) evacuate(roots Roots, starting bool, clock *phaseClock) (result evacuated) {
	shared := &evacuation{Heap: h}
	shared.toTop.Store(uint32(h.to.start))
	for _, e := range h.evacuators {
		e.join(shared)
	}
	h.seal(&h.direct, false)
	clock.ended("Pre Evacuate Collection Set")

	e := h.evacuators[0]
	result.oldWork = h.mergeRememberedSets()
	h.takeDirtyOld(func(from, to Ref) { result.work += e.queueCards(from, to) })
	clock.ended("Merge Heap Roots")

	began := time.Now()
	e.followRoots(roots, starting)
	result.rootTime, result.stacks = time.Since(began), h.stacks.Swap(0)
	e.drain()
	clock.ended("Evacuate Collection Set")

	h.processReferences(&e.found, e)
	for _, e := range h.evacuators {
		h.seal(&e.promoted, e.marking)
	}
	for _, e := range h.evacuators {
		e.finish(&result)
	}
	result.workers = shared.workers
	h.to.top = Ref(shared.toTop.Load())
	h.to.touched = max(h.to.touched, h.to.top)
	h.vacate(&h.eden)
	h.vacate(&h.from)
	h.from, h.to = h.to, h.from
	h.freeEvacuatedRegions()
	clock.ended("Post Evacuate Collection Set")
	return result
}

// followRoots leaves out the roots that are known to refer to nothing that moves.
// Nobody knows which refer into G1's candidates until the first evacuation after a marking has looked at all.
func (e *evacuator) followRoots(roots Roots, starting bool) {
	all := e.regions.unwatched && len(e.regions.chosen) > 0
	if all {
		e.regions.unwatched = false
		e.RememberRange(e.Addr(e.pinned.start), e.pinned.used())
		e.roots.watchAll()
	}
	e.takeDirtyCards(e.pinned.start, e.pinned.top, func(from, to Ref) {
		e.visitPinned(from, to, func(g *Group, slot *Ref) {
			// The marker reads a group's slots when it reaches the group.
			if !e.marking || g.survives() || e.IsYoung(*slot) {
				e.keepAlive(slot)
			}
		})
	})
	// Queuing a reference moves the list's head into an object that has been scanned.
	e.keepAlive(&e.roots.slots[e.pending])
	e.roots.visitWatched(func(slot *Ref, weak bool) bool {
		// What moves stays alive, but the marker judges the other weak roots.
		if !weak || !e.marking || e.IsYoung(*slot) {
			e.keepAlive(slot)
		}
		return e.MovesSoon(*slot)
	})
	roots.VisitChangedRoots(all || starting, e.keepAlive, e.queueRoot)
}

// IsBetweenCycles reports that no concurrent cycle is at work. Until the next pause, a running thread may then ask MovesSoon.
func (h *Heap) IsBetweenCycles() bool { return !h.cycling.Load() }

// MovesSoon reports whether an evacuation may move r, before the next cycle has ended.
func (h *Heap) MovesSoon(r Ref) bool {
	return h.IsYoung(r) || h.regions.tracking() && h.regions.rankOf(r) != untracked
}

func (e *evacuator) finish(result *evacuated) {
	for age, size := range e.survivorsBy {
		result.survivorsBy[age] += size
	}
	result.work += e.copied.Bytes()
	if e.marking {
		e.cycle.marker.adopt(&e.shaded)
	}
	for _, r := range e.remembered {
		e.regions.file(r)
	}
	e.survivors, e.survivorsBy, e.copied, e.remembered = TLAB{}, [MaxAge + 1]Words{}, 0, e.remembered[:0]
}

// vacate empties a space whose objects have all moved or died.
func (h *Heap) vacate(s *space) {
	h.poison(extent{s.start, s.top})
	s.top = s.start
}

// poison makes stale references to a range fail fast, when the heap is under stress.
func (h *Heap) poison(e extent) {
	if h.config.CollectEvery != 0 {
		words := mem.Slice[uint64](h.Addr(e.start), int(e.words()))
		for i := range words {
			words[i] = 0xdeadbee7_fffffff7
		}
	}
}
