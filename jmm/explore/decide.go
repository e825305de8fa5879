package explore

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// decide performs a thread's request in the way that the path says, unless that is to wait.
func (m *memory) decide(t *thread) (performed bool) {
	a := t.request
	if m.program.Spoiled() {
		options := m.ways(t, nil)
		if len(options) > 0 {
			m.perform(t, options[0])
		}
		return len(options) > 0
	}
	if t.declined >= 0 && !slices.ContainsFunc(m.execution.Writes(a.Variable), func(w model.ID) bool { return w >= t.declined }) {
		return false
	}
	c := m.path.repeat(m.execution, a)
	if c == nil {
		c = m.newChoice(t)
	}
	if c.read = model.Initial; c.waits() {
		t.declined = model.ID(len(m.execution.Events))
		return false
	}
	o := c.options[c.taken]
	if (a.Op == actors.Read || a.Op == actors.Update) && o.Source != model.Promised {
		c.read = model.ID(len(m.execution.Events))
	}
	m.perform(t, o)
	return true
}

func (m *memory) ways(t *thread, committed *model.Commitment) []model.Option {
	a, x := t.request, m.execution
	switch m.scratch = m.scratch[:0]; {
	case a.Op == actors.Choose:
		for i := range a.Value {
			m.scratch = append(m.scratch, model.Option{Found: i})
		}
	case a.Indivisible():
		m.scratch = append(m.scratch, m.execution.Fresh(a.Variable))
	case a.Traits&actors.SecondHalf != 0 && m.sequential:
		first := &x.Events[len(x.Events)-1]
		m.scratch = append(m.scratch, model.Option{Source: first.Source, Found: first.Found})
	case committed != nil && committed.Early:
		m.scratch = x.EarlyOptions(m.scratch, a, committed.Write.Value)
	default:
		if m.scratch = x.Options(m.scratch, a); m.mayExpire(t) {
			if o, possible := x.Declining(a); possible {
				m.scratch = append(m.scratch, o)
			}
		}
	}
	return m.scratch
}

func (m *memory) newChoice(t *thread) *choice {
	a, x := t.request, m.execution
	if a.Op == actors.Write || a.Op == actors.Choose || a.Traits&actors.SecondHalf != 0 && m.sequential {
		return m.path.extend(x, a, m.ways(t, nil))
	}
	committed := m.commitments.For(x, a)
	options := m.ways(t, committed)
	if committed != nil && committed.Early {
		return m.path.extend(x, a, options)
	}
	options = slices.DeleteFunc(options, func(o model.Option) bool {
		return o.Source < t.declined || committed != nil && !committed.Accepts(x, o.Source)
	})
	c := m.path.extend(x, a, options)
	// Seeing the newest write rules nothing out for other threads, so all their writes will show. Seeing another may.
	if len(options) == 0 || committed == nil && options[0].Source != x.Fresh(a.Variable).Source {
		c.end++
	} else {
		c.open = committed == nil
	}
	return c
}

// markRaces lets each read wait, in a later execution, if a write came after it that did not depend on it.
// It lists the paths that this makes for any worker.
func (m *memory) markRaces() (paths []path) {
	for i := range m.path.choices {
		if c := &m.path.choices[i]; c.open && c.read >= 0 && m.overtakable(&m.execution.Events[c.read]) {
			if rest, separate := m.path.allowWaiting(i); separate {
				paths = append(paths, rest)
			}
		}
	}
	return paths
}

func (m *memory) overtakable(read *model.Event) bool {
	x := m.execution
	rivals := x.Accesses(read)
	if !read.Writes() {
		rivals = x.Writes(read.Variable)
	}
	for _, id := range rivals {
		if e := &x.Events[id]; id > read.ID && (e.Writes() || e.Attempt) && x.ReachedWithout(e, read) {
			return true
		}
	}
	if read.Writes() {
		for i := range m.threads {
			if a := m.threads[i].request; a.Op == actors.Update && a.Variable == read.Variable && x.StandsWithout(i, read) {
				return true
			}
		}
	}
	return false
}
