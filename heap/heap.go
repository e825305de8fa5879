package heap

import (
	"cmp"
	"errors"
	"sync"
	"sync/atomic"

	"actorjvm/heap/dense"
	"actorjvm/heap/mem"
)

// The side tables lie at fixed distances below the base.
const (
	CardTableOffset = -(1 << (32 - CardShift))
	DeckTableOffset = CardTableOffset + CardTableOffset>>DeckShift
	RootTableOffset = DeckTableOffset - maxRoots*RefSize
	// AnnexSize bytes at AnnexOffset belong to the method area, for tables that generated code reads.
	AnnexSize   = 256 << 20
	AnnexOffset = RootTableOffset - AnnexSize
)

// Limits on the heap's size, in bytes.
const (
	MinHeap = 2 << 20
	MaxHeap = 28 << 30

	// addressable is what references reach, less the pinned space and some rounding.
	addressable = 31 << 30
	maxYoung    = 1 << 30
	pinnedSpace = 256 << 20
	hugePage    = 2 << 20

	oldBufferWords = 64 << 10 / WordSize
)

// Heap is one VM's Java heap.
type Heap struct {
	Base
	config   Config
	mappings []mem.Mapping
	layouts  dense.Table[Layout]
	roots    rootTable
	pinned   pinnedObjects
	groups   groupList

	old            oldSpace
	eden, from, to space
	youngStart     Ref
	marks          markBitmap
	regions        regionTable
	// direct serves the program's own allocations in Old: those of more than largest bytes, among others.
	direct  buffer
	largest int

	plan       plan
	evacuators []*evacuator
	claims     claimTable
	references referenceFields
	pending    Root // the head of the list that the reference handler takes
	sizing     sizing
	soft       softClock

	cycle *concurrentCycle
	news  []ConcurrentPhase // not yet reported
	// cycling is set while cycle has work left. pauseWanted makes the next allocation ask for a pause.
	cycling, pauseWanted atomic.Bool
	// hushed is closed when the pause that is gathering has ended.
	hushed atomic.Pointer[chan struct{}]
	// cycleWanted starts a cycle as soon as there is none, however empty Old is.
	cycleWanted bool
	backlog     backlog
	// pagingDue is the top of Eden at which to ask for the pages of the next evacuation, or Null if that is done.
	pagingDue Ref
	// owesAllocation is set from a collection to the next allocation, which is refused only for want of room.
	owesAllocation bool

	collections         atomic.Uint64
	numbered, continued uint64
	overhead            overhead
	allocations         int
	usage               atomic.Pointer[Usage]
	edenPaged           atomic.Uint32 // a Ref below which Eden has its pages
	stacks              atomic.Int64  // see NoteStack
	edenUsed            atomic.Int64
	unfilled            atomic.Int64 // bytes of Old that buffers have taken and not used yet

	// moving is held while objects move, for readers that take no part in safepoints.
	moving sync.RWMutex
}

