package heap

import (
	"runtime"
	"time"

	"actorjvm/heap/mem"
)

const (
	survivorBufferWords = 16 << 10 / WordSize
	cardsPerTask        = 8
	arrayWordsPerTask   = 128
)

// An evacuator's task is the address of a slot, unless a low bit says that it is a range of words.
const (
	cardRange    task = 1 << iota // dirty cards
	elementRange                  // of an array that has been copied
	rangeBits    = 2
)

func rangeTask(kind task, start, end Ref) task {
	return task(start)<<32 | task(end-start)<<rangeBits | kind
}

func (t task) extent() extent { return extent{Ref(t >> 32), Ref(t>>32) + Ref(t)>>rangeBits} }

// evacuator is one worker of an evacuation. It has its own copy of what its loop reads.
type evacuator struct {
	worker
	*evacuation
	Base
	table      []Layout
	threshold  Status // shifted like an age
	youngStart Ref
	// floor is the lowest reference of interest: the start of Young, unless Old is being marked or tracked.
	floor     Ref
	copies    extent // the survivor space that is being filled
	marking   bool
	claims    *claimTable
	claim     claim
	survivors TLAB
	promoted  buffer // lasts from pause to pause

	survivorsBy [MaxAge + 1]Words
	copied      Words
	found       discoveries
	shaded      shading
	remembered  []rememberedCard
}

func (e *evacuator) join(shared *evacuation) {
	h := shared.Heap
	e.evacuation, e.Base, e.table, e.threshold = shared, h.Base, h.layouts.All(), Status(h.sizing.tenuringThreshold)<<ageShift
	e.youngStart, e.floor, e.copies, e.marking = h.youngStart, h.youngStart, extent{h.to.start, h.to.end}, h.IsMarking()
	if e.claims = &h.claims; e.marking {
		e.floor = h.pinned.start
	} else if h.regions.tracking() {
		e.floor = h.old.start
	}
}

// queueCards makes tasks of the dirty cards whose objects stay where they are, and returns their size in bytes.
func (e *evacuator) queueCards(from, to Ref) (bytes int) {
	for from < to {
		start := from
		for from < min(to, start+cardsPerTask*cardWords) && e.old.objectAt[from>>CardShift] != Null && !e.regions.evacuates(from) {
			from += cardWords
		}
		if from == start {
			from += cardWords
			continue
		}
		bytes += Words(from - start).Bytes()
		e.push(rangeTask(cardRange, start, from))
	}
	return bytes
}

// keepAlive updates a slot at once. What its object refers to is left for drain.
func (e *evacuator) keepAlive(slot *Ref) {
	if *slot >= e.floor {
		e.push(task(mem.Of(slot)))
		e.scan(1)
		runtime.KeepAlive(slot)
	}
}

func (e *evacuator) queueRoot(slot *Ref) {
	if *slot >= e.youngStart {
		e.queueAhead(slot)
	} else {
		e.keepAlive(slot)
	}
}

func (e *evacuator) drain() {
	alone := time.Duration(0)
	if e.plan.regional && !e.sizing.predictor.helpers.callsHelpers() {
		alone = e.config.PauseTarget // the predictor was wrong, and helpers can only make it better
	}
	e.workers = max(e.workers, drainTogether(e.evacuators, alone))
	for _, other := range e.evacuators[1:] {
		e.found.adopt(&other.found)
	}
}

