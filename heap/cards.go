package heap

import (
	"bytes"

	"actorjvm/heap/mem"
)

// The card table remembers where an old or pinned object has changed since the last pause, or refers to a young one.
// Every collector has this one barrier: after storing a reference, if the card that holds the slot is clean, set its byte
// to Dirty, and that of its deck too. A pause reads only the cards of dirty decks, so its length does not follow Old's size.
//
// Young cards are never cleaned, so most barriers write nothing. The pinned space's decks are never read.
const (
	// CardShift turns a Ref into a card number. A card is 512 bytes.
	CardShift = 6
	Dirty     = 1
	cardWords = 1 << CardShift
	// DeckShift turns a card number into a deck number. A deck's cards fill one cache line.
	DeckShift = 6
	deckWords = cardWords << DeckShift
)

// markTables lies just below the base.
type markTables struct {
	decks [CardTableOffset - DeckTableOffset]byte
	cards [-CardTableOffset]byte
}

func (b Base) markTables() *markTables { return mem.At[markTables](mem.Addr(b).Plus(DeckTableOffset)) }

func (b Base) cardNumber(slot mem.Addr) int { return int(slot-mem.Addr(b)) >> (CardShift + WordShift) }

func (b Base) cardOf(slot mem.Addr) mem.Addr {
	return mem.Of(&b.markTables().cards[b.cardNumber(slot)])
}

// Remember is the write barrier for one reference slot.
func (b Base) Remember(slot mem.Addr) {
	if tables, card := b.markTables(), b.cardNumber(slot); tables.cards[card] == 0 {
		tables.cards[card], tables.decks[card>>DeckShift] = Dirty, Dirty
	}
}

// RememberRange is the write barrier for bytes of reference slots.
func (b Base) RememberRange(first mem.Addr, bytes int) {
	const cardBytes = cardWords * WordSize
	for slot := first; slot < first.Plus(bytes); slot = (slot + cardBytes) &^ (cardBytes - 1) {
		b.Remember(slot)
	}
}

// StoreRef stores a reference, with the barrier. It releases, so that no thread or marker finds an object before its header.
func (b Base) StoreRef(slot mem.Addr, value Ref) {
	mem.Release32(slot, uint32(value))
	b.Remember(slot)
}

// takeDirtyOld is takeDirtyCards for Old, which starts with a deck. The last deck may have dirty cards
// beyond the top, so it stays dirty.
func (h *Heap) takeDirtyOld(scan func(from, to Ref)) {
	start, whole := h.old.start, max(h.old.start, h.old.top&^(deckWords-1))
	// In a large heap each look at a table misses the caches, so a run waits while its entries are fetched.
	var decks, cards delayLine
	foundCards := func(from, to Ref) {
		h.prefetchTables(from)
		cards.pass(extent{from, to}, scan)
	}
	foundDecks := func(from, to Ref) { h.takeDirtyCards(from, to, foundCards) }
	takeDirty(h.markTables().decks[start/deckWords:whole/deckWords], func(first, last int) {
		run := extent{start + Ref(first)*deckWords, start + Ref(last)*deckWords}
		marks := h.cardOf(h.Addr(run.start))
		mem.Prefetch(marks, marks)
		decks.pass(run, foundDecks)
	})
	decks.flush(foundDecks)
	foundDecks(whole, h.old.top)
	cards.flush(scan)
}

// prefetchTables fetches a card's mark, and its entry in Old's table of objects.
func (h *Heap) prefetchTables(card Ref) {
	mark, entry := h.cardOf(h.Addr(card)), mem.Of(&h.old.objectAt[card>>CardShift])
	mem.Prefetch(mark, mark)
	mem.Prefetch(entry, entry)
}

// delayLine hands runs on in their order, a few runs late.
type delayLine struct {
	runs   [32]extent
	passed int
}

func (d *delayLine) pass(run extent, next func(from, to Ref)) {
	oldest := &d.runs[d.passed%len(d.runs)]
	if oldest.words() > 0 {
		next(oldest.start, oldest.end)
	}
	*oldest = run
	d.passed++
}

func (d *delayLine) flush(next func(from, to Ref)) {
	for range d.runs {
		d.pass(extent{}, next)
	}
}

// takeDirtyCards cleans each run of dirty cards within [start, end) and passes its words to scan.
// start is on a card boundary.
func (b Base) takeDirtyCards(start, end Ref, scan func(from, to Ref)) {
	cards := mem.Slice[byte](b.cardOf(b.Addr(start)), int(end-start+cardWords-1)>>CardShift)
	takeDirty(cards, func(first, last int) { scan(start+Ref(first<<CardShift), min(start+Ref(last<<CardShift), end)) })
}

// takeDirty cleans each run of dirty marks, and passes its bounds to found.
func takeDirty(marks []byte, found func(from, to int)) {
	for at := 0; ; {
		clean := bytes.IndexByte(marks[at:], Dirty)
		if clean < 0 {
			return
		}
		first := at + clean
		for at = first; at < len(marks) && marks[at] == Dirty; at++ {
			marks[at] = 0
		}
		found(first, at)
	}
}

func (b Base) cleanCards(start, end Ref) {
	first := b.cardOf(b.Addr(start))
	mem.Clear(first, int(b.cardOf(b.Addr(end))-first)+1)
}
