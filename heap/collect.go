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
	h.allocations, h.owesAllocation = 0, true
	h.pauseWanted.Store(false)
	c := collection{h, request, roots, report}
	if c.youngMaySuffice() && c.collectYoung() {
		return true
	}
	for clearSoft := false; ; clearSoft = true {
		keptSoft := false
		c.pause(Full, h.number(), func(cycle *Cycle) {
			keptSoft = h.compact(roots, clearSoft, cycle)
			h.resizeEmptyYoung(request.Need.Bytes())
		})
		// Soft references go before the heap is so full that it would do little but collect.
		tight := h.old.used()+request.Need.Bytes() > h.config.Max-h.config.Max/8
		if !tight || !keptSoft {
			return h.fits(request.Need)
		}
	}
}

func (h *Heap) number() uint64 {
	h.numbered++
	return h.numbered - 1
}

func (c collection) youngMaySuffice() bool {
	stressFull := c.config.CollectEvery != 0 && c.Collections()%128 == 127
	hopeless := c.isLarge(c.Need) && !c.fits(c.Need) && c.cycle == nil
	return !c.Full && !stressFull && !hopeless && c.old.top <= c.old.ceiling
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
	kind, starting := c.prepare()
	overflowed := false
	c.pause(kind, c.number(), func(cycle *Cycle) {
		clock, allocated, usedOld, watch := cycle.clock(), c.eden.used(), c.old.used(), startStopwatch()
		result := c.evacuate(c.roots, starting || kind == Mixed, clock)
		overflowed = c.old.free() < 0
		if kind == Mixed && !c.regions.tracking() {
			c.endMixed()
		}
		c.promoted = c.old.used() - usedOld
		c.adaptYoung(watch.read(), allocated, &result)
		clock.ended("Other")
		cycle.Workers, cycle.SurvivorsByAge, cycle.Overflowed = result.workers, result.survivorsBy, overflowed && c.plan.concurrent()
		cycle.TenuringThreshold, cycle.DesiredSurvivors = c.sizing.tenuringThreshold, c.desiredSurvivors()
	})
	if starting {
		number := c.number()
		if !c.plan.regional {
			c.pause(InitialMark, number, func(*Cycle) {})
		}
		c.cycle.announce(number)
	}
	if overflowed || !c.fits(c.Need) {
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

// prepare decides what the next evacuation does besides collecting the young generation.
func (c collection) prepare() (kind Kind, startsMarking bool) {
	if c.cycle != nil && c.cycle.stage == finished {
		c.settleCycle()
	}
	used := c.old.used() + c.Need.Bytes()
	switch {
	case !c.plan.concurrent() || c.cycle != nil:
		return Young, false
	case c.regions.tracking() && used < c.sizing.trigger+(c.old.limit-c.sizing.trigger)/2:
		c.chooseRegions(c.sizing.predictor.oldWork())
		return Mixed, false
	case used < c.sizing.trigger && c.config.CollectEvery == 0:
		return Young, false
	}
	c.regions.dropCandidates(0)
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