// scan is where a pause spends its time, so the usual case calls nothing: it takes a slot, copies the small
// instance that it refers to, and queues the copy's slots.
func (e *evacuator) scan(tasks int) (done bool) {
	for ; tasks > 0 && len(e.gray) > 0; tasks-- {
		t := e.pop()
		if t&(cardRange|elementRange) != 0 {
			tasks -= e.scanRange(t)
			continue
		}
		slot := mem.At[Ref](mem.Addr(t))
		r := *slot
		if r < e.youngStart && !e.meetOld(slot) || e.isCopy(r) {
			continue
		}
		source := e.Addr(r)
		word := mem.At[uint64](source)
		header := *word
		if e.contended && Status(header)&forwarded == 0 && e.claims.lockOf(r) != e.claim.lock {
			e.claim.moveTo(e.claims.lockOf(r))
			header = *word
		}
		status := Status(header)
		if status&forwarded != 0 {
			e.update(slot, Ref(header>>32))
			continue
		}

		l := &e.table[status.Class()]
		size := l.sizeOf(e.Base, r)
		place := Null
		if age := status & ageMask; age < e.threshold && r >= e.youngStart {
			if place = e.survivors.Take(size); place == Null {
				place = e.refillSurvivors(size)
			}
			if place != Null {
				header += 1 << ageShift
				e.survivorsBy[(age>>ageShift+1)&MaxAge] += size
			}
		}
		if p := &e.promoted; place == Null && p.holds(size) {
			place = p.top
			if p.top += Ref(size); (place-1)^(p.top-1) >= cardWords {
				e.old.record(place, p.top)
			}
		} else if place == Null {
			place = e.place(p, size, e.marking).Start
		}
		*word = uint64(place)<<32 | uint64(status|forwarded)
		e.update(slot, place)
		e.copied += size

		target := e.Addr(place)
		if size <= 16 {
			for at := mem.Addr(WordSize); at < mem.Addr(size)<<WordShift; at += WordSize {
				*mem.At[uint64](target + at) = *mem.At[uint64](source + at)
			}
		} else {
			mem.Move(target, source, size.Bytes())
			tasks -= int(size / 16)
		}
		*mem.At[uint64](target) = header
		refs := l.Refs
		if l.Shape == RefArray || l.Strength != Strong || e.marking && l.Group != nil {
			refs = e.meetUnusual(place, l)
		}
		for _, at := range refs {
			e.queue(target+mem.Addr(at), e.floor)
		}
	}
	e.claim.release()
	return len(e.gray) == 0
}

func (e *evacuator) queue(slot mem.Addr, floor Ref) {
	if *mem.At[Ref](slot) >= floor {
		e.push(task(slot))
	}
}

// queueElements is queue for a run of slots. A large array may have all its cards dirty at each pause,
// so the elements that do not move are dealt with here, in a loop for each case.
func (e *evacuator) queueElements(first, end mem.Addr, floor Ref) {
	if first >= end {
		return
	}
	elements, young := mem.Slice[Ref](first, int(end-first)/RefSize), e.youngStart
	switch {
	case floor == young:
		for i, r := range elements {
			if r >= young {
				e.queueAhead(&elements[i])
			}
		}
	case e.marking:
		marks := e.marks
		for i, r := range elements {
			if r >= young {
				e.queueAhead(&elements[i])
			} else if !marks.isMarked(r) && r != Null {
				e.shaded.objects = append(e.shaded.objects, r)
			}
		}
	default:
		for len(elements) > 0 {
			card := e.cardStart(&elements[0])
			count := min(len(elements), int(e.Addr(card+cardWords)-mem.Of(&elements[0]))/RefSize)
			if target := e.queueMoving(elements[:count]); card < young {
				e.remember(rememberedCard{target, card})
			}
			elements = elements[count:]
		}
	}
}

// queueMoving returns the first candidate that the other elements refer into.
func (e *evacuator) queueMoving(elements []Ref) (first rank) {
	first = untracked
	young, ranks, shift, done := e.youngStart, e.regions.ranks, e.regions.shift&31, e.regions.done
	for i, r := range elements {
		if r >= young || ranks[r>>shift] <= done {
			e.queueAhead(&elements[i])
		} else {
			first = min(first, ranks[r>>shift])
		}
	}
	return first
}

// queueAhead queues a slot whose object moves, and which is one of many.
func (e *evacuator) queueAhead(slot *Ref) {
	e.prefetch(*slot)
	e.push(task(mem.Of(slot)))
}

// update stores an object's new place. If the slot lies in Old or is pinned, and now refers to Young, its card stays dirty.
func (e *evacuator) update(slot *Ref, place Ref) {
	if *slot = place; place >= e.youngStart && e.isBelowYoung(slot) {
		e.Remember(mem.Of(slot))
	}
}

func (e *evacuator) isBelowYoung(slot *Ref) bool {
	return mem.Of(slot)-mem.Addr(e.Base) < mem.Addr(e.youngStart)<<WordShift
}

func (e *evacuator) isCopy(r Ref) bool { return r-e.copies.start < e.copies.end-e.copies.start }

