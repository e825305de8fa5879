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

const (
	// A region that is fuller than this is not worth evacuating, in percent.
	mostLive = 85
	// Garbage of up to this share of the heap's capacity is left where it is, in percent.
	toleratedWaste = 5
)

type regionState uint8

const (
	untracked regionState = iota
	candidate
	chosen // for the evacuation in progress
)

type region struct {
	start Ref
	state regionState
	live  Words
	// cards is the remembered set: the starts of the cards of Old that may refer into the region.
	cards []Ref
}

// work is what evacuating the region would copy and scan, in bytes.
func (r *region) work() int { return r.live.Bytes() + len(r.cards)*cardWords*WordSize }

type rememberedCard struct {
	target *region
	card   Ref
}

// regionTable is empty unless the collector is G1.
type regionTable struct {
	shift      uint8
	all        []region  // by address, from the heap's base
	candidates []*region // the emptiest first
	chosen     []*region
	// unwatched is set while roots that refer into the candidates may be unknown.
	unwatched bool
}

// RegionSize is the size of G1's regions in a heap of at most maxHeap bytes.
func RegionSize(maxHeap int) int {
	size := max(min(maxHeap/64, 1<<20), maxHeap/4096, 32<<10)
	return 1 << (bits.Len(uint(size)) - 1)
}

func newRegionTable(size, end Ref) regionTable {
	return regionTable{shift: uint8(bits.TrailingZeros32(uint32(size))), all: make([]region, end/size+1)}
}

func (t *regionTable) of(r Ref) *region { return &t.all[r>>(t.shift&31)] }

func (t *regionTable) tracking() bool { return len(t.candidates)+len(t.chosen) > 0 }

func (t *regionTable) evacuates(r Ref) bool { return len(t.chosen) > 0 && t.of(r).state == chosen }

func (t *regionTable) countLive(r Ref, size Words) {
	if t.all != nil {
		t.of(r).live += size
	}
}

func (t *regionTable) remember(r rememberedCard) {
	if cards := r.target.cards; t.of(r.card) != r.target && (len(cards) == 0 || cards[len(cards)-1] != r.card) {
		r.target.cards = append(cards, r.card)
	}
}

func (t *regionTable) dropCandidates(keep int) {
	for _, r := range t.candidates[keep:] {
		*r = region{}
	}
	t.candidates = t.candidates[:keep]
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
			r.start, r.state = start, candidate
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
	t.dropCandidates(keep)
	t.unwatched = true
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
func (h *Heap) chooseRegions(work int) {
	t := &h.regions
	n := 1
	work = min(work, h.sizing.youngMax/2) // see oldReserve
	for work -= t.candidates[0].work(); n < len(t.candidates); n++ {
		if work -= t.candidates[n].work(); work < 0 {
			break
		}
	}
	t.chosen, t.candidates = t.candidates[:n], t.candidates[n:]
	for _, r := range t.chosen {
		r.state = chosen
	}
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
		*r = region{}
	}
	t.chosen = nil
}
