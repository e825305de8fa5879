package heap

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"actorjvm/heap/dense"
	"actorjvm/heap/mem"
)

// The side tables lie at fixed distances below the base.
const (
	CardTableOffset = -(1 << (32 - CardShift))
	RootTableOffset = CardTableOffset - maxRoots*RefSize
	// AnnexSize bytes at AnnexOffset belong to the method area, for tables that generated code reads.
	AnnexSize   = 256 << 20
	AnnexOffset = RootTableOffset - AnnexSize
)

// Limits on the heap's size, in bytes.
const (
	MinHeap = 2 << 20
	MaxHeap = 28 << 30

	maxYoung    = 1 << 30
	pinnedSpace = 256 << 20
	hugePage    = 2 << 20
)

// Config sizes a heap, in bytes.
type Config struct {
	Max     int
	Initial int // the heap fills this much before its first full collection
	Young   int // zero lets the young generation size itself

	// CollectEvery, if not zero, makes every so many allocations ask for a collection,
	// and poisons the memory that objects have left.
	CollectEvery int
	// Verify checks the heap after each collection.
	Verify bool
}

// space is a range that fills from its start.
type space struct {
	start, top, end Ref
	touched         Ref // memory from here on is still zero
}

func newSpace(start Ref, bytes int) space {
	return space{start: start, top: start, end: start + Ref(WordsFor(bytes)), touched: start}
}

func (s *space) used() int           { return Words(s.top - s.start).Bytes() }
func (s *space) capacity() int       { return Words(s.end - s.start).Bytes() }
func (s *space) free() int           { return s.capacity() - s.used() }
func (s *space) contains(r Ref) bool { return r >= s.start && r < s.top }
func (s *space) resize(bytes int)    { s.end = s.start + Ref(WordsFor(bytes)) }

// Heap is one VM's Java heap.
type Heap struct {
	Base
	config   Config
	mappings []mem.Mapping
	layouts  dense.Table[Layout]
	roots    rootTable
	pinned   pinnedObjects
	groups   groupList

	old, eden, from, to space
	youngStart          Ref
	// objectAt holds, for each card of Old, the object that covers the card's first word.
	objectAt []Ref
	marks    markBitmap

	references  referenceFields
	pending     Root // the head of the list that the reference handler takes
	sizing      sizing
	collections atomic.Uint64
	allocations int
	usage       atomic.Pointer[Usage]
	edenUsed    atomic.Int64
	oldUsed     atomic.Int64

	// moving is held while objects move, for readers that take no part in safepoints.
	moving sync.RWMutex
}

// New reserves a heap.
func New(config Config) (*Heap, error) {
	switch {
	case config.Max < MinHeap:
		return nil, fmt.Errorf("the maximum heap size must be at least %d MiB", MinHeap>>20)
	case config.Max > MaxHeap:
		return nil, fmt.Errorf("the maximum heap size must be at most %d GiB", MaxHeap>>30)
	case config.Initial > config.Max:
		return nil, errors.New("the initial heap size is larger than the maximum heap size")
	case config.Young >= config.Max:
		return nil, errors.New("the young generation must be smaller than the maximum heap size")
	}
	h := &Heap{config: config, sizing: newSizing(config)}
	young := mem.RoundUp(h.sizing.youngMax, hugePage)
	survivor := mem.RoundUp(young/8, hugePage)
	oldBytes := mem.RoundUp(config.Max, hugePage) + young
	total := pinnedSpace + oldBytes + 2*survivor + young

	objects, err := h.reserve(-AnnexOffset + total + hugePage)
	if err != nil {
		return nil, err
	}
	cards := total >> (CardShift + WordShift)
	tables, err := h.reserve(cards * (4 + 8 + 4))
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.Base = Base(mem.RoundUp(objects.Plus(-AnnexOffset), hugePage))
	h.marks = markBitmap{mem.Slice[uint64](tables, cards), mem.Slice[Ref](tables.Plus(cards*8), cards)}
	h.objectAt = mem.Slice[Ref](tables.Plus(cards*12), cards)

	h.pinned.space = newSpace(cardWords, pinnedSpace-cardWords*WordSize)
	h.old = newSpace(h.pinned.end, oldBytes)
	h.from = newSpace(h.old.end, survivor)
	h.to = newSpace(h.from.end, survivor)
	h.eden = newSpace(h.to.end, young)
	h.youngStart = h.from.start
	// The first pages of each space stay small, so that a short program stays small.
	for _, s := range []*space{&h.old, &h.from, &h.to, &h.eden} {
		mem.PreferHugePages(h.Addr(s.start)+hugePage, h.Addr(s.end))
	}

	h.roots.slots = mem.Slice[Ref](mem.Addr(h.Base).Plus(RootTableOffset), maxRoots)
	h.pending = h.NewRoot(Null)
	h.resizeEmptyYoung(0)
	h.publishUsage()
	return h, nil
}

func (h *Heap) reserve(size int) (mem.Addr, error) {
	m, err := mem.Reserve(size)
	if err == nil {
		h.mappings = append(h.mappings, m)
	}
	return m.Start, err
}

// Close unmaps the heap.
func (h *Heap) Close() (err error) {
	for _, m := range h.mappings {
		err = errors.Join(err, m.Release())
	}
	h.mappings = nil
	return err
}

// Annex is the start of the method area's tables.
func (b Base) Annex() mem.Addr { return mem.Addr(b).Plus(AnnexOffset) }

// IsYoung reports whether a young collection would move r.
func (h *Heap) IsYoung(r Ref) bool { return r >= h.youngStart }

// IsPinned reports whether r never moves.
func (h *Heap) IsPinned(r Ref) bool { return r != Null && r < h.old.start }

// WhileStill runs read while no object moves. It is for goroutines that are not Java threads.
func (h *Heap) WhileStill(read func()) {
	h.moving.RLock()
	defer h.moving.RUnlock()
	read()
}

// Fill is how full a space is, in bytes.
type Fill struct{ Used, Capacity int }

// Usage is how full the generations are.
type Usage struct{ Eden, Survivor, Old Fill }

// Total sums the generations.
func (u Usage) Total() Fill {
	return Fill{u.Eden.Used + u.Survivor.Used + u.Old.Used, u.Eden.Capacity + u.Survivor.Capacity + u.Old.Capacity}
}

// Usage may be called at any time. Eden counts whole TLABs.
func (h *Heap) Usage() Usage {
	u := *h.usage.Load()
	u.Eden.Used, u.Old.Used = int(h.edenUsed.Load()), int(h.oldUsed.Load())
	u.Old.Capacity = max(u.Old.Capacity, u.Old.Used)
	return u
}

// Max is the most that the heap may hold, in bytes.
func (h *Heap) Max() int { return h.config.Max }

// Collections counts the collections so far.
func (h *Heap) Collections() uint64 { return h.collections.Load() }

func (h *Heap) publishUsage() {
	h.edenUsed.Store(int64(h.eden.used()))
	h.oldUsed.Store(int64(h.old.used()))
	h.usage.Store(&Usage{
		Eden:     Fill{Capacity: h.eden.capacity()},
		Survivor: Fill{h.from.used(), max(h.from.used(), h.from.capacity())},
		Old:      Fill{Capacity: h.old.capacity()},
	})
}
