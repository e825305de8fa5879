package explore

import (
	"hash/maphash"
	"iter"
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// progress finds the idle turns of a loop: those that bring the thread back to where it was, put back what they write,
// and are seen by no other thread meanwhile. The thread is stopped after one, for as long as it stays unseen.
// The executions in which it would leave the loop later have the outcomes of those in which it leaves at once.
//
// A write outside the synchronization order may still be seen when the loop is over. So of the turns that
// have one, the first is kept. That serves any number of plain reads, but reads that are ordered could tell more turns apart.
type progress struct {
	visits []visit
	// spinning says that the thread's events from turn on are an idle turn.
	spinning bool
	turn     model.ID
	halted   bool
	// spurious is how many events there were after the thread's last spurious wake-up.
	spurious model.ID
}

type visit struct {
	state  uint64
	events model.ID
	// kept is a hash of the unordered writes of the idle turn that ended here, or zero.
	kept uint64
}

func (p *progress) reset() { p.visits, p.spinning = p.visits[:0], false }

func (m *memory) arrive(t *thread) {
	a, now := t.request, visit{state: t.request.State, events: model.ID(len(m.execution.Events))}
	if a.Op == actors.Spin {
		t.spinning, t.turn = true, now.events
	}
	if a.Op == actors.Spin || a.State == 0 {
		return
	}
	for _, last := range slices.Backward(t.visits) {
		if last.state == a.State {
			if t.turn = last.events; m.isIdle(t) {
				now.kept = m.keepUnordered(t)
				t.spinning = now.kept == 0 || now.kept == last.kept
			}
			break
		}
	}
	t.visits = append(t.visits, now)
}

// turnWrites yields the writes since the thread's turn began. The monitors that it holds are part of its state,
// and it has left any wait set that it joined, so those do not count.
func (m *memory) turnWrites(t *thread) iter.Seq[*model.Event] {
	return func(yield func(*model.Event) bool) {
		for i := range m.execution.Events[t.turn:] {
			e := &m.execution.Events[int(t.turn)+i]
			if e.Thread == t.request.Thread && e.Writes() && e.Offset != actors.MonitorOffset && e.Offset != actors.WaitSetOffset && !yield(e) {
				return
			}
		}
	}
}

func (m *memory) isIdle(t *thread) bool {
	x := m.execution
	ofTurn := func(id model.ID) bool { return id >= t.turn && x.Events[id].Thread == t.request.Thread }
	for w := range m.turnWrites(t) {
		before, _ := x.Neighbours(w.ID)
		for ofTurn(before) {
			before, _ = x.Neighbours(before)
		}
		if w.Value == x.Value(w, before) {
			continue
		}
		seen := slices.ContainsFunc(x.Accesses(w), func(id model.ID) bool { return x.Events[id].Source == w.ID && !ofTurn(id) })
		if _, after := x.Neighbours(w.ID); seen || !ofTurn(after) {
			return false
		}
	}
	return true
}

// keepUnordered notes and hashes the turn's writes that are outside the synchronization order, and that may change something.
func (m *memory) keepUnordered(t *thread) (hash uint64) {
	for w := range m.turnWrites(t) {
		if !model.Sequential(&w.Action) && (w.Op == actors.Write || w.Value != w.Found) {
			m.kept, hash = append(m.kept, w.ID), maphash.Comparable(m.seed, keptWrite{hash, w.Variable, w.Value})|1
		}
	}
	return hash
}

type keptWrite struct {
	before uint64
	actors.Variable
	value uint64
}

// countsTurns reports whether another thread could tell how many turns have been left out.
func (m *memory) countsTurns() bool {
	x := m.execution
	return slices.ContainsFunc(m.kept, func(id model.ID) bool {
		w := &x.Events[id]
		return slices.ContainsFunc(x.Accesses(w), func(other model.ID) bool {
			r := &x.Events[other]
			return r.Thread != w.Thread && r.Reads() && x.IsOrdered(r)
		})
	})
}

// staysInLoop reports whether a thread is still to be stopped.
func (m *memory) staysInLoop(t *thread) bool {
	t.spinning = t.spinning && m.isIdle(t) && (!m.program.Spoiled() || !t.mayLeaveLoop(m.execution))
	return t.spinning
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
