package heap

import "actorjvm/heap/mem"

// Each generation has its own addresses, so the pages that one has left are of no use to the other. To keep the two
// within the heap's limit, the young one makes do with what Old's pages leave, and gives the rest of its own back.
// Moving pages to and fro at each change of size would cost a page fault for each.

// pagesEnd is where the pages end that s has used or asked for.
func (s *space) pagesEnd() Ref { return max(s.touched, s.populated) }

func (s *space) resident() int { return Words(s.pagesEnd() - s.start).Bytes() }

// youngAllowance is how many bytes of pages the young generation may have. It has some even if Old has all.
func (h *Heap) youngAllowance() int {
	h.old.mu.Lock()
	defer h.old.mu.Unlock()
	return max(0, h.config.Max-h.old.resident()) + max(h.config.Max/16, firstYoung)
}

// trimYoung gives back the pages that the young generation has shrunk away from, if it has more than its allowance.
// If it is too large even so, it asks for the pause in which it can shrink.
func (h *Heap) trimYoung() {
	const worthAPause = 4 * hugePage
	allowance := h.youngAllowance()
	if h.eden.resident()+h.from.resident()+h.to.resident() > allowance {
		for _, s := range [...]*space{&h.eden, &h.from, &h.to} {
			h.release(s, max(s.top, s.end))
		}
	}
	if h.plan.concurrent() && h.sizing.youngNow > h.sizing.bounded(allowance)+worthAPause {
		h.pauseWanted.Store(true)
	}
}

// releaseOld gives back the pages beyond Old's capacity. The world must be stopped.
func (h *Heap) releaseOld() {
	h.release(&h.old.space, max(h.old.top, h.old.start+Ref(WordsFor(h.oldCapacity()))))
}

// trimOld gives the system a huge page from the unused end of Old, and reports whether there was one to spare.
// What lies beyond the peak of the last cycle goes too, if the young generation could use it.
func (h *Heap) trimOld(peak Ref) bool {
	const page = hugePage / WordSize
	o := &h.old
	o.mu.Lock()
	defer o.mu.Unlock()
	wanted := min(h.capacityFor(o.used()), max(Words(peak-o.start).Bytes()+h.pagesAhead(), h.config.Max-h.sizing.youngMax))
	keep := max(o.top+Ref(WordsFor(h.pagesAhead())), o.start+Ref(WordsFor(wanted)))
	end := mem.RoundUp(o.pagesEnd(), page)
	if end < keep+page {
		return false
	}
	h.release(&o.space, end-page)
	return true
}

// release gives the system the pages of s from keep on.
func (h *Heap) release(s *space, keep Ref) {
	keep = mem.RoundUp(keep, hugePage/WordSize)
	if end := s.pagesEnd(); end > keep {
		mem.Discard(h.Addr(keep), h.Addr(mem.RoundUp(end, hugePage/WordSize)))
		s.touched, s.populated = min(s.touched, keep), min(s.populated, keep)
		if s == &h.eden {
			h.edenPaged.Store(min(h.edenPaged.Load(), uint32(keep)))
		}
	}
}
