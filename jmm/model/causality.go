package model

import (
	"slices"

	"actorjvm/actors"
)

// Name identifies an access across executions: it is its thread's nth read of a variable,
// or its nth write of one value there.
type Name struct {
	Thread int
	actors.Variable
	Value uint64
	Nth   int
}

// Commitment fixes the write that a read sees, in all the executions that follow from it (JLS 17.4.8).
type Commitment struct {
	Read, Write Name
	// Early lets the read go ahead of the write.
	Early bool
}

// Commitments have been justified, each by an execution that honoured those before it.
type Commitments []Commitment

// For finds the commitment of the read that a thread is about to perform.
func (cs Commitments) For(x *Execution, a *actors.Access) *Commitment {
	if len(cs) == 0 {
		return nil
	}
	return cs.find(x.readName(a.Thread, a.Variable, ID(len(x.Events))))
}

func (cs Commitments) find(read Name) *Commitment {
	if i := slices.IndexFunc(cs, func(c Commitment) bool { return c.Read == read }); i >= 0 {
		return &cs[i]
	}
	return nil
}

// Accepts reports whether a write is the one to which c commits its read.
func (c *Commitment) Accepts(x *Execution, write ID) bool {
	return write >= 0 && x.writeName(&x.Events[write]) == c.Write
}

func (x *Execution) readName(thread int, v actors.Variable, id ID) Name {
	name := Name{Thread: thread, Variable: v}
	for _, earlier := range x.cells[x.cellOf(v)].accesses {
		if e := &x.Events[earlier]; earlier < id && e.Thread == thread && e.Reads() {
			name.Nth++
		}
	}
	return name
}

func (x *Execution) writeName(w *Event) Name {
	name := Name{Thread: w.Thread, Variable: w.Variable, Value: w.Value}
	for _, id := range x.cells[w.cell].writes {
		if e := &x.Events[id]; programOrder(e, w) && e.Value == w.Value {
			name.Nth++
		}
	}
	return name
}

func (x *Execution) commitment(r *Event) Commitment {
	return Commitment{Read: x.readName(r.Thread, r.Variable, r.ID), Write: x.writeName(&x.Events[r.Source]), Early: r.Early}
}

// Honour gives the early reads of a finished execution their sources. It reports whether
// every committed action took place, and the result is legal.
func (x *Execution) Honour(cs Commitments) bool {
	if len(cs) == 0 {
		return true
	}
	honoured := 0
	for i := range x.Events {
		r := &x.Events[i]
		if !r.Reads() {
			continue
		}
		if c := cs.find(x.readName(r.Thread, r.Variable, r.ID)); c != nil {
			writes := x.cells[r.cell].writes
			at := slices.IndexFunc(writes, func(w ID) bool { return c.Accepts(x, w) })
			if at < 0 {
				return false
			}
			r.Source = writes[at]
			honoured++
		}
	}
	if honoured < len(cs) {
		return false
	}
	x.reorder()
	return x.Consistent() && x.freeOfStrongCycles()
}

// Justified lists the further commitments that a legal execution under cs justifies and that can lead somewhere new.
//
// A read cannot see a write that it leads to, unless a race on the way is decided beforehand. So each such race
// is committed, together with the other races that led to its write. Reads that saw what
// happens-before them stay free: that is why a write may stay when they change.
func (x *Execution) Justified(cs Commitments) (further []Commitments) {
	for i := range x.Events {
		if r := &x.Events[i]; x.races(r) && r.mayGoAhead() && x.Events[r.Source].Traits&actors.Newborn == 0 && x.closesCycle(r) {
			further = append(further, x.commit(cs, r))
		}
	}
	return further
}

// mayGoAhead reports whether e is a read that a further commitment could make early.
func (e *Event) mayGoAhead() bool {
	return e.Reads() && !e.Early && !e.Indivisible() && e.Offset != actors.StepOffset
}

func (x *Execution) races(r *Event) bool {
	return r.Source >= 0 && !HappensBefore(&x.Events[r.Source], r)
}

// closesCycle reports whether a read that leads to race's source might see a write to which race leads.
func (x *Execution) closesCycle(race *Event) bool {
	source := &x.Events[race.Source]
	for i := range x.Events[:source.ID+1] {
		r := &x.Events[i]
		if !r.mayGoAhead() || !source.causes.has(r) {
			continue
		}
		for _, id := range x.cells[r.cell].writes {
			if w := &x.Events[id]; w.causes.has(race) && !w.before.has(r) && x.plainBetween(r, w) {
				return true
			}
		}
	}
	return false
}

// plainBetween reports whether a way from r to w might begin, end or change threads with a plain access.
func (x *Execution) plainBetween(r, w *Event) bool {
	if !r.strong() || r.Attempt && r.Mode == actors.Release || !w.strong() {
		return true
	}
	for i := range x.Events[:w.ID] {
		if e := &x.Events[i]; e.Source >= 0 && w.causes.has(e) {
			if source := &x.Events[e.Source]; source.Thread != e.Thread && source.causes.has(r) && (!e.strong() || !source.strong()) {
				return true
			}
		}
	}
	return false
}

func (x *Execution) commit(cs Commitments, race *Event) Commitments {
	cs = slices.Clone(cs)
	source := &x.Events[race.Source]
	for i := range x.Events[:race.ID+1] {
		r := &x.Events[i]
		synchronizes := r.Source >= 0 && r.strong() && x.Events[r.Source].Thread != r.Thread
		if r != race && (!source.causes.has(r) || r.Indivisible() || !x.races(r) && !synchronizes) {
			continue
		}
		c := x.commitment(r)
		c.Early = c.Early || r == race
		if old := cs.find(c.Read); old != nil {
			*old = c
		} else {
			cs = append(cs, c)
		}
	}
	return cs
}
