package heap

import "actorjvm/heap/mem"

// MaxFreshSize is the largest object that needs no write barrier between its allocation and the next safepoint.
const MaxFreshSize Words = 512

// TLAB is a thread's own zeroed piece of Eden. Generated code bumps it too.
type TLAB struct{ Top, End Ref }

// Take carves size words off the TLAB, or returns Null.
func (t *TLAB) Take(size Words) Ref {
	r := t.Top
	if size > Words(t.End-r) {
		return Null
	}
	t.Top = r + Ref(size)
	return r
}

// Chunk is memory that the heap has granted. Its owner zeroes it, so that main memory need not.
type Chunk struct {
	Start, End Ref
	dirtyEnd   Ref
}

// Zeroed clears the chunk and returns it ready for use.
func (b Base) Zeroed(c Chunk) TLAB {
	if c.dirtyEnd > c.Start {
		mem.Clear(b.Addr(c.Start), Words(c.dirtyEnd-c.Start).Bytes())
	}
	return TLAB{c.Start, c.End}
}

func (s *space) grant(size Words) Chunk {
	c := Chunk{Start: s.top, End: s.top + Ref(size)}
	c.dirtyEnd = min(c.End, s.touched)
	s.top, s.touched = c.End, max(s.touched, c.End)
	return c
}

// Allocate grants at least need words, and up to want if Eden has them to spare. A large object goes
// straight to Old. It fails when a collection is due. Only one goroutine may call it at a time.
func (h *Heap) Allocate(need, want Words) (Chunk, bool) {
	if every := h.config.CollectEvery; every != 0 {
		if h.allocations++; h.allocations > every {
			return Chunk{}, false
		}
		want = need
	}
	pauseDue := h.pauseWanted.Load() && !h.owesAllocation
	if h.plan.parallel && h.pagingDue != Null && (pauseDue || h.eden.top >= h.pagingDue) {
		h.pagingDue = Null
		h.askForPages()
	}
	if h.owesAllocation {
		h.trimYoung()
	}
	if pauseDue {
		return Chunk{}, false
	}
	if h.isLarge(need) {
		return h.allocateOld(need)
	}
	if h.config.Pretenure != 0 {
		want = min(want, WordsFor(h.config.Pretenure)) // or a TLAB would serve what is to be pretenured
	}
	if h.config.NoTLAB {
		want = need
	}
	free := Words(h.eden.end - h.eden.top)
	if need > free {
		return Chunk{}, false
	}
	c := h.eden.grant(max(need, min(want, free, WordsFor(h.eden.capacity()/32))))
	h.edenUsed.Store(int64(h.eden.used()))
	h.owesAllocation = false
	return c, true
}

func (h *Heap) allocateOld(need Words) (Chunk, bool) {
	cycleDue := h.plan.concurrent() && h.old.used()+need.Bytes() > h.sizing.trigger && !h.cycling.Load()
	if cycleDue && !h.owesAllocation && !h.direct.holds(need) || !h.fits(need) {
		return Chunk{}, false
	}
	c := h.place(&h.direct, need, false)
	h.publishUnfilled()
	h.trimYoung()
	if need <= MaxFreshSize {
		h.RememberRange(h.Addr(c.Start), need.Bytes())
	}
	h.owesAllocation = false
	return c, true
}

// isLarge reports whether an object is too big to be worth copying.
func (h *Heap) isLarge(size Words) bool { return size.Bytes() > min(h.eden.capacity()/4, h.largest) }

// fits reports whether Allocate has room for need words.
func (h *Heap) fits(need Words) bool {
	if h.isLarge(need) {
		return h.direct.holds(need) || h.old.hasRoom(need)
	}
	return need.Bytes() <= h.eden.free()
}