// New reserves a heap.
func New(config Config) (*Heap, error) {
	config, err := config.checked()
	if err != nil {
		return nil, err
	}
	h := &Heap{config: config, plan: config.Collector.plan(), sizing: newSizing(config), largest: cmp.Or(config.Pretenure, MaxHeap)}
	h.backlog.changed.L = &h.backlog.mu
	for range config.Workers {
		h.evacuators = append(h.evacuators, new(evacuator))
	}
	h.old.grain, h.old.bufferWords, h.old.aloneWords = cardWords, oldBufferWords, oldBufferWords/16
	if h.plan.regional {
		region := WordsFor(RegionSize(config.Max))
		h.old.grain, h.old.bufferWords, h.old.aloneWords = Ref(region), region, region/2
		h.largest = min(h.largest, max(4*region.Bytes(), 4<<20))
	}
	young := mem.RoundUp(h.sizing.youngMax, hugePage)
	survivor := mem.RoundUp(young/(config.SurvivorRatio+2), hugePage)
	oldBytes := mem.RoundUp(config.Max+h.oldReserve(), hugePage)
	total := pinnedSpace + oldBytes + 2*survivor + young

	objects, err := h.reserve(-AnnexOffset + total + hugePage)
	if err != nil {
		return nil, err
	}
	cards := total >> (CardShift + WordShift)
	tables, err := h.reserve(cards * (8 + 4 + 4 + 4))
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.Base = Base(mem.RoundUp(objects.Plus(-AnnexOffset), hugePage))
	h.marks = markBitmap{mem.Slice[uint64](tables, cards), mem.Slice[Ref](tables.Plus(cards*8), cards)}
	h.old.objectAt = mem.Slice[Ref](tables.Plus(cards*12), cards)

	h.pinned.space = newSpace(cardWords, pinnedSpace-cardWords*WordSize)
	h.old.space = newSpace(h.pinned.end, oldBytes)
	h.old.ceiling = h.old.start + Ref(h.old.rounded(WordsFor(config.Max)))
	if h.plan.regional {
		h.regions = newRegionTable(h.old.grain, h.old.end, mem.Slice[rank](tables.Plus(cards*16), cards))
	}
	h.from = newSpace(h.old.end, survivor)
	h.to = newSpace(h.from.end, survivor)
	h.eden = newSpace(h.to.end, young)
	h.youngStart = h.from.start
	// The first pages of each space stay small, so that a short program stays small.
	for _, s := range []*space{&h.old.space, &h.from, &h.to, &h.eden} {
		mem.PreferHugePages(h.Addr(s.start)+hugePage, h.Addr(s.end))
	}
	// So do those of the tables that a pause reads at random.
	mem.PreferHugePages(mem.Of(&h.old.objectAt[h.old.start>>CardShift])+hugePage/2, mem.Of(&h.old.objectAt[h.old.end>>CardShift]))
	mem.PreferHugePages(h.cardOf(h.Addr(h.old.start)), h.cardOf(h.Addr(h.old.end)))

	h.roots.slots = mem.Slice[Ref](mem.Addr(h.Base).Plus(RootTableOffset), maxRoots)
	h.pending = h.NewRoot(Null)
	h.resizeEmptyYoung(0)
	h.publishUsage()
	// A program that never fills Eden needs no other pages.
	h.pagingDue, h.sizing.promoted = h.eden.start+(h.eden.end-h.eden.start)/2, h.eden.capacity()/2
	return h, nil
}

// oldReserve is how far collections can raise the top of Old beyond its ceiling. An evacuation starts only within the slack.
// It copies at most the young generation and half as much again, and its buffers waste at most as much as they hold.
// A compaction may then add the survivors.
func (h *Heap) oldReserve() int {
	return h.oldSlack() + 4*h.sizing.youngMax + (len(h.evacuators)+4)*h.old.bufferWords.Bytes()
}

// oldSlack spares a compaction when an evacuation has gone a little beyond the ceiling, and a sweep has since made room below.
func (h *Heap) oldSlack() int { return min(h.config.Max/32, 64<<20) }

func (h *Heap) canEvacuate() bool { return h.old.top <= h.old.ceiling+Ref(WordsFor(h.oldSlack())) }

func (h *Heap) reserve(size int) (mem.Addr, error) {
	m, err := mem.Reserve(size)
	if err == nil {
		h.mappings = append(h.mappings, m)
	}
	return m.Start, err
}

// Halt ends concurrent work for good. No collection may follow.
func (h *Heap) Halt() {
	h.moving.Lock()
	defer h.moving.Unlock()
	h.cycle = nil
	h.cycling.Store(false)
	h.endHush()
	h.backlog.progress()
}

// Close unmaps the heap.
func (h *Heap) Close() (err error) {
	h.Halt()
	h.backlog.drop()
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

// Config is how the heap was set up, with the defaults filled in.
func (h *Heap) Config() Config { return h.config }

// Max is the most that the heap may hold, in bytes.
func (h *Heap) Max() int { return h.config.Max }

// Collections counts the collections so far.
func (h *Heap) Collections() uint64 { return h.collections.Load() }
