package heap

import "actorjvm/heap/mem"

// The first touch of a huge page takes from 50 µs to several milliseconds, in a virtual machine whose host must find
// the memory too. So pages are faulted in outside pauses: Eden's and a large object's by the thread that wants them, and those that an
// evacuation will copy into by another goroutine.

// pagingStep keeps a space that grows slowly from asking for pages at every pause.
const pagingStep = 256 << 10 / WordSize

// NeedsHugePage reports whether first using a chunk of Eden may fault a huge page in, which can take milliseconds.
func (h *Heap) NeedsHugePage(c Chunk) bool {
	return c.Start >= h.eden.start && c.End > max(Ref(h.edenPaged.Load()), h.eden.start+hugePage/WordSize)
}

// PageIn takes those faults. It changes no contents, so a thread may call it while it is safe.
func (h *Heap) PageIn(c Chunk) {
	const page = hugePage / WordSize
	end := mem.RoundUp(c.End, page)
	mem.Populate(h.Addr(c.Start&^(page-1)), h.Addr(end))
	h.edenPaged.Store(max(h.edenPaged.Load(), uint32(end)))
}

// mostPagedAhead leaves the pages of a huge array alone, since programs often use few of them.
const mostPagedAhead = 64 << 20 / WordSize

// PagingFor tells a running thread whether an object would go to new pages of Old. It returns nil, or a function
// that faults them in, which the thread calls while it is safe and before it asks for the object.
func (h *Heap) PagingFor(need Words) (pageIn func()) {
	o := &h.old
	if !h.isLarge(need) || need > mostPagedAhead || need.Bytes() > o.free() {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if need = o.rounded(need); o.listFor(need) != nil {
		return nil
	}
	pages := o.pagesUpTo(min(o.top+Ref(need), o.ceiling), nil)
	if pages == nil {
		return nil
	}
	return func() {
		for _, e := range pages {
			h.populate(e)
		}
	}
}

// pagesAhead is for how many bytes of promotion Old keeps pages ready.
func (h *Heap) pagesAhead() int { return 2 * h.nextPromotion() }

// askForPages queues what the next evacuation is likely to touch first, and for Old as much again.
func (h *Heap) askForPages() {
	o := &h.old
	o.mu.Lock()
	defer o.mu.Unlock()
	listed := Words(o.top-o.start).Bytes() - o.used()
	beyondTop := func(bytes int) Ref { return min(o.top+Ref(WordsFor(max(0, bytes-listed))), o.ceiling) }
	survivors := min(h.to.capacity(), 2*h.from.used()+h.sizing.promoted)
	pages := h.to.pagesUpTo(h.to.start+Ref(WordsFor(survivors)), nil)
	h.backlog.add(o.pagesUpTo(beyondTop(h.pagesAhead()), pages), extent{beyondTop(h.nextPromotion()), o.end}, h.populate)
}

// pagesUpTo appends the pages above the top that have not been asked for, in pieces of at most a huge one.
func (s *space) pagesUpTo(end Ref, pages []extent) []extent {
	if end <= s.top {
		return pages
	}
	end = mem.RoundUp(end, pagingStep)
	for at := max(s.populated, s.top&^(pagingStep-1)); at < end; at = s.populated {
		s.populated = min(end, mem.RoundUp(at+1, hugePage/WordSize))
		pages = append(pages, extent{at, s.populated})
	}
	return pages
}

// populate faults pages in, and for Old their parts of the side tables.
func (h *Heap) populate(e extent) {
	mem.Populate(h.Addr(e.start), h.Addr(e.end))
	if e.start >= h.youngStart {
		return
	}
	first, last := e.start>>CardShift, e.end>>CardShift-1
	around := func(from, to mem.Addr) { mem.Populate(from&^(mem.PageSize-1), mem.RoundUp(to+1, mem.PageSize)) }
	around(h.cardOf(h.Addr(e.start)), h.cardOf(h.Addr(e.end-1)))
	around(mem.Of(&h.old.objectAt[first]), mem.Of(&h.old.objectAt[last]))
	if h.plan.concurrent() {
		around(mem.Of(&h.marks.live[first]), mem.Of(&h.marks.live[last]))
	}
}
