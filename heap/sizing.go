package heap

import "time"

const (
	firstYoung = 12 << 20
	// leastFirstYoung has room for the objects of a snapshot.
	leastFirstYoung = 4 << 20
	minYoung        = 256 << 10
	// Below leastAdaptiveYoung, a pause's fixed costs outweigh what a smaller young generation would save.
	leastAdaptiveYoung = 2 << 20
	minOld             = 32 << 20
	// The young generation doubles when collecting it takes more than 1/maxOverhead of the time.
	maxOverhead = 50
	// The first concurrent cycle starts when Old is this full, in percent.
	initiatingOccupancy = 45
)

// sizing decides how large the generations are, when objects are promoted, and when marking starts.
type sizing struct {
	young, youngMin, youngMax int // the wanted size, and its bounds
	youngNow                  int
	// capacity is the size of the whole heap. Serial and Parallel collect it fully rather than let it grow.
	capacity          int
	tenuringThreshold int
	lastEnd           time.Time

	// promoted is the recent peak of what an evacuation has added to Old, and live what the last trace of Old left.
	promoted, live int
	// trigger is how full Old may be before a concurrent cycle starts.
	trigger int
	// cycleGrowth is how much Old grew while the last cycle was marking.
	cycleGrowth int
	predictor   predictor
}

func newSizing(c Config) sizing {
	s := sizing{tenuringThreshold: c.TenuringLimit(), lastEnd: time.Now(), capacity: c.Initial, predictor: newPredictor(c.PauseTarget)}
	switch {
	case c.Young != 0:
		s.youngMin, s.youngMax = c.Young, c.Young
	case c.NewRatio != 0:
		s.youngMin, s.youngMax = c.Initial/(c.NewRatio+1), c.Max/(c.NewRatio+1)
	default:
		s.youngMin, s.youngMax = leastAdaptiveYoung, min(c.Max/3, max(c.Initial/3, 256<<20))
	}
	s.youngMax = min(max(s.youngMax, minYoung), maxYoung, (addressable-c.Max)/6)
	s.youngMin = min(max(s.youngMin, minYoung), s.youngMax)
	s.young = s.bounded(firstYoung)
	if c.Collector.plan().regional {
		// Nothing is known yet, so all of the first Eden may survive.
		s.young = s.bounded(min(firstYoung, max(int(s.predictor.work()), leastFirstYoung)))
	}
	return s
}

func (s *sizing) bounded(young int) int { return min(max(young, s.youngMin), s.youngMax) }

// capacityFor is the size of a heap with so many live bytes.
func (h *Heap) capacityFor(live int) int {
	return min(h.config.Max, max(h.config.Initial, max(2*live, minOld)+h.sizing.young))
}

// resizeOld reacts to a collection of Old, leaving room for need bytes. It returns how much is spoken for.
func (h *Heap) resizeOld(need int) (live int) {
	s := &h.sizing
	s.live = h.old.used()
	if live = s.live; live+need <= h.config.Max {
		live += need
	}
	s.capacity = h.capacityFor(live)

	// Marking must start early enough to end before Old is full, but not so early that it does little else.
	most := h.config.Max - s.young
	room := max(0, most-live)
	s.trigger = max(2*live, minOld, h.config.Initial/100*initiatingOccupancy)
	s.trigger = max(min(s.trigger, live+room/2, most-2*s.cycleGrowth), live+room/8)
	return live
}

// resizeEmptyYoung shares out the heap while only Old holds objects, leaving room for need bytes.
func (h *Heap) resizeEmptyYoung(need int) {
	live := h.resizeOld(need)
	free := max(0, h.sizing.capacity-live)
	h.shareOut(min(h.sizing.young, free-free/4))
	h.releaseOld()
	h.release(&h.eden, h.eden.end)
}

func (h *Heap) shareOut(young int) {
	if young < minYoung {
		young = 0 // every object is large now, so that the last bytes can be used
	}
	shares := h.config.SurvivorRatio + 2
	share := young / shares &^ (cardWords*WordSize - 1)
	h.eden.resize((young - 2*share) &^ (cardWords*WordSize - 1))
	h.from.resize(share)
	h.to.resize(share)
	h.sizing.youngNow = young
	if h.old.limit = h.sizing.capacity - young; h.plan.concurrent() {
		h.old.limit = h.config.Max - young
	}
}

// oldCapacity is Old's part of the heap's capacity.
func (h *Heap) oldCapacity() int { return h.sizing.capacity - h.sizing.youngNow }

// adaptYoung reacts to the evacuation that has just ended, which found so many bytes allocated in Eden.
func (h *Heap) adaptYoung(took time.Duration, allocated int, result *evacuated) {
	s, now := &h.sizing, time.Now()
	young, period := s.young, now.Sub(s.lastEnd)
	if took*maxOverhead > period && 2*allocated >= h.eden.capacity() {
		young *= 2
	}
	if s.lastEnd = now; h.plan.regional {
		s.predictor.observe(took, period, result, max(allocated, h.eden.capacity()/2))
		young = min(young, s.predictor.young(h.regions.tracking()))
	}
	if h.plan.concurrent() {
		young = min(young, h.youngAllowance())
	}
	if h.config.CollectEvery == 0 {
		s.young = s.bounded(young)
	}
	h.fitYoung()

	// Promote early enough to keep the survivor space half empty.
	total := 0
	for s.tenuringThreshold = min(1, h.config.TenuringLimit()); s.tenuringThreshold < h.config.TenuringLimit(); s.tenuringThreshold++ {
		if total += result.survivorsBy[s.tenuringThreshold].Bytes(); total > h.desiredSurvivors() {
			break
		}
	}
}

// fitYoung gives the young generation the size that it wants, as far as Old can spare it. Eden must be empty.
func (h *Heap) fitYoung() {
	s, used := &h.sizing, h.old.used()
	if h.plan.concurrent() {
		free := h.config.Max - used
		young := min(s.young, max(free/2, min(s.youngMin, max(s.youngNow, free-free/4))))
		s.capacity = min(h.config.Max, max(s.capacity, used+young))
		h.shareOut(young)
	} else if capacity := min(h.config.Max, max(s.capacity, h.old.limit+s.young)); s.young > s.youngNow && used+s.young <= capacity {
		s.capacity = capacity
		h.shareOut(s.young)
		h.releaseOld()
	}
}

func (h *Heap) desiredSurvivors() int { return h.to.capacity() / 2 }

func (s *sizing) notePromoted(bytes int) {
	s.promoted = max(bytes, int(float64(s.promoted)*survivalDecay))
}

// nextPromotion is a generous guess at what the next evacuation adds to Old.
func (h *Heap) nextPromotion() int {
	most := h.eden.capacity() + h.from.used()
	if h.regions.tracking() {
		most += h.sizing.predictor.oldWork()
	}
	burst := int(h.sizing.predictor.surprise * float64(h.eden.capacity()))
	return min(max(2*h.sizing.promoted, burst)+h.from.used(), most)
}
