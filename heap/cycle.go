package heap

import "time"

// Request says why a collection is wanted.
type Request struct {
	Full bool  // collect both generations, even if the young one would do
	Need Words // the allocation that failed
	// Unload asks for dead classes to be found soon: by a concurrent cycle if there can be one.
	Unload bool
	// Patient says that the thread can wait for a concurrent cycle to make room for a large object.
	Patient bool
}

// ForAllocation reports whether any collection would serve the request.
func (r Request) ForAllocation() bool { return !r.Full && !r.Unload }

// Kind is what a collection did.
type Kind uint8

// The kinds of collection, from the least thorough to the most.
const (
	Young           Kind = iota
	ConcurrentStart      // G1: a young collection that starts marking
	Mixed                // G1: the young generation and some regions of Old
	InitialMark          // CMS: follows the young collection that starts marking
	Remark
	Full
)

// Phase is a timed part of a collection.
type Phase struct {
	Name     string
	Duration time.Duration
}

// Cycle reports one collection.
type Cycle struct {
	Number        uint64 // from zero; the pauses and phases of a concurrent cycle share one
	Kind          Kind
	Start         time.Time
	Duration      time.Duration
	Before, After Usage
	Phases        []Phase
	Workers       int

	// Of an evacuation:
	Overflowed        bool // Old had too little room, and borrowed from its reserve
	TenuringThreshold int
	DesiredSurvivors  int
	SurvivorsByAge    [MaxAge + 1]Words
}

// phaseClock times a cycle's phases, back to back.
type phaseClock struct {
	cycle *Cycle
	began time.Time
}

func (c *Cycle) clock() *phaseClock { return &phaseClock{c, c.Start} }

func (c *phaseClock) ended(phase string) {
	now := time.Now()
	c.cycle.Phases = append(c.cycle.Phases, Phase{phase, now.Sub(c.began)})
	c.began = now
}
