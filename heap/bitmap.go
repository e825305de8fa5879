package heap

import (
	"math/bits"
	"sync/atomic"
)

// markBitmap has a bit for each word of the heap, set for every word of a live object.
// One uint64 covers one card.
type markBitmap struct {
	live []uint64
	// destination is where compaction puts the first live word of each card.
	destination []Ref
}

func (m *markBitmap) isMarked(r Ref) bool { return m.live[r>>CardShift]>>(r%cardWords)&1 != 0 }

// set sets bits of a card, and reports whether all of them were clear.
func (m *markBitmap) set(card Ref, mask uint64, contended bool) bool {
	word := &m.live[card]
	if contended {
		return atomic.OrUint64(word, mask)&mask == 0
	}
	before := *word
	*word = before | mask
	return before&mask == 0
}

func (m *markBitmap) markWords(r Ref, size Words, contended bool) {
	card, bit := r>>CardShift, Words(r%cardWords)
	for bit+size > cardWords {
		m.set(card, ^uint64(0)<<bit, contended && bit != 0)
		card, bit, size = card+1, 0, size-(cardWords-bit)
	}
	m.set(card, ^uint64(0)>>(cardWords-size)<<bit, contended)
}

// next is the first marked word within [r, end), or end.
func (m *markBitmap) next(r, end Ref) Ref { return m.search(r, end, 0) }

// nextClear is the first word within [r, end) that is not marked, or end.
func (m *markBitmap) nextClear(r, end Ref) Ref { return m.search(r, end, ^uint64(0)) }

func (m *markBitmap) search(r, end Ref, invert uint64) Ref {
	for r < end {
		if rest := (m.live[r>>CardShift] ^ invert) >> (r % cardWords); rest != 0 {
			return min(r+Ref(bits.TrailingZeros64(rest)), end)
		}
		r = (r>>CardShift + 1) << CardShift
	}
	return end
}

// liveBefore counts the marked words of r's card that lie below r.
func (m *markBitmap) liveBefore(r Ref) Ref {
	return Ref(bits.OnesCount64(m.live[r>>CardShift] & (1<<(r%cardWords) - 1)))
}

// destinationOf is where compaction puts a live word.
func (m *markBitmap) destinationOf(r Ref) Ref { return m.destination[r>>CardShift] + m.liveBefore(r) }

func (m *markBitmap) cardsOf(s *space) []uint64 {
	return m.live[s.start>>CardShift : (s.top+cardWords-1)>>CardShift]
}
