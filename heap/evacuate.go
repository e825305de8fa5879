package heap

import (
	"runtime"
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

const (
	survivorBufferWords = 16 << 10 / WordSize
	cardsPerTask        = 8
)

// evacuation is what the workers of one pause share.
type evacuation struct {
	*Heap
	table     []Layout
	threshold Status // shifted like an age
	// floor is the lowest reference of interest: the start of Young, unless Old is being marked or tracked.
	floor   Ref
	marking bool
	toTop   atomic.Uint32
	workers int
}

// evacuator is one worker. Its tasks are copies to scan, and runs of cards from start to end.
type evacuator struct {
	worker
	*evacuation
	Base

	survivors TLAB
	promoted  buffer // lasts from pause to pause

	survivorsBy [MaxAge + 1]Words
	copied      Words
	found       discoveries
	shaded      []Ref
	remembered  []rememberedCard
}

// evacuated is the outcome of an evacuation.
type evacuated struct {
	survivorsBy [MaxAge + 1]Words
	// work is in bytes copied or scanned. About oldWork of it was for regions of Old.
	work, oldWork int
	workers       int
	rootTime      time.Duration
}

// evacuate collects the young generation and the chosen regions. With allRoots it does not trust that roots which
// refer to nothing young are of no interest.
func (h *Heap) evacuate(roots Roots, allRoots bool, clock *phaseClock) (result evacuated) {
	shared := &evacuation{
		Heap: h, table: h.layouts.All(), threshold: Status(h.sizing.tenuringThreshold) << ageShift,
		floor: h.youngStart, marking: h.IsMarking(),
	}
	if shared.marking || h.regions.tracking() {
		shared.floor = h.old.start
	}
	shared.toTop.Store(uint32(h.to.start))
	for _, e := range h.evacuators {
		e.evacuation, e.Base = shared, h.Base
	}
	h.seal(&h.direct, false)
	clock.ended("Pre Evacuate Collection Set")

	e := h.evacuators[0]
	result.oldWork = h.mergeRememberedSets()
	h.takeDirtyCards(h.old.start, h.old.top, func(from, to Ref) { result.work += e.queueCards(from, to) })
	clock.ended("Merge Heap Roots")

	watch := startStopwatch()
	if allRoots {
		h.RememberRange(h.Addr(h.pinned.start), h.pinned.used())
	}
	h.takeDirtyCards(h.pinned.start, h.pinned.top, func(from, to Ref) { h.visitPinned(from, to, e.keepAlive) })
	h.roots.visit(false, shared.floor, e.keepAlive)
	h.roots.visit(true, shared.floor, e.followWeakRoot)
	roots.VisitRoots(!allRoots, e.keepAlive)
	result.rootTime = watch.read()
	e.drain()
	clock.ended("Evacuate Collection Set")

	h.processReferences(&e.found, e)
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

func (e *evacuator) finish(result *evacuated) {
	e.seal(&e.promoted, e.marking)
	for age, size := range e.survivorsBy {
		result.survivorsBy[age] += size
	}
	result.work += e.copied.Bytes()
	for i := range e.shaded {
		e.cycle.marker.keepAlive(&e.shaded[i])
	}
	for _, r := range e.remembered {
		e.regions.remember(r)
	}
	e.survivors, e.survivorsBy, e.copied = TLAB{}, [MaxAge + 1]Words{}, 0
	e.shaded, e.remembered = e.shaded[:0], e.remembered[:0]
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

// queueCards makes tasks of the dirty cards whose objects stay where they are, and returns their size in bytes.
func (e *evacuator) queueCards(from, to Ref) (bytes int) {
	for ; from < to; from += cardWords {
		if e.old.objectAt[from>>CardShift] == Null || e.regions.evacuates(from) {
			continue
		}
		bytes += cardWords * WordSize
		if n := len(e.gray) - 1; n >= 0 && e.gray[n].end == from && from-e.gray[n].start < cardsPerTask*cardWords {
			e.gray[n].end += cardWords
		} else {
			e.gray = append(e.gray, task{from, from + cardWords})
		}
	}
	return bytes
}

// forward returns the new place of an object of the collection set, copying it if need be.
func (e *evacuator) forward(r Ref) Ref {
	b := e.Base
	source := b.Addr(r)
	word := mem.At[uint64](source)
	header := *word
	status := Status(header)
	if status&forwarded != 0 || e.contended && !atomic.CompareAndSwapUint64(word, header, uint64(status|forwarded)) {
		// The worker that claimed the object tells its place as soon as it has found one.
		for header = atomic.LoadUint64(word); header>>32 == 0; header = atomic.LoadUint64(word) {
			runtime.Gosched()
		}
		return Ref(header >> 32)
	}
	l := &e.table[status.Class()]
	size := l.sizeOf(b, r)
	copied := Null
	if age := status & ageMask; age < e.threshold && r >= e.youngStart {
		if copied = e.survivors.Take(size); copied == Null {
			copied = e.refillSurvivors(size)
		}
		if copied != Null {
			header += 1 << ageShift
			e.survivorsBy[(age>>ageShift+1)&MaxAge] += size
		}
	}
	if copied == Null {
		if p := &e.promoted; p.holds(size) {
			copied = p.top
			p.top += Ref(size)
			e.old.record(copied, p.top)
		} else {
			copied = e.place(p, size, e.marking).Start
		}
	}
	*word = uint64(copied)<<32 | uint64(status|forwarded)
	target := b.Addr(copied)
	if size <= 8 {
		for at := mem.Addr(WordSize); at < mem.Addr(size)<<WordShift; at += WordSize {
			*mem.At[uint64](target + at) = *mem.At[uint64](source + at)
		}
	} else {
		mem.Move(target, source, size.Bytes())
	}
	*mem.At[uint64](target) = header
	e.copied += size
	if len(l.Refs) > 0 || l.Shape == RefArray {
		e.gray = append(e.gray, task{start: copied})
	}
	return copied
}

// refillSurvivors takes room for an object from the survivor space, or returns Null if that is full.
func (e *evacuator) refillSurvivors(size Words) Ref {
	want := min(survivorBufferWords, Words(e.to.end-e.to.start)/16)
	for {
		top := Ref(e.toTop.Load())
		free := Words(e.to.end - top)
		if size > free {
			return Null
		}
		if size > want/4 {
			want = size
		}
		if end := top + Ref(min(want, free)); e.toTop.CompareAndSwap(uint32(top), uint32(end)) {
			if want > size {
				e.survivors = TLAB{top + Ref(size), end}
			}
			return top
		}
	}
}

func (e *evacuator) isCopy(r Ref) bool { return r-e.to.start < e.to.end-e.to.start }

func (e *evacuator) survivor(r Ref) Ref {
	if r < e.youngStart || e.isCopy(r) {
		return r
	}
	if e.Status(r)&forwarded == 0 {
		return Null
	}
	return e.forward(r)
}

func (e *evacuator) keepAlive(slot *Ref) {
	if *slot >= e.floor {
		e.follow(slot)
	}
}

// follow updates a slot. If that lies in Old or is pinned, and refers to Young, its card stays dirty.
func (e *evacuator) follow(slot *Ref) {
	r := *slot
	if r < e.youngStart {
		e.followOld(slot)
		return
	}
	if !e.isCopy(r) {
		r = e.forward(r)
		*slot = r
	}
	if r >= e.youngStart && e.isBelowYoung(slot) {
		e.Remember(mem.Of(slot))
	}
}

func (e *evacuator) isBelowYoung(slot *Ref) bool {
	return mem.Of(slot)-mem.Addr(e.Base) < mem.Addr(e.youngStart)<<WordShift
}

func (e *evacuator) followOld(slot *Ref) {
	r := *slot
	if e.marking {
		if !e.marks.isMarked(r) {
			e.shaded = append(e.shaded, r)
		}
		return
	}
	switch region := e.regions.of(r); {
	case region.state == chosen:
		*slot = e.forward(r)
	case region.state == candidate && e.isBelowYoung(slot):
		e.remembered = append(e.remembered, rememberedCard{region, e.cardStart(slot)})
	}
}

// followWeakRoot keeps what it moves alive, but leaves it to the marker to judge the rest.
func (e *evacuator) followWeakRoot(slot *Ref) {
	if *slot >= e.youngStart || !e.marking {
		e.follow(slot)
	}
}

func (e *evacuator) drain() {
	e.workers = max(e.workers, drainTogether(e.evacuators))
	for _, other := range e.evacuators[1:] {
		e.found.adopt(&other.found)
	}
}

func (e *evacuator) scan(tasks int) (done bool) {
	b, table := e.Base, e.table
	for ; tasks > 0 && len(e.gray) > 0; tasks-- {
		t := e.pop()
		if t.end != Null {
			e.scanCards(t.start, t.end)
			tasks -= int(t.end-t.start) / 8
			continue
		}
		r := t.start
		l := &table[b.ClassOf(r)]
		if l.Shape == RefArray {
			elements := b.elements(r)
			for i := range elements {
				e.keepAlive(&elements[i])
			}
			continue
		}
		skip := Offset(0)
		if l.Strength != Strong && e.discover(r, l.Strength) {
			skip = e.references.referent
		}
		for _, at := range l.Refs {
			if at != skip {
				e.keepAlive(b.slot(r, at))
			}
		}
	}
	return len(e.gray) == 0
}

// scanCards updates the slots within [from, to). It holds referents strongly:
// an old Reference may itself be dead, and must not be queued then.
func (e *evacuator) scanCards(from, to Ref) {
	b, table := e.Base, e.table
	low, high := b.Addr(from), b.Addr(to)
	for r := e.old.objectAt[from>>CardShift]; r < to; r += Ref(b.spanOf(r, table)) {
		l := &table[b.ClassOf(r)]
		for _, at := range l.Refs {
			if slot := b.Field(r, at); slot >= low && slot < high {
				e.keepAlive(mem.At[Ref](slot))
			}
		}
		if l.Shape == RefArray {
			end := min(high, b.Field(r, ElementOffset(b.Length(r), 2)))
			for slot := max(low, b.Field(r, ArrayBase)); slot < end; slot += RefSize {
				e.keepAlive(mem.At[Ref](slot))
			}
		}
	}
}

func (e *evacuator) discover(r Ref, strength Strength) bool {
	if *e.slot(r, e.references.referent) < e.youngStart || !e.holdsWeakly(r, strength, false) {
		return false
	}
	e.found[strength] = append(e.found[strength], r)
	return true
}
