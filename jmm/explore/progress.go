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
}

type visit struct {
	state  uint64
	events model.ID
}

func (p *progress) reset() { *p = progress{visits: p.visits[:0]} }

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
		if e := &x.Events[i]; t.inTurn(e) && e.Reads() && e.Mode >= weakest &&
			slices.ContainsFunc(x.Later(e), func(w model.ID) bool { return matters(&x.Events[w]) }) {
			return true
		}
	}
	return false
}

// stuck lists the threads that have not ended. The execution is genuine if none of them ever would:
// each is blocked, or spins on the newest values. Only a plain read may stay stale for ever,
// and only until a newer write happens-before it.
func (m *memory) stuck() (threads []int, genuine bool) {
	x := m.execution
	for i := range m.threads {
		switch t := &m.threads[i]; {
		case m.isDone(t), t.request.Op == actors.Join:
			continue
		case t.spinning:
			known := func(w *model.Event) bool { return m.lasting(w) && x.Knows(i, w) }
			if t.outdated(x, actors.Opaque, m.lasting) || t.outdated(x, actors.Plain, known) {
				return nil, false
			}
		case t.request.Traits&actors.Blocking == 0:
			return nil, false
		default:
			_, value := x.Newest(t.request.Variable)
			if _, succeeds := t.request.Compute(value); succeeds || m.idlyWritten(t.request.Variable) {
				return nil, false
			}
		}
		threads = append(threads, i)
	}
	return threads, true
}

// lasting reports whether a write is more than part of a turn that changes nothing.
func (m *memory) lasting(w *model.Event) bool { return !m.threads[w.Thread].inTurn(w) }

// idlyWritten reports whether a spinning thread keeps writing a variable, as it does a monitor that it waits in.
func (m *memory) idlyWritten(v actors.Variable) bool {
	return slices.ContainsFunc(m.execution.Writes(v), func(w model.ID) bool { return !m.lasting(&m.execution.Events[w]) })
}

// staleForEver reports whether a thread spins only because it never sees a newer value.
func (m *memory) staleForEver() bool {
	return slices.ContainsFunc(m.threads, func(t thread) bool { return t.spinning && t.outdated(m.execution, actors.Plain, m.lasting) })
}
