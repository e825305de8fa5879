package model

import (
	"slices"
	"sort"

	"actorjvm/actors"
)

// Option is one way to perform an access.
type Option struct {
	Source ID
	Found  uint64
	Place  int32 // how many writes, the initial one included, come before this one
}

// Options appends the legal ways to perform a read, a write or an update of an open variable,
// the one that a sequentially consistent machine would take first.
func (x *Execution) Options(options []Option, a *actors.Access) []Option {
	if a.Op == actors.Write {
		return x.places(options, a, Option{Source: none})
	}
	c, view := &x.cells[x.cellOf(a.Variable)], x.view(a)
	oldest, settled := x.oldestCoherent(c, &view), x.joiner == a.Thread && x.coherentlyWritten(c)
	// What keeps such a read from missing the next write keeps it from missing more.
	monotonic := Sequential(&a.Action) && x.fullFences == 0
	admitted := len(c.writes)
	if monotonic && a.Op == actors.Read {
		oldest += sort.Search(admitted-oldest, func(i int) bool { return x.admits(a, x.seeing(c, oldest+i)) })
		admitted = oldest
	}
	lowest := oldest
	if a.Mode == actors.Plain || a.Mode == actors.Release { // a release update that declines is a plain read
		lowest = 0
	}
	for place := len(c.writes); place >= lowest; place-- {
		o := x.seeing(c, place)
		action := resolve(a, o.Found)
		var visible bool
		switch {
		case action.Op == actors.Update:
			visible = place >= oldest && !x.taken(c, place)
		case a.Traits&actors.Blocking != 0:
		case action.Mode != actors.Plain || settled || Sequential(&action):
			visible = place >= oldest
		default:
			visible = !x.hidden(c, o.Source, &view)
		}
		if visible && (place >= admitted || x.admits(a, o)) {
			options = append(options, o)
		} else if visible && monotonic && action.Op == actors.Read {
			break
		}
	}
	return options
}

// Fresh is the option of seeing the newest write of an open variable, and of coming after all its writes.
func (x *Execution) Fresh(v actors.Variable) Option {
	c := &x.cells[x.cellOf(v)]
	return x.seeing(c, len(c.writes))
}

// seeing is the option of seeing the write at a place, and of coming just after it.
func (x *Execution) seeing(c *cell, place int) Option {
	source := c.at(place)
	return Option{Source: source, Found: x.valueOf(c, source), Place: int32(place) + 1}
}

// Blocks reports whether an update would decline the newest write.
func (x *Execution) Blocks(a *actors.Access) bool {
	_, succeeds := a.Compute(x.Fresh(a.Variable).Found)
	return !succeeds
}

// Declining is the way in which a blocking update can give up that rules out least, if there is any.
func (x *Execution) Declining(a *actors.Access) (o Option, possible bool) {
	c, view := &x.cells[x.cellOf(a.Variable)], x.view(a)
	for place := x.oldestCoherent(c, &view); place <= len(c.writes); place++ {
		o = Option{Source: c.at(place), Found: x.valueOf(c, c.at(place))}
		if resolve(a, o.Found).Op == actors.Read && (place == len(c.writes) || x.admits(a, o)) {
			return o, true
		}
	}
	return o, false
}

// EarlyOptions is Options for a read or an update that sees a promised value.
func (x *Execution) EarlyOptions(options []Option, a *actors.Access, value uint64) []Option {
	o := Option{Source: Promised, Found: value}
	if resolve(a, value).Op == actors.Read {
		return append(options, o)
	}
	return x.places(options, a, o)
}

// places appends o once for each place that a write can take in coherence order.
func (x *Execution) places(options []Option, a *actors.Access, o Option) []Option {
	c, view := &x.cells[x.cellOf(a.Variable)], x.view(a)
	for after, oldest := len(c.writes), x.oldestCoherent(c, &view); after >= oldest; after-- {
		if o.Place = int32(after) + 1; after == len(c.writes) || !x.taken(c, after) && x.admits(a, o) {
			options = append(options, o)
		}
	}
	return options
}

// coherentlyWritten reports whether no write to a variable was a plain one. Once the
// other actors have ended, such a variable has one value even for a plain read.
func (x *Execution) coherentlyWritten(c *cell) bool {
	return !slices.ContainsFunc(c.writes, func(w ID) bool { return x.Events[w].Op == actors.Write && !x.Events[w].strong() })
}

// view is the events that an access must take as done.
func (x *Execution) view(a *actors.Access) (view Clock) {
	if last := x.last[a.Thread]; last != none {
		view = x.Events[last].before
	}
	if x.finals.extend(x, &view, a); Sequential(&a.Action) {
		x.join(&view, &x.longAgo)
	}
	return view
}

// hidden reports whether an event in view has overwritten a write (JLS 17.4.5).
func (x *Execution) hidden(c *cell, write ID, view *Clock) bool {
	for _, id := range c.writes[x.placeOf(write):] {
		if other := &x.Events[id]; view.has(other) && (write == Initial || HappensBefore(&x.Events[write], other)) {
			return true
		}
	}
	return false
}

// oldestCoherent is the place of the last write that an event in view has made or seen coherently.
func (x *Execution) oldestCoherent(c *cell, view *Clock) (place int) {
	for i := len(c.accesses) - 1; i >= 0 && place < len(c.writes); i-- {
		if e := &x.Events[c.accesses[i]]; e.coherent() && view.has(e) {
			place = max(place, int(e.place), int(x.placeOf(e.Source)))
		}
	}
	return place
}

// taken reports whether an update has seen the write at a place, so that nothing may come between them.
func (x *Execution) taken(c *cell, place int) bool {
	return place < len(c.writes) && x.Events[c.writes[place]].Source == c.at(place)
}

// admits tries an option that is right for its own variable against the axioms that span variables.
func (x *Execution) admits(a *actors.Access, o Option) (legal bool) {
	if x.fullFences == 0 && (!Sequential(&a.Action) || x.sequentials == 0) {
		return true
	}
	if e := x.push(a, o); x.ordersEarlierReads(e) {
		x.saved = append(x.saved[:0], x.Events...)
		x.reorder()
		legal = x.Consistent()
		copy(x.Events, x.saved)
	} else {
		legal = !x.comesBeforeItself(e)
	}
	x.pop()
	return legal
}
