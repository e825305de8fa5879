package heap

import (
	"time"

	"actorjvm/heap/mem"
)

const (
	firstYoung = 12 << 20
	minYoung   = 256 << 10
	minOld     = 32 << 20
	// Eden and the two survivor spaces share the young generation 8:1:1.
	youngShares = 10
	// The young generation doubles when collecting it takes more than 1/maxOverhead of the time.
	maxOverhead = 50
)

// sizing decides how large the generations are and when objects are promoted.
type sizing struct {
	young, youngMax   int // the wanted size, and the most that it may become
	capacity          int // of the whole heap, until the next full collection
	tenuringThreshold int
	lastEnd           time.Time
}

func newSizing(c Config) sizing {
	s := sizing{tenuringThreshold: MaxAge, lastEnd: time.Now(), capacity: c.Initial}
	if c.Young != 0 {
		s.young = min(max(c.Young, minYoung), maxYoung)
		s.youngMax = s.young
	} else {
		s.youngMax = min(c.Max/3, max(c.Initial/3, 256<<20), maxYoung)
		s.young = min(firstYoung, s.youngMax)
	}
	return s
}

// resizeEmptyYoung shares out the heap while only Old holds objects, leaving room for need bytes.
func (h *Heap) resizeEmptyYoung(need int) {
	s, live := &h.sizing, h.old.used()
	if live+need <= h.config.Max {
		live += need
	}
	s.capacity = min(h.config.Max, max(h.config.Initial, max(2*live, minOld)+s.young))
	free := max(0, s.capacity-live)
	young := min(s.young, free-free/4)
	if young < minYoung {
		young = 0 // every object is large now, so that the last bytes can be used
	}
	h.shareOut(young)
	h.release(&h.old, max(h.old.top, h.old.end))
	h.release(&h.eden, h.eden.end)
}

func (h *Heap) shareOut(young int) {
	share := young / youngShares &^ (cardWords*WordSize - 1)
	h.eden.resize(share * (youngShares - 2))
	h.from.resize(share)
	h.to.resize(share)
	h.old.resize(h.sizing.capacity - share*youngShares)
}

// release gives the system the pages of s from keep on.
func (h *Heap) release(s *space, keep Ref) {
	keep = mem.RoundUp(keep, hugePage/WordSize)
	if s.touched > keep {
		mem.Discard(h.Addr(keep), h.Addr(mem.RoundUp(s.touched, hugePage/WordSize)))
		s.touched = keep
	}
}

// adaptYoung reacts to the young collection that has just ended.
func (h *Heap) adaptYoung(began time.Time, survivorsByAge *[MaxAge + 1]Words) {
	s, now := &h.sizing, time.Now()
	if now.Sub(began)*maxOverhead > now.Sub(s.lastEnd) && s.young < s.youngMax && h.config.CollectEvery == 0 {
		grown := min(2*s.young, s.youngMax)
		s.capacity = min(h.config.Max, max(s.capacity, h.old.capacity()+grown))
		if s.young = grown; h.old.used()+grown <= s.capacity {
			h.shareOut(grown)
		}
	}
	s.lastEnd = now

	// Promote early enough to keep the survivor space half empty.
	total := 0
	for s.tenuringThreshold = 1; s.tenuringThreshold < MaxAge; s.tenuringThreshold++ {
		if total += survivorsByAge[s.tenuringThreshold].Bytes(); total > h.desiredSurvivors() {
			break
		}
	}
}

func (h *Heap) desiredSurvivors() int { return h.to.capacity() / 2 }