// meetOld deals with a slot that refers below Young, and reports whether its object is to be evacuated.
func (e *evacuator) meetOld(slot *Ref) bool {
	r := *slot
	if e.marking {
		if !e.marks.isMarked(r) {
			e.shaded.objects = append(e.shaded.objects, r)
		}
		return false
	}
	if !e.regions.tracking() {
		return false
	}
	target := e.regions.rankOf(r)
	if target > e.regions.done && e.isBelowYoung(slot) {
		e.remember(rememberedCard{target, e.cardStart(slot)})
	}
	return target <= e.regions.done
}

func (e *evacuator) remember(card rememberedCard) {
	if e.regions.needsFiling(card) {
		e.remembered = append(e.remembered, card)
	}
}

// meetUnusual does what only some copies need, and returns the fields that are left to follow.
func (e *evacuator) meetUnusual(r Ref, l *Layout) []Offset {
	if e.marking && l.Group.reach() {
		e.shaded.groups = append(e.shaded.groups, l.Group)
	}
	if l.Shape == RefArray {
		end := r + Ref(l.sizeOf(e.Base, r))
		for start := r + Ref(ArrayBase/WordSize); start < end; start += arrayWordsPerTask {
			e.push(rangeTask(elementRange, start, min(end, start+arrayWordsPerTask)))
		}
	}
	if l.Strength == Strong || *e.slot(r, e.references.referent) < e.youngStart || !e.holdsWeakly(r, l.Strength, keepAllSoft) {
		return l.Refs
	}
	return e.found.note(r, l)
}

// scanRange queues the slots of a range, and returns how many tasks that was worth.
func (e *evacuator) scanRange(t task) int {
	e.claim.release()
	words := t.extent()
	if t&cardRange != 0 {
		e.prefetchCards()
		e.scanCards(words)
	} else {
		e.queueElements(e.Addr(words.start), e.Addr(words.end), e.floor)
	}
	return int(words.words() / 8)
}

// prefetchCards fetches what coming tasks of cards will touch first. Those lie together on the stack.
func (e *evacuator) prefetchCards() {
	const tasksAhead = 8
	if card, is := e.comingCard(2 * tasksAhead); is {
		e.prefetchTables(card)
	}
	if card, is := e.comingCard(tasksAhead); is {
		first := e.Addr(e.old.objectAt[card>>CardShift])
		mem.Prefetch(first, first)
		mem.Prefetch(e.Addr(card), e.Addr(card+cardWords))
	}
}

func (e *evacuator) comingCard(ahead int) (card Ref, is bool) {
	if i := len(e.gray) - ahead; i >= 0 && e.gray[i]&cardRange != 0 {
		return e.gray[i].extent().start, true
	}
	return Null, false
}

// scanCards holds young referents strongly: an old Reference may itself be dead, and must not be queued then.
func (e *evacuator) scanCards(cards extent) {
	b, table := e.Base, e.table
	low, high := b.Addr(cards.start), b.Addr(cards.end)
	for r := e.old.objectAt[cards.start>>CardShift]; r < cards.end; r += Ref(b.spanOf(r, table)) {
		l := &table[b.ClassOf(r)]
		refs, floor := l.Refs, e.floor
		if e.marking && !e.marks.isMarked(r) {
			floor = e.youngStart // the marker reads the object if it reaches it
		} else if e.marking && l.Strength != Strong && l.Strength != Final && *b.slot(r, e.references.referent) < e.youngStart {
			refs, e.shaded.references = l.strongRefs(), append(e.shaded.references, r)
		}
		for _, at := range refs {
			if slot := b.Field(r, at); slot >= low && slot < high {
				e.queue(slot, floor)
			}
		}
		if l.Shape == RefArray {
			if floor != e.youngStart && e.marking && e.shaded.defers(r, b.Length(r)) {
				floor = e.youngStart
			}
			e.queueElements(max(low, b.Field(r, ArrayBase)), min(high, b.Field(r, ElementOffset(b.Length(r), 2))), floor)
		}
	}
}

// refillSurvivors takes room for an object from the survivor space, or returns Null if that is full.
func (e *evacuator) refillSurvivors(size Words) Ref {
	want := min(survivorBufferWords, e.copies.words()/16)
	for {
		top := Ref(e.toTop.Load())
		free := Words(e.copies.end - top)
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

func (e *evacuator) survivor(r Ref) Ref {
	if r < e.youngStart || e.isCopy(r) {
		return r
	}
	if e.Status(r)&forwarded == 0 {
		return Null
	}
	return Ref(e.Hash(r))
}
