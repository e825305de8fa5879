package model

import (
	"slices"

	"actorjvm/actors"
)

// MaxEvents is the most events of one thread.
const MaxEvents = 1<<16 - 1

// Clock is a vector clock: a set of events that has so many of each thread's first.
type Clock [MaxThreads]uint16

func (c *Clock) has(e *Event) bool { return c[e.Thread] >= e.count }

func (x *Execution) join(c, other *Clock) {
	for i, count := range other[:x.threads] {
		c[i] = max(c[i], count)
	}
}

// clocks are what an event inherits from the one before it, and what it passes on.
type clocks struct {
	before   Clock // the events that happen-before it, and itself
	causes   Clock // those that lead to it by program order and by reads that are not early
	fenced   Clock // before, at the thread's last release fence
	observed Clock // what the thread's next acquire fence takes
	released Clock // what an acquire of this write takes
}

// order defines happens-before: it adds to e's clocks what e synchronizes with.
func (x *Execution) order(e *Event) {
	e.before[e.Thread], e.causes[e.Thread] = max(e.before[e.Thread], e.count), e.count
	if e.Source >= 0 {
		x.orderRead(e, &x.Events[e.Source])
	}
	switch e.Op {
	case actors.Join:
		for _, last := range x.last[:e.Thread] {
			if last != none {
				x.join(&e.before, &x.Events[last].before)
				x.join(&e.causes, &x.Events[last].causes)
			}
		}
	case actors.Fence:
		if e.Mode.Acquires() {
			x.join(&e.before, &e.observed)
		}
		if e.Mode.Releases() {
			e.fenced = e.before
		}
	case actors.Write, actors.Update:
		if e.Mode.Releases() {
			x.join(&e.released, &e.before)
		} else {
			x.join(&e.released, &e.fenced)
		}
	}
}

func (x *Execution) orderRead(e, source *Event) {
	if !e.Early {
		x.join(&e.causes, &source.causes)
	}
	if x.join(&e.observed, &source.released); e.Mode.Acquires() {
		x.join(&e.before, &source.released)
	}
	if e.Writes() {
		x.join(&e.released, &source.released)
	}
	// A volatile write synchronizes with all later volatile reads, not only those that see it (JLS 17.4.4).
	if e.volatile() && source.volatile() {
		for _, id := range slices.Backward(x.cells[e.cell].writes[:source.place-1]) {
			if w := &x.Events[id]; w.volatile() {
				x.join(&e.before, &w.before)
				if w.Source >= 0 && !w.Early && x.Events[w.Source].volatile() {
					break // such an update has synchronized with the rest
				}
			}
		}
	}
}

// ordersEarlierReads reports whether e synchronizes with a read that was performed before it.
func (x *Execution) ordersEarlierReads(e *Event) bool {
	if !e.Writes() || !e.volatile() || int(e.place) == len(x.cells[e.cell].writes) {
		return false
	}
	for _, id := range x.Accesses(e) {
		if r := &x.Events[id]; r.volatile() && x.placeOf(r.Source) > e.place {
			return true
		}
	}
	return false
}

// reorder completes the clocks after an edge has been added that leads to an earlier event.
func (x *Execution) reorder() {
	for changed := true; changed; {
		changed = false
		for i := range x.Events {
			e := &x.Events[i]
			old := e.clocks
			if e.previous != none {
				previous := &x.Events[e.previous]
				x.join(&e.before, &previous.before)
				x.join(&e.fenced, &previous.fenced)
				x.join(&e.observed, &previous.observed)
			}
			x.order(e)
			changed = changed || e.clocks != old
		}
	}
}

// HappensBefore is the JLS's relation.
func HappensBefore(a, b *Event) bool { return a != b && b.before.has(a) }

// Knows reports whether an event happens-before a thread's next action.
func (x *Execution) Knows(thread int, e *Event) bool {
	return x.last[thread] != none && x.Events[x.last[thread]].before.has(e)
}

// Before is the events that happen-before a thread's next action. It lasts until the next event.
func (x *Execution) Before(thread int) *Clock {
	if last := x.last[thread]; last != none {
		return &x.Events[last].before
	}
	return &x.nothing
}

func programOrder(a, b *Event) bool { return a.Thread == b.Thread && a.count < b.count }

// ReachedWithout reports whether e's thread got as far as e whatever the read saw.
func (x *Execution) ReachedWithout(e, read *Event) bool { return x.independent(e.previous, read) }

// StandsWithout reports whether a thread got to where it is whatever the read saw.
func (x *Execution) StandsWithout(thread int, read *Event) bool {
	return x.independent(x.last[thread], read)
}

func (x *Execution) independent(id ID, read *Event) bool {
	return id == none || !x.Events[id].causes.has(read)
}
