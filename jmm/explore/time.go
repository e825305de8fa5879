package explore

import (
	"time"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// Each thread has its own time, which a read moves up to that of the write that it sees. So time depends on no schedule,
// and never runs backwards from a cause to its effect. A short time-out may expire however little the other threads
// have done. A long one becomes short only when they can do no more.

type timeline struct {
	patience time.Duration
	times    []time.Duration // by event
	latest   time.Duration
}

type clock struct {
	time, deadline time.Duration
	looks          int
}

// now moves on with each look, and faster once a loop seems to be watching it.
func (m *memory) now() time.Duration {
	const fewLooks = 16
	t, tick := m.running, time.Microsecond
	if t.looks++; t.looks > fewLooks {
		tick = time.Millisecond
	}
	t.time += tick
	return t.time
}

func (m *memory) stamp(t *thread, e *model.Event) {
	switch {
	case e.Op == actors.Join:
		t.time = max(t.time, m.latest)
	case e.Op == actors.Read && t.request.Timeout != 0 && t.spurious != e.ID+1:
		t.time = t.deadline
	}
	if e.Source >= 0 {
		t.time = max(t.time, m.times[e.Source])
	}
	m.times, m.latest = append(m.times, t.time), max(m.latest, t.time)
}

func (m *memory) mayExpire(t *thread) bool {
	return t.request.Timeout != 0 && (m.patience == 0 || t.deadline-m.latest < m.patience)
}

// earliest is the thread whose time-out comes first, or nil.
func (m *memory) earliest() (first *thread) {
	for i := range m.threads {
		if t := &m.threads[i]; t.request.Timeout != 0 && !t.halted && !t.spinning && t.declined < 0 && (first == nil || t.deadline < first.deadline) {
			first = t
		}
	}
	return first
}

// expire ends a wait whose time-out is short, and reports whether it has.
func (m *memory) expire() bool {
	for t := m.earliest(); t != nil && m.mayExpire(t); t = m.earliest() {
		if m.decide(t) {
			return true
		}
	}
	return false
}

// elapse moves all clocks up to the first long time-out, if the program is alive and no thread could have gone on.
func (m *memory) elapse() bool {
	first, alive := m.earliest(), false
	for i := range m.threads {
		alive = alive || !m.threads[i].hasEnded() && !m.threads[i].daemon
	}
	if first == nil || !alive || m.quit != nil || m.cut {
		return false
	}
	if _, genuine := m.stuck(); !genuine && !m.program.Spoiled() {
		return false
	}
	m.execution.Elapse()
	m.latest = first.deadline
	for i := range m.threads {
		// No earlier read can wait for a write that comes after this, so loops must take another turn.
		if t := &m.threads[i]; t.request.Op != actors.Spin {
			t.time = m.latest
			t.reset()
		}
	}
	return true
}

// wakeSpuriously may end a wait as soon as it begins. What follows can still see any later write.
func (m *memory) wakeSpuriously(t *thread) {
	a := t.request
	if a.Traits&actors.Wakeable == 0 || m.mayExpire(t) || m.program.Spoiled() {
		return
	}
	o, possible := m.execution.Declining(a)
	if !possible {
		return
	}
	question := actors.Access{Action: actors.Action{Thread: a.Thread, Op: actors.Choose, Site: a.Site}}
	c := m.path.repeat(m.execution, &question)
	if c == nil {
		c = m.path.extend(m.execution, &question, []model.Option{{}, o})
	}
	if c.taken == 1 {
		t.spurious = model.ID(len(m.execution.Events)) + 1
		m.perform(t, o)
	}
}
