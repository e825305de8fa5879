// Package model is the Java memory model: which executions are legal, and how one may grow by an action.
// It makes no choices. docs/memory-model.md states it in words.
package model

import (
	"slices"

	"actorjvm/actors"
)

// ID is an event's position in its execution.
type ID int32

// The sources of a read that are no events.
const (
	Initial  ID = -1
	Promised ID = -2 // a write that its thread has not reached yet
	none     ID = -3
)

// Event is an action that has been performed. An update that declined is a Read.
type Event struct {
	actors.Action
	ID     ID
	Source ID     // the write that a read sees
	Found  uint64 // the value that it sees
	// Attempt marks an update, whether or not it wrote.
	Attempt bool
	// Early marks a read that was performed before its source.
	Early bool

	cell     int32
	previous ID     // in program order
	count    uint16 // of its thread's events, with this one
	place    int32  // of a write in its variable's order; the initial write has 0
	clocks
}

// Reads reports whether e has a Source.
func (e *Event) Reads() bool { return e.Op == actors.Read || e.Op == actors.Update }

// Writes reports whether e has a Value.
func (e *Event) Writes() bool { return e.Op == actors.Write || e.Op == actors.Update }

func (e *Event) strong() bool   { return e.Mode != actors.Plain }
func (e *Event) volatile() bool { return e.Mode == actors.Volatile }

// Sequential reports whether an action is in the synchronization order.
func Sequential(a *actors.Action) bool {
	return a.Mode == actors.Volatile || a.Traits&actors.Fresh != 0
}

func (e *Event) sequential() bool { return Sequential(&e.Action) }

// coherent reports whether e must respect the order of its variable's writes. Only plain reads need not.
func (e *Event) coherent() bool { return e.Writes() || e.strong() }

// cell is the history of a variable.
type cell struct {
	initial  uint64
	writes   []ID // in coherence order
	accesses []ID // reads and writes, as they were performed
}

// Execution is the events so far, with the write that each read sees and the order of each variable's writes.
type Execution struct {
	Events []Event

	cells                   []cell
	index                   map[actors.Variable]int32
	opened                  actors.Variable // the last, which is nearly always the next to be asked for
	openedCell              int32
	last                    [MaxThreads]ID
	threads                 int // one more than the highest that has an event
	sequentials, fullFences int
	joiner                  int   // the thread that has performed a Join, or -1
	longAgo                 Clock // the events that come first in the synchronization order
	finals                  finals

	nothing Clock
	saved   []Event
	graph   graph
}

// NewExecution makes an empty execution.
func NewExecution() *Execution {
	x := &Execution{index: map[actors.Variable]int32{}}
	x.Reset()
	return x
}

// Reset empties the execution.
func (x *Execution) Reset() {
	x.Events, x.cells, x.threads, x.sequentials, x.fullFences = x.Events[:0], x.cells[:0], 0, 0, 0
	x.joiner, x.longAgo, x.opened, x.openedCell = -1, Clock{}, actors.Variable{}, 0
	clear(x.index)
	for i := range x.last {
		x.last[i] = none
	}
	x.finals.reset()
}

// Open gives a variable its initial value, unless it has one.
func (x *Execution) Open(v actors.Variable, initial uint64) {
	n, known := x.index[v]
	if !known {
		n = int32(len(x.cells))
		x.index[v], x.cells = n, slices.Grow(x.cells, 1)[:n+1]
		c := &x.cells[n]
		c.initial, c.writes, c.accesses = initial, c.writes[:0], c.accesses[:0]
	}
	x.opened, x.openedCell = v, n
}

// cellOf numbers the history of a variable that is open.
func (x *Execution) cellOf(v actors.Variable) int32 {
	if v == x.opened {
		return x.openedCell
	}
	return x.index[v]
}

// Writes lists a variable's writes in coherence order, without the initial one.
func (x *Execution) Writes(v actors.Variable) []ID {
	if i, known := x.index[v]; known {
		return x.cells[i].writes
	}
	return nil
}

// Accesses lists the events on e's variable, as they were performed.
func (x *Execution) Accesses(e *Event) []ID { return x.cells[e.cell].accesses }

// Later lists the writes that follow, in coherence order, the one that a read sees.
func (x *Execution) Later(read *Event) []ID {
	return x.cells[read.cell].writes[x.placeOf(read.Source):]
}

