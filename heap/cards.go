package heap

import (
	"bytes"

	"actorjvm/heap/mem"
)

// The card table remembers where an old or pinned object has changed since the last pause, or refers to a young one.
// Every collector has this one barrier: after storing a reference, set the byte of the card that holds the slot to Dirty.
const (
	// CardShift turns a Ref into a card number. A card is 512 bytes.
	CardShift = 6
	Dirty     = 1
	cardWords = 1 << CardShift
)

func (b Base) cardOf(slot mem.Addr) mem.Addr {
	return mem.Addr(b).Plus(CardTableOffset) + (slot-mem.Addr(b))>>(CardShift+WordShift)
}

// Remember is the write barrier for one reference slot.
func (b Base) Remember(slot mem.Addr) { *mem.At[byte](b.cardOf(slot)) = Dirty }

// RememberRange is the write barrier for bytes of reference slots.
func (b Base) RememberRange(first mem.Addr, bytes int) {
	if bytes == 0 {
		return
	}
	for card, last := b.cardOf(first), b.cardOf(first.Plus(bytes-1)); card <= last; card++ {
		*mem.At[byte](card) = Dirty
	}
}

// StoreRef stores a reference, with the barrier. It releases, so that no thread or marker finds an object before its header.
func (b Base) StoreRef(slot mem.Addr, value Ref) {
	mem.Release32(slot, uint32(value))
	b.Remember(slot)
}

// takeDirtyCards cleans each run of dirty cards within [start, end) and passes its words to scan.
// start is on a card boundary.
func (b Base) takeDirtyCards(start, end Ref, scan func(from, to Ref)) {
	cards := mem.Slice[byte](b.cardOf(b.Addr(start)), int(end-start+cardWords-1)>>CardShift)
	for card := 0; ; {
		clean := bytes.IndexByte(cards[card:], Dirty)
		if clean < 0 {
			return
		}
		first := card + clean
		for card = first; card < len(cards) && cards[card] == Dirty; card++ {
			cards[card] = 0
		}
		scan(start+Ref(first<<CardShift), min(start+Ref(card<<CardShift), end))
	}
}

func (b Base) cleanCards(start, end Ref) {
	first := b.cardOf(b.Addr(start))
	mem.Clear(first, int(b.cardOf(b.Addr(end))-first)+1)
}
