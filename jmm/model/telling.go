package model

import (
	"slices"

	"actorjvm/actors"
)

// readiness is how well an event goes next in a telling. Each includes those before it.
type readiness uint8

const (
	tooSoon      readiness = iota
	caused                 // what it sees, and what happens-before it, has been told
	inOrder                // so has the write before it
	synchronized           // so have the reads of that write that are in the synchronization order
	fresh                  // so have all reads of that write
)

// readers counts the reads of a write that have not been told.
type readers struct{ all, sequential int32 }

// untold has the readers of each event, and then those of each variable's initial write.
type untold []readers

func (u untold) of(write ID, cell int32) *readers {
	if write == Initial {
		return &u[len(u)-1-int(cell)]
	}
	return &u[write]
}

func (r *readers) add(read *Event, n int32) {
	if r.all += n; read.sequential() {
		r.sequential += n
	}
}

func (u untold) add(e *Event, n int32) {
	if e.Source >= Initial {
		u.of(e.Source, e.cell).add(e, n)
	}
}

// Telling is the order of the events that is easiest to follow: threads keep their turn, and few reads miss a write.
// It is sequential if each read sees the last write before it, in one piece. It is so whenever any order is.
func (x *Execution) Telling() (order []ID, sequential bool) {
	var next [MaxThreads]ID
	following, reads := make([]ID, len(x.Events)), make(untold, len(x.Events)+len(x.cells))
	for thread := range next {
		next[thread] = none
	}
	sequential = true
	for i := range slices.Backward(x.Events) {
		e := &x.Events[i]
		following[i], next[e.Thread] = next[e.Thread], e.ID
		reads.add(e, 1)
		sequential = sequential && (e.Traits&actors.SecondHalf == 0 || e.Source == x.Events[e.previous].Source)
	}
	var told Clock
	for order = make([]ID, 0, len(x.Events)); len(order) < len(x.Events); {
		best, most := none, tooSoon
		if len(order) > 0 {
			if best = following[order[len(order)-1]]; best != none {
				most = x.readiness(&x.Events[best], &told, reads)
			}
		}
		for thread := 0; thread < x.threads && most < fresh; thread++ {
			if id := next[thread]; id != none {
				if r := x.readiness(&x.Events[id], &told, reads); best == none || r > most || r == tooSoon && most == tooSoon && id < best {
					best, most = id, r
				}
			}
		}
		e := &x.Events[best]
		reads.add(e, -1)
		order, next[e.Thread], told[e.Thread], sequential = append(order, best), following[best], e.count, sequential && most == fresh
	}
	return order, sequential
}

func (x *Execution) readiness(e *Event, told *Clock, reads untold) readiness {
	for thread, count := range e.before[:x.threads] {
		if thread != e.Thread && count > told[thread] {
			return tooSoon
		}
	}
	if e.Source >= 0 && !told.has(&x.Events[e.Source]) {
		return tooSoon
	} else if !e.Writes() {
		return fresh
	}
	overwritten := x.cells[e.cell].at(int(e.place) - 1)
	if overwritten != Initial && !told.has(&x.Events[overwritten]) {
		return caused
	}
	others := *reads.of(overwritten, e.cell)
	if e.Source == overwritten {
		others.add(e, -1)
	}
	switch {
	case others.sequential > 0:
		return inOrder
	case others.all > 0:
		return synchronized
	}
	return fresh
}

// Retold is a copy of a finished execution with its events in another order, which respects program order.
// It is only for reading.
func (x *Execution) Retold(order []ID) *Execution {
	places := make([]ID, len(order))
	for place, id := range order {
		places[id] = ID(place)
	}
	moved := func(id ID) ID {
		if id < 0 {
			return id
		}
		return places[id]
	}
	allMoved := func(ids []ID) (list []ID) {
		for _, id := range ids {
			list = append(list, moved(id))
		}
		return list
	}
	retold := &Execution{index: x.index, opened: x.opened, openedCell: x.openedCell, threads: x.threads}
	for _, id := range order {
		e := x.Events[id]
		e.ID, e.Source, e.previous = moved(e.ID), moved(e.Source), moved(e.previous)
		retold.Events = append(retold.Events, e)
	}
	for _, c := range x.cells {
		retold.cells = append(retold.cells, cell{c.initial, allMoved(c.writes), allMoved(c.accesses)})
	}
	for thread, last := range x.last {
		retold.last[thread] = moved(last)
	}
	return retold
}

// Missed is the last write that comes before a read among the events, and that has overwritten the value which it sees.
func (x *Execution) Missed(read *Event) (write ID, found bool) {
	if read.Op == actors.Read {
		for _, id := range slices.Backward(x.Later(read)) {
			if id < read.ID && x.Events[id].Value != read.Found {
				return id, true
			}
		}
	}
	return none, false
}
