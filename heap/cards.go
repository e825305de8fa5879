package heap

import "actorjvm/heap/mem"

// The card table remembers where an old or pinned object may refer to a young one.
// Its one barrier: after storing a reference, set the byte of the card that holds the slot to Dirty.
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

// StoreRef stores a reference, with the barrier.
func (b Base) StoreRef(slot mem.Addr, value Ref) {
	*mem.At[Ref](slot) = value
	b.Remember(slot)
}

// recordOldObject lets card scanning find the object at [start, end).
func (h *Heap) recordOldObject(start, end Ref) {
	for card := (start + cardWords - 1) >> CardShift; card<<CardShift < end; card++ {
		h.objectAt[card] = start
	}
}

// takeDirtyCards cleans each run of dirty cards within [start, end) and passes its words to scan.
// start is on a card boundary.
func (b Base) takeDirtyCards(start, end Ref, scan func(from, to Ref)) {
	table := mem.Addr(b).Plus(CardTableOffset)
	last := mem.Addr(end+cardWords-1) >> CardShift
	for card := mem.Addr(start) >> CardShift; card < last; {
		if card%8 == 0 && *mem.At[uint64](table + card) == 0 {
			card += 8
			continue
		}
		first := card
		for ; card < last && *mem.At[byte](table + card) != 0; card++ {
			*mem.At[byte](table + card) = 0
		}
		if card == first {
			card++
		} else {
			scan(Ref(first<<CardShift), min(Ref(card<<CardShift), end))
		}
	}
}

func (b Base) cleanCards(start, end Ref) {
	first := b.cardOf(b.Addr(start))
	mem.Clear(first, int(b.cardOf(b.Addr(end))-first)+1)
}
