package heap

import "actorjvm/heap/mem"

// evacuation is a young collection by Cheney's algorithm: live objects are copied to the empty survivor
// space, or to Old once they have aged or it is full, and the copies are the queue of objects to scan.
type evacuation struct {
	*Heap
	table                 []Layout
	threshold             Status // shifted like an age
	scannedTo, scannedOld Ref
	survivorsBy           [MaxAge + 1]Words
	found                 discoveries
}

func (h *Heap) evacuateYoung(roots Roots) (survivorsByAge [MaxAge + 1]Words) {
	e := &evacuation{
		Heap: h, table: h.layouts.All(), threshold: Status(h.sizing.tenuringThreshold) << ageShift,
		scannedTo: h.to.top, scannedOld: h.old.top,
	}
	oldTop := h.old.top
	h.takeDirtyCards(h.old.start, oldTop, e.scanOldCards)
	h.takeDirtyCards(h.pinned.start, h.pinned.top, func(from, to Ref) { h.visitPinned(from, to, e.updateRemembered) })
	h.roots.visit(false, h.youngStart, e.keepAlive)
	h.roots.visit(true, h.youngStart, e.keepAlive)
	roots.VisitRoots(true, e.keepAlive)
	e.drain()
	h.processReferences(&e.found, e)

	h.old.touched, h.to.touched = max(h.old.touched, h.old.top), max(h.to.touched, h.to.top)
	h.vacate(&h.eden)
	h.vacate(&h.from)
	h.from, h.to = h.to, h.from
	return e.survivorsBy
}

// vacate empties a space whose objects have all moved or died.
func (h *Heap) vacate(s *space) {
	if h.config.CollectEvery != 0 {
		poison := mem.Slice[uint64](h.Addr(s.start), int(s.top-s.start))
		for i := range poison {
			poison[i] = 0xdeadbee7_fffffff7
		}
	}
	s.top = s.start
}

// forward returns the new place of a young object that is not in the to-space, copying it if need be.
func (e *evacuation) forward(r Ref) Ref {
	b := e.Base
	source := b.Addr(r)
	header := *mem.At[uint64](source)
	status := Status(header)
	if status&forwarded != 0 {
		return Ref(header >> 32)
	}
	size := e.table[status.Class()].sizeOf(b, r)
	copied := e.to.top
	if age := status & ageMask; age < e.threshold && size <= Words(e.to.end-copied) {
		e.to.top += Ref(size)
		header += 1 << ageShift
		e.survivorsBy[(age>>ageShift+1)&MaxAge] += size
	} else {
		copied = e.old.top
		e.old.top += Ref(size)
		e.recordOldObject(copied, e.old.top)
	}
	target := b.Addr(copied)
	if size <= 8 {
		for at := mem.Addr(WordSize); at < mem.Addr(size)<<WordShift; at += WordSize {
			*mem.At[uint64](target + at) = *mem.At[uint64](source + at)
		}
	} else {
		mem.Move(target, source, size.Bytes())
	}
	*mem.At[uint64](target) = header
	*mem.At[uint64](source) = uint64(copied)<<32 | uint64(status|forwarded)
	return copied
}

func (e *evacuation) survivor(r Ref) Ref {
	if r < e.youngStart || e.to.contains(r) {
		return r
	}
	if e.Status(r)&forwarded == 0 {
		return Null
	}
	return e.forward(r)
}

func (e *evacuation) keepAlive(slot *Ref) {
	if r := *slot; r >= e.youngStart && !e.to.contains(r) {
		*slot = e.forward(r)
	}
}

// updateRemembered updates a slot outside the young generation, and keeps its card dirty if need be.
func (e *evacuation) updateRemembered(slot *Ref) {
	if *slot >= e.youngStart {
		e.forwardRemembered(slot)
	}
}

func (e *evacuation) forwardRemembered(slot *Ref) {
	if *slot = e.forward(*slot); *slot >= e.youngStart {
		e.Remember(mem.Of(slot))
	}
}

// scanOldCards updates the slots within [from, to). It holds referents strongly:
// an old Reference may itself be dead, and must not be queued then.
func (e *evacuation) scanOldCards(from, to Ref) {
	low, high := e.Addr(from), e.Addr(to)
	for r := e.objectAt[from>>CardShift]; r < to; {
		l := &e.table[e.ClassOf(r)]
		switch l.Shape {
		case Instance:
			for _, at := range l.Refs {
				if slot := e.Field(r, at); slot >= low && slot < high {
					e.updateRemembered(mem.At[Ref](slot))
				}
			}
		case RefArray:
			end := min(high, e.Field(r, ElementOffset(e.Length(r), 2)))
			for slot := max(low, e.Field(r, ArrayBase)); slot < end; slot += RefSize {
				e.updateRemembered(mem.At[Ref](slot))
			}
		}
		r += Ref(l.sizeOf(e.Base, r))
	}
}

func (e *evacuation) drain() {
	for e.scannedTo < e.to.top || e.scannedOld < e.old.top {
		e.scannedTo = e.scanCopies(e.scannedTo, &e.to)
		e.scannedOld = e.scanCopies(e.scannedOld, &e.old)
	}
}

// scanCopies updates the objects from r to the growing top of s, and returns that top.
// It dirties cards of the survivor space too: nothing reads those, and it saves a test.
func (e *evacuation) scanCopies(r Ref, s *space) Ref {
	b := e.Base
	for r < s.top {
		l := &e.table[b.ClassOf(r)]
		switch l.Shape {
		case Instance:
			skip := Offset(0)
			if l.Strength != Strong && e.discover(r, l.Strength) {
				skip = e.references.referent
			}
			for _, at := range l.Refs {
				if at != skip {
					e.updateRemembered(b.slot(r, at))
				}
			}
		case RefArray:
			for slot, end := b.Field(r, ArrayBase), b.Field(r, ElementOffset(b.Length(r), 2)); slot < end; slot += RefSize {
				e.updateRemembered(mem.At[Ref](slot))
			}
		}
		r += Ref(l.sizeOf(b, r))
	}
	return r
}

func (e *evacuation) discover(r Ref, strength Strength) bool {
	if *e.slot(r, e.references.referent) < e.youngStart || !e.holdsWeakly(r, strength, false) {
		return false
	}
	e.found[strength] = append(e.found[strength], r)
	return true
}
