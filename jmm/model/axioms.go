package model

import (
	"cmp"
	"slices"

	"actorjvm/actors"
)

// Consistent reports whether the execution is legal, causality apart. Options keeps it so.
func (x *Execution) Consistent() bool {
	for i := range x.Events {
		e := &x.Events[i]
		if e.before[e.Thread] > e.count || e.Reads() && e.Source != Promised && !x.seesLegally(e) {
			return false
		}
		for j := range x.Events {
			other := &x.Events[j]
			if HappensBefore(other, e) && (HappensBefore(e, other) || e.coherent() && other.coherent() && x.precedes(e, other)) {
				return false
			}
		}
	}
	return x.synchronizationOrdered()
}

func (x *Execution) seesLegally(r *Event) bool {
	if r.Source >= 0 && HappensBefore(r, &x.Events[r.Source]) || r.Writes() && r.place != x.placeOf(r.Source)+1 {
		return false
	}
	view := r.before
	view[r.Thread]--
	return !x.hidden(&x.cells[r.cell], r.Source, &view)
}

// precedes reports whether a chain of reads-from, coherence and from-read edges leads from a to b.
func (x *Execution) precedes(a, b *Event) bool {
	if a.cell != b.cell || a.cell < 0 {
		return false
	}
	first, second := x.rank(a), x.rank(b)
	return first > 0 && first < second
}

// rank puts each read between its source and the next write. A read of a promise has none.
func (x *Execution) rank(e *Event) int32 {
	switch {
	case e.Writes():
		return 2 * e.place
	case e.Source == Promised:
		return 0
	}
	return 2*x.placeOf(e.Source) + 1
}

// synchronizationOrdered reports whether one order of the volatile accesses and full fences explains
// what they see. The edges are psc of RC11 (Lahav and others, PLDI 2017).
func (x *Execution) synchronizationOrdered() bool { return x.synchronization().acyclic(x.psc) }

// comesBeforeItself is the opposite of synchronizationOrdered, if that held without the last event.
func (x *Execution) comesBeforeItself(last *Event) bool {
	g := x.synchronization()
	return g.returnsTo(node{last, itself}, x.psc) || g.returnsTo(node{last, afterFence}, x.psc)
}

func (x *Execution) synchronization() *graph {
	g := x.graph.of(x, (*Event).sequential)
	if g.findNeighbours(x); x.fullFences == 0 {
		return g
	}
	var fenced Clock
	var first [MaxThreads]*Event
	for _, n := range g.nodes {
		if n.Op == actors.Fence {
			x.join(&fenced, &n.before)
			first[n.Thread] = cmp.Or(first[n.Thread], n.Event)
		}
	}
	for i := range x.Events {
		e := &x.Events[i]
		if fenced.has(e) {
			g.add(node{e, beforeFence})
		}
		if slices.ContainsFunc(first[:x.threads], func(fence *Event) bool { return fence != nil && e.before.has(fence) }) {
			g.add(node{e, afterFence})
		}
	}
	return g
}

// psc has an edge that begins or ends at a full fence as a path, through the events that happen on the fence's far side.
func (x *Execution) psc(a, b node) bool {
	fromFence, toFence := a.role == itself && a.Op == actors.Fence, b.role == itself && b.Op == actors.Fence
	switch {
	case fromFence || b.role == afterFence:
		return fromFence && b.role == afterFence && b.before.has(a.Event)
	case toFence || a.role == beforeFence:
		return toFence && a.role == beforeFence && b.before.has(a.Event)
	}
	return x.scBefore(a.Event, b.Event) || a.role == afterFence && b.role == beforeFence && x.precedes(a.Event, b.Event)
}

// scBefore is RC11's scb. Between volatile accesses, reads-from is in it as part of happens-before.
func (x *Execution) scBefore(a, b *Event) bool {
	if programOrder(a, b) || b.Source == a.ID && a.sequential() && b.sequential() || b.Writes() && x.precedes(a, b) {
		return true
	}
	if !HappensBefore(a, b) {
		return false
	}
	next, previous := x.graph.nextElsewhere[a.ID], x.graph.previousElsewhere[b.ID]
	return sameVariable(a, b) || next != none && previous != none && HappensBefore(&x.Events[next], &x.Events[previous])
}

func sameVariable(a, b *Event) bool { return a.cell == b.cell && a.cell >= 0 }

// freeOfStrongCycles reports whether each cycle of program order and reads-from has a plain access in it.
func (x *Execution) freeOfStrongCycles() bool {
	return x.graph.of(x, (*Event).strong).acyclic(func(a, b node) bool { return programOrder(a.Event, b.Event) || b.Source == a.ID })
}
