package heap

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"actorjvm/heap/mem"
)

// Old is handed out in grains: cards, or G1's regions. During a pause, a card is either free or covered
// by objects and fillers from end to end, so workers can scan some cards while they promote into others.

// extent is a range of words.
type extent struct{ start, end Ref }

func (e extent) words() Words { return Words(e.end - e.start) }

// oldSpace is the old generation. Grains come from the free lists, and failing that from its top.
type oldSpace struct {
	space
	grain Ref
	// A buffer asks for bufferWords. An object of more than aloneWords gets grains of its own.
	bufferWords, aloneWords Words
	// ceiling is as far as allocation may raise the top. What lies beyond is for collections.
	ceiling Ref
	// limit is how many bytes may be taken before a collection is due.
	limit int
	taken atomic.Int64
	// objectAt holds, for each card, the object that covers the card's first word. A free card has Null.
	objectAt []Ref

	mu    sync.Mutex
	lists [32][]extent // list n holds extents of at least 1<<n words
}

func (o *oldSpace) used() int { return int(o.taken.Load()) }
func (o *oldSpace) free() int { return o.limit - o.used() }

func (o *oldSpace) rounded(size Words) Words { return mem.RoundUp(size, Words(o.grain)) }

// record lets card scanning find the object at [start, end).
func (o *oldSpace) record(start, end Ref) {
	for card := (start + cardWords - 1) >> CardShift; card<<CardShift < end; card++ {
		o.objectAt[card] = start
	}
}

func (o *oldSpace) list(e extent) {
	if e.start < e.end {
		n := bits.Len32(uint32(e.words())) - 1
		o.lists[n] = append(o.lists[n], e)
	}
}

// listFor finds a free list with room for need words, and puts the extent last. It returns nil if there is none.
func (o *oldSpace) listFor(need Words) *[]extent {
	for n := bits.Len32(uint32(need) - 1); n < len(o.lists); n++ {
		if len(o.lists[n]) > 0 {
			return &o.lists[n]
		}
	}
	list := &o.lists[bits.Len32(uint32(need))-1]
	for i, e := range slices.Backward(*list) {
		if last := len(*list) - 1; e.words() >= need {
			(*list)[i], (*list)[last] = (*list)[last], e
			return list
		}
	}
	return nil
}

// hasRoom reports whether the program may take need words.
func (o *oldSpace) hasRoom(need Words) bool {
	if need = o.rounded(need); need.Bytes() > o.free() {
		return false
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.listFor(need) != nil || o.top <= o.ceiling && need <= Words(o.ceiling-o.top)
}

// take finds whole grains for need words, and for up to want. It cannot fail: see oldReserve.
func (o *oldSpace) take(need, want Words) (b buffer) {
	need, want = o.rounded(need), o.rounded(max(need, want))
	o.mu.Lock()
	defer o.mu.Unlock()
	e := extent{o.top, o.top + Ref(want)}
	if list := o.listFor(need); list != nil {
		e, *list = (*list)[len(*list)-1], (*list)[:len(*list)-1]
		rest := extent{e.start + Ref(min(want, e.words())), e.end}
		o.list(rest)
		e.end = rest.start
	}
	b = buffer{sealed: e.start, top: e.start, end: e.end, dirtyEnd: o.touched}
	o.top, o.touched = max(o.top, e.end), max(o.touched, e.end)
	o.taken.Add(int64(e.words().Bytes()))
	return b
}

// give frees whole grains.
func (o *oldSpace) give(e extent) {
	clear(o.objectAt[e.start>>CardShift : e.end>>CardShift])
	o.mu.Lock()
	defer o.mu.Unlock()
	o.list(e)
	o.taken.Add(-int64(e.words().Bytes()))
}

// freeExtents lists the free extents below the top, in no order.
func (o *oldSpace) freeExtents() []extent { return slices.Concat(o.lists[:]...) }

func sortExtents(extents []extent) {
	slices.SortFunc(extents, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
}

// coalesce joins free extents that touch, and lowers the top over the last.
func (o *oldSpace) coalesce() {
	o.mu.Lock()
	defer o.mu.Unlock()
	extents := o.freeExtents()
	sortExtents(extents)
	clear(o.lists[:])
	// From the top down, so that low addresses are used first.
	var joined extent
	for _, e := range slices.Backward(extents) {
		switch e.end {
		case o.top:
			o.top = e.start
		case joined.start:
			joined.start = e.start
		default:
			o.list(joined)
			joined = e
		}
	}
	o.list(joined)
}

// buffer is a piece of Old that one goroutine fills.
type buffer struct {
	sealed, top, end Ref
	dirtyEnd         Ref // memory from here on was zero when the buffer was taken
}

func (b *buffer) holds(size Words) bool { return size <= Words(b.end-b.top) }

// place finds room in Old for an object. If black, the concurrent marker counts the object as live and scanned.
func (h *Heap) place(b *buffer, size Words, black bool) Chunk {
	if !b.holds(size) {
		if size > h.old.aloneWords {
			alone := h.old.take(size, size)
			c := h.place(&alone, size, black)
			h.retire(&alone, black)
			return c
		}
		h.retire(b, black)
		*b = h.old.take(size, h.old.bufferWords)
	}
	r := b.top
	b.top += Ref(size)
	h.old.record(r, b.top)
	return Chunk{Start: r, End: b.top, dirtyEnd: min(b.top, b.dirtyEnd)}
}

// seal fills up the buffer's last card.
func (h *Heap) seal(b *buffer, black bool) {
	end := mem.RoundUp(b.top, cardWords)
	h.fill(b.top, end)
	if black && b.sealed < end {
		h.blacken(extent{b.sealed, end})
	}
	b.sealed, b.top = end, end
}

// retire gives up the rest of a buffer.
func (h *Heap) retire(b *buffer, black bool) {
	h.seal(b, black)
	h.fill(b.top, b.end)
	*b = buffer{}
}

// fill covers unused words with a filler: a header of no class, with a size in place of the hash.
func (h *Heap) fill(start, end Ref) {
	if start < end {
		*mem.At[uint64](h.Addr(start)) = uint64(end-start) << 32
		h.old.record(start, end)
	}
}

// spanOf is the size of an object or a filler.
func (b Base) spanOf(r Ref, table []Layout) Words {
	if class := b.ClassOf(r); class != 0 {
		return table[class].sizeOf(b, r)
	}
	return Words(b.Hash(r))
}
