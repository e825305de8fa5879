package heap

import (
	"math/bits"

	"actorjvm/heap/mem"
)

// markBitmap has a bit for each word of the heap, set for every word of a live object.
// One uint64 covers one card.
type markBitmap struct {
	live []uint64
	// destination is where compaction puts the first live word of each card.
	destination []Ref
}

func (m *markBitmap) isMarked(r Ref) bool { return m.live[r>>CardShift]>>(r%cardWords)&1 != 0 }

func (m *markBitmap) markWords(r Ref, size Words) {
	card, bit := r>>CardShift, Words(r%cardWords)
	for bit+size > cardWords {
		m.live[card] |= ^uint64(0) << bit
		card, bit, size = card+1, 0, size-(cardWords-bit)
	}
	m.live[card] |= ^uint64(0) >> (cardWords - size) << bit
}

// next is the first marked word within [r, end), or end.
func (m *markBitmap) next(r, end Ref) Ref {
	for r < end {
		if rest := m.live[r>>CardShift] >> (r % cardWords); rest != 0 {
			return min(r+Ref(bits.TrailingZeros64(rest)), end)
		}
		r = (r>>CardShift + 1) << CardShift
	}
	return end
}

func (m *markBitmap) cardsOf(s *space) []uint64 {
	return m.live[s.start>>CardShift : (s.top+cardWords-1)>>CardShift]
}

// marking is a trace of the whole heap that moves nothing.
type marking struct {
	*Heap
	table      []Layout
	gray       []Ref
	grayGroups []*Group
	found      discoveries
	clearSoft  bool
	keptSoft   bool
}

// markLive marks what is reachable, and reports whether any soft reference kept its referent.
func (h *Heap) markLive(roots Roots, clearSoft bool) (keptSoft bool) {
	m := &marking{Heap: h, table: h.layouts.All(), clearSoft: clearSoft}
	h.visitPermanentRoots(roots, m.keepAlive)
	m.drain()
	h.processReferences(&m.found, m)
	h.roots.visit(true, 1, func(slot *Ref) { *slot = m.survivor(*slot) })
	h.buryGroups()
	return m.keptSoft
}

func (m *marking) survivor(r Ref) Ref {
	if m.IsPinned(r) && m.groupOf(r).survives() || m.marks.isMarked(r) {
		return r
	}
	return Null
}

// keepAlive marks only the first word, so that the object itself is not read until it is scanned.
func (m *marking) keepAlive(slot *Ref) {
	if r := *slot; r >= m.old.start && !m.marks.isMarked(r) {
		m.marks.live[r>>CardShift] |= 1 << (r % cardWords)
		m.gray = append(m.gray, r)
	} else if m.IsPinned(r) {
		m.keepGroup(m.groupOf(r))
	}
}

func (m *marking) keepGroup(g *Group) {
	if g.reach() {
		m.grayGroups = append(m.grayGroups, g)
	}
}

func (m *marking) drain() {
	m.drainObjects()
	for n := len(m.grayGroups); n > 0; n = len(m.grayGroups) {
		g := m.grayGroups[n-1]
		m.grayGroups = m.grayGroups[:n-1]
		m.visitGroup(g, m.keepAlive)
		m.drainObjects()
	}
}

func (m *marking) drainObjects() {
	b := m.Base
	for n := len(m.gray); n > 0; n = len(m.gray) {
		r := m.gray[n-1]
		m.gray = m.gray[:n-1]
		l := &m.table[b.ClassOf(r)]
		m.marks.markWords(r, l.sizeOf(b, r))
		m.keepGroup(l.Group)
		switch l.Shape {
		case Instance:
			skip := Offset(0)
			if l.Strength != Strong && m.discover(r, l.Strength) {
				skip = m.references.referent
			}
			for _, at := range l.Refs {
				if at != skip {
					m.keepAlive(b.slot(r, at))
				}
			}
		case RefArray:
			elements := mem.Slice[Ref](b.Field(r, ArrayBase), int(b.Length(r)))
			for i := range elements {
				m.keepAlive(&elements[i])
			}
		}
	}
}

func (m *marking) discover(r Ref, strength Strength) bool {
	if *m.slot(r, m.references.referent) == Null {
		return false
	}
	if !m.holdsWeakly(r, strength, m.clearSoft) {
		m.keptSoft = m.keptSoft || strength == Soft
		return false
	}
	m.found[strength] = append(m.found[strength], r)
	return true
}