// Neighbours are the writes just before and after one in coherence order. They are negative if there is none.
func (x *Execution) Neighbours(write ID) (before, after ID) {
	w := &x.Events[write]
	c := &x.cells[w.cell]
	if after = none; int(w.place) < len(c.writes) {
		after = c.writes[w.place]
	}
	return c.at(int(w.place) - 1), after
}

// Value is that of a write to e's variable, which may be the initial one.
func (x *Execution) Value(e *Event, write ID) uint64 { return x.valueOf(&x.cells[e.cell], write) }

// IsOrdered reports whether a read may have to respect the order of its variable's writes.
func (x *Execution) IsOrdered(read *Event) bool {
	return read.coherent() || read.sequential() || x.fullFences > 0
}

func (c *cell) at(place int) ID {
	if place == 0 {
		return Initial
	}
	return c.writes[place-1]
}

func (x *Execution) placeOf(write ID) int32 {
	if write < 0 {
		return 0
	}
	return x.Events[write].place
}

func (x *Execution) valueOf(c *cell, write ID) uint64 {
	if write == Initial {
		return c.initial
	}
	return x.Events[write].Value
}

// Perform adds an access to the execution in one of the ways that Options gave.
// An action on no variable has only the zero Option.
func (x *Execution) Perform(a *actors.Access, o Option) *Event {
	e := x.push(a, o)
	if x.ordersEarlierReads(e) {
		x.reorder()
	}
	if e.Op == actors.Join {
		x.joiner = e.Thread
	}
	x.finals.note(x, e)
	return e
}

// Elapse stands for a long time in which nothing happens. That synchronizes nothing,
// but the synchronization order has all the events so far before all that are to come.
func (x *Execution) Elapse() {
	for thread, last := range x.last[:x.threads] {
		if last != none {
			x.longAgo[thread] = x.Events[last].count
		}
	}
}

// resolve is the action that an access becomes when it finds a value.
func resolve(a *actors.Access, found uint64) actors.Action {
	action := a.Action
	if a.Op == actors.Update {
		var writes bool
		if action.Value, writes = a.Compute(found); !writes {
			if action.Op = actors.Read; a.Mode == actors.Release {
				action.Mode = actors.Plain
			}
		}
	}
	return action
}

func (x *Execution) push(a *actors.Access, o Option) *Event {
	id := ID(len(x.Events))
	x.Events = slices.Grow(x.Events, 1)[:id+1]
	e := &x.Events[id]
	e.Action, e.ID, e.Source, e.Found = resolve(a, o.Found), id, none, o.Found
	e.Attempt, e.Early = a.Op == actors.Update, o.Source == Promised
	e.cell, e.previous, e.count, e.place = -1, x.last[a.Thread], 1, 0
	if e.previous == none {
		e.clocks = clocks{}
	} else {
		previous := &x.Events[e.previous]
		e.count, e.clocks, e.released = previous.count+1, previous.clocks, Clock{}
	}
	x.last[a.Thread], x.threads = id, max(x.threads, a.Thread+1)
	if e.sequential() {
		if x.sequentials++; e.Op == actors.Fence {
			x.fullFences++
		}
	}
	if e.Reads() {
		e.Source = o.Source
	}
	if e.Reads() || e.Writes() {
		e.cell = x.cellOf(a.Variable)
		c := &x.cells[e.cell]
		if c.accesses = append(c.accesses, id); e.Writes() {
			c.writes = slices.Insert(c.writes, int(o.Place-1), id)
			x.renumber(c, o.Place-1)
		}
	}
	x.order(e)
	return e
}

// pop takes back the last push of a read or a write.
func (x *Execution) pop() {
	e := &x.Events[len(x.Events)-1]
	c := &x.cells[e.cell]
	if c.accesses = c.accesses[:len(c.accesses)-1]; e.Writes() {
		c.writes = slices.Delete(c.writes, int(e.place-1), int(e.place))
		x.renumber(c, e.place-1)
	}
	if e.sequential() {
		x.sequentials--
	}
	x.last[e.Thread], x.Events = e.previous, x.Events[:e.ID]
}

func (x *Execution) renumber(c *cell, from int32) {
	for i, write := range c.writes[from:] {
		x.Events[write].place = from + int32(i) + 1
	}
}
