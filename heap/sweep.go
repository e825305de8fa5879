package heap

import "actorjvm/heap/mem"

// sweepSlice is how many words a step of the sweep covers.
const sweepSlice = 64 << 10 / WordSize

// sweeper frees the grains of Old that a complete marking left white, covers the remaining dead objects with fillers,
// and adds the live ones' references to the remembered sets. It leaves out what was free when marking ended,
// since that is where the program and the evacuations allocate meanwhile.
type sweeper struct {
	*Heap
	spared []extent // in address order, once sorted is set
	sorted bool
	// The words within [deadFrom, at) are dead and not yet reclaimed.
	deadFrom, at, end Ref
	// element is how far the array at the cursor has been remembered.
	element int
}

func (h *Heap) newSweeper() *sweeper {
	s := &sweeper{Heap: h, spared: h.old.freeExtents(), deadFrom: h.old.start, at: h.old.start, end: h.old.top}
	s.spared = append(s.spared, extent{s.end, s.end})
	return s
}

// step sweeps a little, and reports whether all is swept.
func (s *sweeper) step() (done bool) {
	if !s.sorted {
		sortExtents(s.spared)
		s.sorted = true
	}
	next := s.spared[0]
	for stop := min(next.start, s.at+sweepSlice); s.at < stop; {
		if s.at = s.marks.next(s.at, stop); s.at == stop {
			break
		}
		s.reclaim()
		if !s.regions.tracking() {
			// Whole runs of live objects need no reading.
			s.at = s.marks.nextClear(s.at, stop)
		} else if !s.rememberObject() {
			return false
		}
		s.deadFrom = s.at
	}
	if s.at == next.start {
		s.reclaim()
		s.spared, s.at, s.deadFrom = s.spared[1:], next.end, next.end
	}
	return len(s.spared) == 0
}

// reclaim deals with a whole run of dead objects at once, because a pause may come after any step,
// and must find every card parsable.
func (s *sweeper) reclaim() {
	start, end := s.deadFrom, s.at
	s.deadFrom = end
	first, last := min(mem.RoundUp(start, s.old.grain), end), end&^(s.old.grain-1)
	s.poison(extent{start, end})
	s.fill(start, first)
	s.fill(max(first, last), end)
	if first < last {
		s.old.give(extent{first, last})
	}
}

// rememberObject moves the cursor past a live object, or does a part of a long array and returns false.
func (s *sweeper) rememberObject() (done bool) {
	r, table := s.at, s.layouts.All()
	l := &table[s.ClassOf(r)]
	for _, at := range l.Refs {
		s.remember(s.slot(r, at))
	}
	if l.Shape == RefArray {
		elements := s.elements(r)
		for end := min(len(elements), s.element+sweepSlice); s.element < end; s.element++ {
			s.remember(&elements[s.element])
		}
		if s.element < len(elements) {
			return false
		}
		s.element = 0
	}
	s.at += Ref(s.spanOf(r, table))
	return true
}

func (s *sweeper) remember(slot *Ref) {
	if r := load(slot); r < s.youngStart {
		if card := (rememberedCard{s.regions.rankOf(r), s.cardStart(slot)}); s.regions.needsFiling(card) {
			s.regions.file(card)
		}
	}
}
