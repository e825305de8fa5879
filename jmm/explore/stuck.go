package explore

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// stuck lists the threads that have not ended. The execution is genuine if none of them ever would:
// each is blocked, or spins on the newest values. Only a plain read may stay stale for ever,
// and only until a newer write happens-before it.
func (m *memory) stuck() (threads []Stuck, genuine bool) {
	x := m.execution
	for i := range m.threads {
		t := &m.threads[i]
		switch a := t.request; {
		case t.hasEnded(), a.Op == actors.Join:
			continue
		case t.spinning:
			known := func(w *model.Event) bool { return m.lasting(w) && x.Knows(i, w) }
			// No thread is woken spuriously for ever.
			if t.spurious > t.turn || m.missesFlicker(t) || t.outdated(x, actors.Opaque, m.lasting) || t.outdated(x, actors.Plain, known) {
				return nil, false
			}
		case a.Traits&actors.Blocking == 0, a.Timeout != 0 && t.declined >= 0, !m.execution.Blocks(a), m.idlyWritten(a.Variable):
			return nil, false
		}
		threads = append(threads, Stuck{t.request, t.spinning, m.isStale(t)})
	}
	return threads, true
}

// missesFlicker reports whether a spinning thread reads a variable that another keeps changing and putting back.
func (m *memory) missesFlicker(t *thread) bool {
	x := m.execution
	for i := range m.threads {
		if other := &m.threads[i]; other.spinning && other != t {
			for w := range m.turnWrites(other) {
				if before, _ := x.Neighbours(w.ID); w.Value != x.Value(w, before) &&
					slices.ContainsFunc(x.Accesses(w), func(id model.ID) bool { return t.inTurn(&x.Events[id]) && x.Events[id].Reads() }) {
					return true
				}
			}
		}
	}
	return false
}

// lasting reports whether a write is more than part of a turn that changes nothing.
func (m *memory) lasting(w *model.Event) bool { return !m.threads[w.Thread].inTurn(w) }

// idlyWritten reports whether a spinning thread keeps writing a variable, as it does a monitor that it waits in.
func (m *memory) idlyWritten(v actors.Variable) bool {
	return slices.ContainsFunc(m.execution.Writes(v), func(w model.ID) bool { return !m.lasting(&m.execution.Events[w]) })
}

func (m *memory) isStale(t *thread) bool {
	return t.spinning && t.outdated(m.execution, actors.Plain, m.lasting)
}

// staleForEver reports whether a thread spins only because it never sees a newer value.
func (m *memory) staleForEver() bool {
	return slices.ContainsFunc(m.threads, func(t thread) bool { return m.isStale(&t) })
}
