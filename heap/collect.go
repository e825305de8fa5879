package heap

import "time"

// collection is one request being served, while every thread and main memory are stopped.
type collection struct {
	*Heap
	Request
	roots  Roots
	report func(Cycle)
}

// Collect escalates until the request fits: young, the rest of a concurrent cycle, full, then full without soft
// references. It reports each cycle as it ends, and returns false if the heap has no room for the request.
// Call Continue once the world has resumed.
func (h *Heap) Collect(request Request, roots Roots, report func(Cycle)) bool {
	h.moving.Lock()
	defer h.moving.Unlock()
	h.allocations, h.owesAllocation, h.pagingDue = 0, true, h.eden.start
	h.pauseWanted.Store(false)
	h.overhead.exceeded.Store(false)
	defer h.backlog.progress()
	defer h.soft.tick()
	h.cycleWanted = h.cycleWanted || request.Unload
	c := collection{h, request, roots, report}
	if c.youngMaySuffice() && c.collectYoung() {
		return true
	}
	h.cycleWanted = false
	for began, softSince := time.Now(), h.softSince(); ; softSince = keepNoSoft {
		keptSoft := false
		c.pause(Full, h.number(), func(cycle *Cycle) {
			keptSoft = h.compact(roots, softSince, cycle)
			h.resizeEmptyYoung(request.Need.Bytes())
		})
		// Soft references go before the heap is so full that it would do little but collect.
		tight := h.old.used()+request.Need.Bytes() > h.config.Max-h.config.Max/8
		if !tight || !keptSoft {
			return h.fits(request.Need) && (request.Need == 0 || !h.thrashes(began))
		}
	}
}

func (h *Heap) number() uint64 {
	h.numbered++
	return h.numbered - 1
}

func (c collection) youngMaySuffice() bool {
	stressFull := c.config.CollectEvery != 0 && c.Collections()%128 == 127
	hopeless := c.isLarge(c.Need) && !c.fits(c.Need) && c.cycle == nil && (!c.Patient || !c.plan.concurrent())
	return !c.Full && (!c.Unload || c.plan.concurrent()) && !stressFull && !hopeless && c.canEvacuate()
}

func (c collection) pause(kind Kind, number uint64, collect func(*Cycle)) {
	cycle := Cycle{Number: number, Kind: kind, Start: time.Now(), Before: c.Usage()}
	collect(&cycle)
	c.collections.Add(1)
	c.publishUsage()
	cycle.After, cycle.Duration = c.Usage(), time.Since(cycle.Start)
	if c.config.Verify {
		if err := c.Verify(c.roots); err != nil {
			panic(err)
		}
	}
	c.report(cycle)
}

// collectYoung evacuates, takes the concurrent cycle a step further, and reports whether that has made room.
func (c collection) collectYoung() bool {
	if c.cycle != nil && c.cycle.stage == finished {
		c.settleCycle()
	}
	if c.cycleWanted && c.cycle == nil {
		// Marking counts all that is young as live, and so would keep the classes that have died young.
		c.sizing.tenuringThreshold = 0
		if c.evacuationPause(Young, false); c.old.free() < 0 || !c.canEvacuate() {
			return false
		}
	}
	kind, starting := c.prepare()
	overflowed := c.evacuationPause(kind, starting)
	if starting {
		number := c.number()
		if !c.plan.regional {
			c.pause(InitialMark, number, func(*Cycle) {})
		}
		c.cycle.announce(number)
	}
	if overflowed || !c.fits(c.Need) && (!c.Patient || c.cycle == nil) {
		return c.cycle != nil && c.rescue()
	}
	if cycle := c.cycle; c.IsMarking() && cycle.drained {
		began := time.Now()
		if cycle.completesMarking() {
			c.pause(Remark, cycle.number, func(remark *Cycle) {
				remark.Start = began
				cycle.remark()
			})
		}
	}
	return true
}

// evacuationPause reports whether Old has gone past its limit.
func (c collection) evacuationPause(kind Kind, starting bool) (overflowed bool) {
	c.pause(kind, c.number(), func(cycle *Cycle) {
		clock, allocated, usedOld := cycle.clock(), c.eden.used(), c.old.used()
		freed := len(c.regions.chosen) * Words(c.old.grain).Bytes()
		result := c.evacuate(c.roots, starting, clock)
		overflowed = c.old.free() < 0
		c.sizing.notePromoted(c.old.used() + freed - usedOld)
		if kind == Mixed && !c.regions.tracking() {
			c.endMixed()
		}
		c.adaptYoung(time.Since(cycle.Start), allocated, &result)
		clock.ended("Other")
		cycle.Workers, cycle.SurvivorsByAge, cycle.Overflowed = result.workers, result.survivorsBy, overflowed && c.plan.concurrent()
		cycle.TenuringThreshold, cycle.DesiredSurvivors = c.sizing.tenuringThreshold, c.desiredSurvivors()
	})
	return overflowed
}

// prepare decides what the next evacuation does besides collecting the young generation.
func (c collection) prepare() (kind Kind, startsMarking bool) {
	used := c.old.used() + c.Need.Bytes()
	switch {
	case !c.plan.concurrent() || c.cycle != nil:
		return Young, false
	case c.cycleWanted:
	case c.regions.tracking():
		// Once Old is half full it must shrink, even if that misses the target: a compaction would miss it by far more.
		free := 0
		if 2*used > c.old.limit {
			free = 2 * (c.sizing.promoted + c.Need.Bytes())
		}
		c.chooseRegions(c.sizing.predictor.oldWork(), free)
		return Mixed, false
	case used < c.sizing.trigger && c.config.CollectEvery == 0:
		return Young, false
	}
	c.regions.dropCandidates()
	c.startCycle()
	if c.plan.regional {
		return ConcurrentStart, true
	}
	return Young, true
}

// settleCycle acts on what a finished cycle has found.
func (h *Heap) settleCycle() {
	h.sizing.cycleGrowth, h.cycle = h.cycle.growth, nil
	h.resizeOld(0)
}

func (h *Heap) endMixed() {
	h.old.coalesce()
	h.resizeOld(0)
}

// rescue finishes the concurrent cycle within the pause, which costs less than compacting.
// It reports whether that has made enough room to go on with.
func (c collection) rescue() bool {
	cycle, before := c.cycle, c.old.used()
	c.pause(Remark, cycle.number, func(*Cycle) {
		if cycle.stage == marking {
			cycle.marker.drain()
			cycle.remark()
		}
		for cycle.step() {
		}
		c.settleCycle()
		c.fitYoung()
	})
	return before-c.old.used() > c.config.Max/16 && c.old.free() >= 0 && c.fits(c.Need)
}
