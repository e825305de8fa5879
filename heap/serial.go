package heap

import (
	"time"
)

// Request says why a collection is wanted.
type Request struct {
	Full bool  // collect both generations, even if the young one would do
	Need Words // the allocation that failed
}

// Phase is a timed part of a collection.
type Phase struct {
	Name     string
	Duration time.Duration
}

// Cycle reports one collection.
type Cycle struct {
	Number        uint64 // from zero
	Full          bool
	Start         time.Time
	Duration      time.Duration
	Before, After Usage
	Phases        []Phase

	// Of a young collection:
	TenuringThreshold int
	DesiredSurvivors  int
	SurvivorsByAge    [MaxAge + 1]Words
}

// Collector frees memory while every thread and main memory are stopped.
type Collector interface {
	Name() string
	// Collect reports each cycle as it ends. It returns false if the heap has no room for the request.
	Collect(request Request, roots Roots, report func(Cycle)) bool
}

// Serial evacuates the young generation and mark-compacts the whole heap, on one goroutine.
type Serial struct{ *Heap }

// Name is the collector's name in logs.
func (Serial) Name() string { return "Serial" }

// Collect escalates until the request fits: young, full, then full without soft references.
func (c Serial) Collect(request Request, roots Roots, report func(Cycle)) bool {
	c.moving.Lock()
	defer c.moving.Unlock()
	c.allocations = 0
	stressFull := c.config.CollectEvery != 0 && c.Collections()%128 == 127
	if !request.Full && !stressFull && (!c.isLarge(request.Need) || c.fits(request.Need)) {
		report(c.cycle(roots, func(cycle *Cycle) { c.young(cycle, roots) }))
		if c.old.free() >= 0 && c.fits(request.Need) {
			return true
		}
	}
	for clearSoft := false; ; clearSoft = true {
		keptSoft := false
		report(c.cycle(roots, func(cycle *Cycle) { keptSoft = c.full(cycle, roots, request.Need, clearSoft) }))
		// Soft references go before the heap is so full that it would do little but collect.
		tight := c.old.used()+request.Need.Bytes() > c.config.Max-c.config.Max/8
		if !tight || !keptSoft {
			return c.fits(request.Need)
		}
	}
}

func (c Serial) cycle(roots Roots, collect func(*Cycle)) Cycle {
	cycle := Cycle{Number: c.Collections(), Start: time.Now(), Before: c.Usage()}
	collect(&cycle)
	c.collections.Add(1)
	c.publishUsage()
	cycle.After, cycle.Duration = c.Usage(), time.Since(cycle.Start)
	if c.config.Verify {
		if err := c.Verify(roots); err != nil {
			panic(err)
		}
	}
	return cycle
}

func (c Serial) young(cycle *Cycle, roots Roots) {
	cycle.SurvivorsByAge = c.evacuateYoung(roots)
	c.adaptYoung(cycle.Start, &cycle.SurvivorsByAge)
	cycle.TenuringThreshold, cycle.DesiredSurvivors = c.sizing.tenuringThreshold, c.desiredSurvivors()
}

func (c Serial) full(cycle *Cycle, roots Roots, need Words, clearSoft bool) (keptSoft bool) {
	cycle.Full = true
	began := cycle.Start
	ended := func(phase string) {
		now := time.Now()
		cycle.Phases = append(cycle.Phases, Phase{phase, now.Sub(began)})
		began = now
	}
	keptSoft = c.markLive(roots, clearSoft)
	ended("Phase 1: Mark live objects")
	top := c.planCompaction()
	ended("Phase 2: Compute new object addresses")
	c.relocateRoots(roots)
	ended("Phase 3: Adjust pointers")
	c.slideObjects(top)
	c.resizeEmptyYoung(need.Bytes())
	ended("Phase 4: Move objects")
	return keptSoft
}
