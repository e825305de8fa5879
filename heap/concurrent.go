package heap

import "time"

// A concurrent cycle marks and sweeps Old on a goroutine of its own, in short steps between which pauses can happen.
//
// Marking is by incremental update (Dijkstra), with the card mark as its only barrier. Each evacuation sees all that the
// program has changed, and shades the old objects that it refers to; what it promotes is black. So at the end of
// an evacuation no root, young object or black object refers to a white one, and if the marker can then empty its
// stack, marking is complete. That is the remark. If it would take long, the program resumes and a later pause tries again.
//
// So reading a weak reference or a weak root needs no barrier. Whatever the program gets that way and still has at the
// remark is in a slot that it has changed, and nothing is cleared before the remark. The same goes for classes: an
// evacuation reaches the groups of the mirrors and the young instances that it sees.

const (
	markSlice  = 1024     // tasks
	clearSlice = 16 << 10 // cards
	// A remark may do so many tasks, times two for each attempt that has failed.
	remarkTasks = 8 << 10
)

// ConcurrentPhase reports the start or the end of a part of a concurrent cycle.
type ConcurrentPhase struct {
	Number   uint64 // the cycle's
	Name     string
	Start    time.Time
	Ended    bool
	Duration time.Duration
}

type stage uint8

const (
	marking stage = iota
	sweeping
	resetting
	finished
)

// concurrentCycle belongs to whoever holds Heap.moving: the pause, or the cycle's one goroutine.
type concurrentCycle struct {
	*Heap
	number       uint64
	stage        stage
	marker       *marker
	sweeper      *sweeper
	cleared      Ref // how far the bitmap has been reset
	remarkBudget int
	// How full Old was at the start, and how much it had grown by the remark.
	usedAtStart, growth int
	// drained is set once the marker has run out of work.
	drained bool
	open    []ConcurrentPhase // the phases under way, the innermost last
}

// IsMarking reports, during a pause, whether a concurrent cycle is marking.
func (h *Heap) IsMarking() bool { return h.cycle != nil && h.cycle.stage == marking }

// startCycle must be followed by an evacuation that scans every stack.
func (h *Heap) startCycle() {
	h.cycle = &concurrentCycle{Heap: h, marker: h.newMarker(h.youngStart, h.softSince()), remarkBudget: remarkTasks, usedAtStart: h.old.used()}
	h.cycleWanted = false
	h.cycling.Store(true)
}

// announce numbers the cycle, once the pause that started it has been numbered.
func (c *concurrentCycle) announce(number uint64) {
	c.number = number
	if name := c.plan.cyclePhase; name != "" {
		c.begin(name)
	}
	c.begin(c.plan.stages[marking])
}

func (c *concurrentCycle) begin(name string) {
	phase := ConcurrentPhase{Number: c.number, Name: name, Start: time.Now()}
	c.open, c.news = append(c.open, phase), append(c.news, phase)
}

// endPhases ends all but the outermost keep.
func (c *concurrentCycle) endPhases(keep int) {
	for ; len(c.open) > keep; c.open = c.open[:len(c.open)-1] {
		phase := c.open[len(c.open)-1]
		phase.Ended, phase.Duration = true, time.Since(phase.Start)
		c.news = append(c.news, phase)
	}
}

func (c *concurrentCycle) advance() {
	if c.stage++; c.stage == finished {
		c.endPhases(0)
		c.cycling.Store(false)
		c.pauseWanted.Store(c.cycleWanted)
		return
	}
	c.endPhases(len(c.open) - 1)
	c.begin(c.plan.stages[c.stage])
}

// blacken marks whole cards of promoted objects. Workers call it during a pause.
func (h *Heap) blacken(e extent) {
	h.marks.markWords(e.start, e.words(), false)
	h.regions.countLive(e.start, e.words())
}

// completesMarking tries to empty the marker's stack at the end of an evacuation.
func (c *concurrentCycle) completesMarking() bool {
	done := c.marker.advance(c.remarkBudget)
	c.drained, c.remarkBudget = false, min(2*c.remarkBudget, 1<<30)
	return done
}

// remark settles what is dead, and starts the sweep.
func (c *concurrentCycle) remark() {
	c.growth = c.old.used() - c.usedAtStart
	c.marker.finish()
	c.retireBuffers()
	c.findCandidates()
	c.sweeper = c.newSweeper()
	c.advance()
}

func (h *Heap) retireBuffers() {
	h.retire(&h.direct, false)
	for _, e := range h.evacuators {
		h.retire(&e.promoted, false)
	}
}

// step does a little of the cycle, and reports whether there is more to do before the next pause.
func (c *concurrentCycle) step() bool {
	switch c.stage {
	case marking:
		if c.marker.advance(markSlice) {
			c.drained = true
			c.pauseWanted.Store(true)
			return false
		}
	case sweeping:
		if c.sweeper.step() {
			c.old.coalesce()
			c.cleared = c.old.start
			c.advance()
		}
	case resetting:
		end := min(c.sweeper.end, c.cleared+clearSlice*cardWords)
		clear(c.marks.live[c.cleared>>CardShift : end>>CardShift])
		if c.cleared = end; end == c.sweeper.end && !c.trimOld(end) {
			c.advance()
		}
	}
	return c.stage != finished
}

// abandonCycle forgets all that marking has found out.
func (h *Heap) abandonCycle() {
	h.regions.dropCandidates()
	if c := h.cycle; c != nil {
		c.endPhases(0)
		clear(h.regions.all)
		h.forgetReached()
		clear(h.marks.cardsOf(&h.pinned.space))
		clear(h.marks.live[h.old.start>>CardShift : h.old.touched>>CardShift+1])
		h.cycle = nil
		h.cycling.Store(false)
	}
}

// Hush has concurrent work give up its core until Continue or Halt, since a thread that is to stop may be waiting for it.
func (h *Heap) Hush() {
	if h.cycling.Load() {
		h.hushed.Store(new(make(chan struct{})))
	}
}

func (h *Heap) endHush() {
	if ended := h.hushed.Swap(nil); ended != nil {
		close(*ended)
	}
}

// Continue lets concurrent work go on after a pause. The phases that start and end are passed to report,
// which must not block, and which may be called from another goroutine.
func (h *Heap) Continue(report func(ConcurrentPhase)) {
	h.endHush()
	pauses := h.Collections()
	if pauses == h.continued {
		return
	}
	h.continued = pauses
	h.tell(report)
	if c := h.cycle; c != nil && c.stage != finished {
		go func() {
			for c.stepAfter(pauses, report) {
			}
		}()
	}
}

// stepAfter takes a step, unless there has been another pause, which has a goroutine of its own follow it.
func (c *concurrentCycle) stepAfter(pauses uint64, report func(ConcurrentPhase)) (more bool) {
	if ended := c.hushed.Load(); ended != nil {
		<-*ended
	}
	c.moving.RLock()
	defer c.moving.RUnlock()
	if c.Collections() != pauses || c.cycle != c {
		return false
	}
	if more = c.step(); !more || c.stage == sweeping {
		c.backlog.progress()
	}
	c.tell(report)
	return more
}

func (h *Heap) tell(report func(ConcurrentPhase)) {
	for _, phase := range h.news {
		report(phase)
	}
	h.news = h.news[:0]
}
