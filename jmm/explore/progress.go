package explore

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// progress finds the turns of a loop that change nothing. A thread is stopped after one: the executions
// in which it would leave the loop later have the outcomes of those in which it leaves at once.
type progress struct {
	visits []visit // since the thread last changed a variable
	// spinning says that the thread's events from turn on have brought it back to where it was.
	spinning bool
	turn     model.ID
	halted   bool
	// spurious is how many events there were after the thread's last spurious wake-up.
	spurious model.ID
}

type visit struct {
	state  uint64
	events model.ID
}

func (p *progress) reset() { p.visits, p.spinning = p.visits[:0], false }

func (p *progress) arrive(a *actors.Access, x *model.Execution) {
	now := model.ID(len(x.Events))
	if a.Op == actors.Spin {
		p.spinning, p.turn = true, now
	} else if i := slices.IndexFunc(p.visits, func(v visit) bool { return v.state == a.State }); i >= 0 {
		p.spinning, p.turn = true, p.visits[i].events
	} else if a.State != 0 {
		p.visits = append(p.visits, visit{a.State, now})
	}
}

func (p *progress) performed(e *model.Event) {
	changes := e.Op == actors.Write || e.Op == actors.Update && e.Value != e.Found
	// The monitors that a thread holds are part of its state, and it has left any wait set that it joined.
	if changes && e.Offset != actors.MonitorOffset && e.Offset != actors.WaitSetOffset || p.spinning {
		p.reset()
	}
}

func (t *thread) inTurn(e *model.Event) bool {
	return t.spinning && e.ID >= t.turn && e.Thread == t.request.Thread
}

// mayLeaveLoop reports whether another thread has overwritten something that the last turn read.
func (t *thread) mayLeaveLoop(x *model.Execution) bool {
	return t.outdated(x, actors.Plain, func(w *model.Event) bool { return !t.inTurn(w) })
}

func (t *thread) outdated(x *model.Execution, weakest actors.Mode, matters func(*model.Event) bool) bool {
	for i := range x.Events {
		if e := &x.Events[i]; t.inTurn(e) && e.Reads() && (e.Mode >= weakest || e.Traits&actors.Fresh != 0) &&
			slices.ContainsFunc(x.Later(e), func(w model.ID) bool { return matters(&x.Events[w]) }) {
			return true
		}
	}
	return false
}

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
			if t.spurious > t.turn || t.outdated(x, actors.Opaque, m.lasting) || t.outdated(x, actors.Plain, known) {
				return nil, false
			}
		case a.Traits&actors.Blocking == 0, a.Timeout != 0 && t.declined >= 0, !m.isBlocked(a), m.idlyWritten(a.Variable):
			return nil, false
		}
		threads = append(threads, Stuck{t.request, t.spinning, m.isStale(t)})
	}
	return threads, true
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
