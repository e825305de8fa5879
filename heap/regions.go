package heap

import (
	"cmp"
	"math/bits"
	"slices"

	"actorjvm/heap/mem"
)

// G1 cuts Old into regions. Marking counts the live words of each. Those with none are freed by the sweep, and
// those with few become candidates, which mixed collections evacuate, the emptiest first. Only candidates have
// remembered sets. The sweep builds them, and evacuations keep them complete.
//
// The order of evacuation is known, so a card is filed only under the first candidate that it refers into. When that
// one is evacuated, the card is scanned and filed under the next. So the sets together are no larger than the card table.

const (
	// A region that is fuller than this is not worth evacuating, in percent.
	mostLive = 85
	// Garbage of up to this share of the heap's capacity is left where it is, in percent.
	toleratedWaste = 5
)

// rank is a candidate's place in the order of evacuation. Ranks count on from cycle to cycle.
type rank uint32

const untracked = ^rank(0)

type region struct {
	start Ref
	live  Words
	// cards is the remembered set: the starts of cards below Young.
	cards []Ref
}

// work is what evacuating the region would copy and scan, in bytes.
func (r *region) work() int { return r.live.Bytes() + len(r.cards)*cardWords*WordSize }

type rememberedCard struct {
	target rank
	card   Ref
}

// regionTable is empty unless the collector is G1.
type regionTable struct {
	shift      uint8
	all        []region  // by address, from the heap's base
	candidates []*region // the emptiest first
	chosen     []*region // for the evacuation in progress
	// ranks has one for each region, and filed the last that each card was filed under.
	ranks, filed []rank
	// The regions up to this rank have been chosen or dropped.
	done rank
	// unwatched is set while roots that refer into the candidates may be unknown.
	unwatched bool
}

// RegionSize is the size of G1's regions in a heap of at most maxHeap bytes.
func RegionSize(maxHeap int) int {
	size := max(min(maxHeap/64, 1<<20), maxHeap/4096, 32<<10)
	return 1 << (bits.Len(uint(size)) - 1)
}

func newRegionTable(size, end Ref, filed []rank) regionTable {
	count := int(end/size + 1)
	return regionTable{
		shift: uint8(bits.TrailingZeros32(uint32(size))), all: make([]region, count), ranks: slices.Repeat([]rank{untracked}, count), filed: filed,
	}
}

// rankOf takes a reference below Young.
func (t *regionTable) rankOf(r Ref) rank { return t.ranks[r>>(t.shift&31)] }

func (t *regionTable) of(r Ref) *region { return &t.all[r>>(t.shift&31)] }

func (t *regionTable) tracking() bool { return len(t.candidates)+len(t.chosen) > 0 }

func (t *regionTable) evacuates(r Ref) bool { return len(t.chosen) > 0 && t.rankOf(r) <= t.done }

func (t *regionTable) countLive(r Ref, size Words) {
	if t.all != nil {
		t.of(r).live += size
	}
}

// needsFiling reports whether a card that refers into a region must be added to its set, and if so counts on that.
// If two workers ask at once, both may be told to.
func (t *regionTable) needsFiling(r rememberedCard) bool {
	// What is moved first is scanned then.
	if r.target >= t.rankOf(r.card) {
		return false
	}
	filed := &t.filed[r.card>>CardShift]
	if *filed > t.done && *filed <= r.target {
		return false
	}
	*filed = r.target
	return true
}

func (t *regionTable) file(r rememberedCard) {
	target := t.candidates[r.target-t.done-1]
	target.cards = append(target.cards, r.card)
}

func (t *regionTable) forget(r *region) { t.ranks[r.start>>t.shift], *r = untracked, region{} }

func (t *regionTable) dropCandidates() {
	for _, r := range t.candidates {
		t.forget(r)
	}
	t.done, t.candidates = t.done+rank(len(t.candidates)), nil
}

// cardStart is the first word of the card that holds a slot of the heap.
func (b Base) cardStart(slot *Ref) Ref {
	return Ref((mem.Of(slot)-mem.Addr(b))>>WordShift) &^ (cardWords - 1)
}

// findCandidates ranks the regions by the counts of a complete marking, and resets the counts of the rest.
func (h *Heap) findCandidates() {
	t, size := &h.regions, h.old.grain
	for start := h.old.start; t.all != nil && start < h.old.top; start += size {
		r := t.of(start)
		if r.live > 0 && int(r.live)*100 < int(size)*mostLive && h.startsAfresh(start) && !h.straddles(start+size) {
			r.start = start
			t.candidates = append(t.candidates, r)
		} else {
			r.live = 0
		}
	}
	slices.SortStableFunc(t.candidates, func(a, b *region) int { return cmp.Compare(a.live, b.live) })
	keep := len(t.candidates)
	for waste := h.sizing.capacity / 100 * toleratedWaste; keep > 0; keep-- {
		if waste -= (Words(size) - t.candidates[keep-1].live).Bytes(); waste < 0 {
			break
		}
	}
	for _, r := range t.candidates[keep:] {
		t.forget(r)
	}
	if t.candidates, t.unwatched = t.candidates[:keep], true; t.done > untracked/2 {
		t.done = 0
		clear(t.filed)
	}
	for i, r := range t.candidates {
		t.ranks[r.start>>t.shift] = t.done + 1 + rank(i)
	}
}

// straddles reports whether a live object lies on both sides of a boundary. Only large ones do, and they stay put.
func (h *Heap) straddles(boundary Ref) bool {
	r := h.old.objectAt[boundary>>CardShift]
	return r != Null && r < boundary && h.marks.isMarked(r)
}

// startsAfresh reports whether a region starts with neither a live large object nor the end of one.
func (h *Heap) startsAfresh(start Ref) bool {
	r := h.old.objectAt[start>>CardShift]
	return !h.marks.isMarked(r) || r == start && h.spanOf(r, h.layouts.All()) <= h.old.aloneWords
}

// chooseRegions takes at least one candidate, and as many more as so many bytes of work allow.
// It goes beyond that to free so many bytes.
func (h *Heap) chooseRegions(work, free int) {
	t, n, copied := &h.regions, 0, 0
	for ; n < len(t.candidates); n++ {
		r := t.candidates[n]
		work, copied = work-r.work(), copied+r.live.Bytes()
		if n > 0 && (work < 0 && free <= 0 || copied > h.sizing.youngMax/2) { // see oldReserve
			break
		}
		free -= (Words(h.old.grain) - r.live).Bytes()
	}
	t.chosen, t.candidates, t.done = t.candidates[:n], t.candidates[n:], t.done+rank(n)
}

// mergeRememberedSets dirties the cards that refer into the chosen regions, and returns the work that those promise.
func (h *Heap) mergeRememberedSets() (work int) {
	for _, r := range h.regions.chosen {
		work += r.work()
		for _, card := range r.cards {
			h.Remember(h.Addr(card))
		}
	}
	return work
}

func (h *Heap) freeEvacuatedRegions() {
	t := &h.regions
	for _, r := range t.chosen {
		e := extent{r.start, r.start + h.old.grain}
		h.poison(e)
		h.old.give(e)
		t.forget(r)
	}
	t.chosen = nil
}
