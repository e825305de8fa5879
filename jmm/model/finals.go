package model

import (
	"actorjvm/actors"
	"actorjvm/heap"
)

// finals is the semantics of final fields (JLS 17.5.1).
type finals struct {
	freezes []ID
	known   []acquaintance
	// published is what every thread takes as done.
	published Clock
}

// acquaintance is how a thread came by an object. If it did so in several ways, only what they share counts.
type acquaintance struct {
	thread int
	object heap.Ref
	// chain is the events that lead to the thread's reference. A freeze among them covers the object's final fields.
	chain Clock
	// frozen is what happened before the freezes of the final fields through which the thread reached the object.
	frozen Clock
}

func (f *finals) reset() { f.freezes, f.known, f.published = f.freezes[:0], f.known[:0], Clock{} }

func (f *finals) find(thread int, object heap.Ref) *acquaintance {
	for i := range f.known {
		if k := &f.known[i]; k.object == object && k.thread == thread {
			return k
		}
	}
	return nil
}

// extend adds to a view what final fields guarantee to an access.
func (f *finals) extend(x *Execution, view *Clock, a *actors.Access) {
	if x.join(view, &f.published); a.Op == actors.Read {
		f.guarantee(x, view, &a.Action)
	}
}

func (f *finals) guarantee(x *Execution, view *Clock, read *actors.Action) (holder *acquaintance) {
	if holder = f.find(read.Thread, read.Object); holder == nil {
		return nil
	}
	if x.join(view, &holder.frozen); read.Traits&actors.Final != 0 {
		for _, id := range f.freezes {
			if freeze := &x.Events[id]; freeze.Object == read.Object && holder.chain.has(freeze) {
				x.join(view, &freeze.before)
			}
		}
	}
	return holder
}

// Guarantees reports whether final fields make the latest event, if it is a read, take an earlier one as done.
func (x *Execution) Guarantees(earlier *Event) bool {
	var view Clock
	if read := &x.Events[len(x.Events)-1]; read.Op == actors.Read {
		x.finals.guarantee(x, &view, &read.Action)
	}
	return view.has(earlier)
}

// IsBehindFinalField reports whether a thread has reached an object through a frozen field. What it reaches from there
// has the same guarantee only if the execution hears of those reads.
func (x *Execution) IsBehindFinalField(thread int, object heap.Ref) bool {
	if len(x.finals.freezes) == 0 {
		return false
	}
	k := x.finals.find(thread, object)
	return k != nil && k.frozen != Clock{}
}

func (f *finals) note(x *Execution, e *Event) {
	if e.Op == actors.Freeze {
		f.freezes = append(f.freezes, e.ID)
	}
	if e.Traits&actors.Reference == 0 || !e.Reads() || e.Found == 0 || e.Source == Promised {
		return
	}
	// A thread that knows all that the writer did gains only what it has through the holder.
	foreign := e.Source >= 0 && x.Events[e.Source].Thread != e.Thread && (!e.Mode.Acquires() || !HappensBefore(&x.Events[e.Source], e))
	if !foreign && len(f.freezes) == 0 {
		return
	}
	met := acquaintance{thread: e.Thread, object: heap.Ref(e.Found)}
	if holder := f.guarantee(x, &met.frozen, &e.Action); holder != nil {
		met.chain = holder.chain
	}
	if foreign {
		source := &x.Events[e.Source]
		x.join(&met.chain, &source.before)
		if writer := f.find(source.Thread, met.object); writer != nil {
			x.join(&met.chain, &writer.chain)
		}
	} else if met.frozen == (Clock{}) {
		return
	}
	old := f.find(e.Thread, met.object)
	if old == nil {
		f.known = append(f.known, met)
		return
	}
	for i := range x.threads {
		old.chain[i], old.frozen[i] = min(old.chain[i], met.chain[i]), min(old.frozen[i], met.frozen[i])
	}
}

// Publish makes every thread take as done what happens-before a thread's next action.
// That is more than the model asks of anything, so it only rules executions out.
func (x *Execution) Publish(thread int) {
	if last := x.last[thread]; last != none {
		x.join(&x.finals.published, &x.Events[last].before)
	}
}
