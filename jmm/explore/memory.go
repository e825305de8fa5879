package explore

import (
	"errors"
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// memory is what the main-memory actor does while it explores. Writes and fences are performed as they come.
// Reads wait until no thread is running, so that they have as many writes to choose from as can be.
type memory struct {
	program     Program
	maxActions  int
	execution   *model.Execution
	commitments model.Commitments
	path        path
	executions  int
	divergences int

	threads []thread
	running int
	cut     bool
	scratch []model.Option
}

type thread struct {
	request *actors.Access // nil while the thread runs
	actions int
	// declined is how many events there were when the thread's read chose to wait for a later write.
	declined model.ID
	progress
}

func newMemory(p Program, maxActions int) *memory {
	m := &memory{program: p, maxActions: min(maxActions, model.MaxEvents), execution: model.NewExecution()}
	m.threads = make([]thread, model.MaxThreads)
	p.MainMemory().Model = m
	return m
}

func (m *memory) start() error {
	count, err := m.program.Start()
	if err != nil {
		return err
	}
	m.threads, m.running = m.threads[:count], m.running+count // some may have reported already
	return m.settle()
}

func (m *memory) settle() error {
	if err := m.program.Settle(); err != nil || m.running == 0 {
		return err
	}
	return errors.New("a thread of the test is waiting for something outside the model")
}

func (m *memory) execute() error {
	m.program.MainMemory().Send(actors.Execute{})
	return m.settle()
}

// restore unwinds the threads that have not ended, and then the program.
func (m *memory) restore() (changed bool, err error) {
	for i := range m.threads {
		if a := m.threads[i].request; a.Op != actors.End {
			a.Abandoned = true
			m.reply(a, 0)
		}
	}
	if err := m.settle(); err != nil {
		return false, err
	}
	return m.program.Restore()
}

// Execute implements jmm.Model.
func (m *memory) Execute() {
	m.execution.Reset()
	m.cut = false
	for i := range m.threads {
		t := &m.threads[i]
		t.actions, t.request.Abandoned = 0, false
		t.reset()
		m.reply(t.request, 0)
	}
}

// Access implements jmm.Model.
func (m *memory) Access(a *actors.Access) {
	t := &m.threads[a.Thread]
	t.request, t.declined = a, model.Initial
	m.running--
	if a.Op <= actors.Update {
		m.execution.Open(a.Variable, a.Initial)
	}
	if t.actions++; a.Op == actors.GiveUp || t.actions > m.maxActions && a.Op != actors.End {
		m.cut, t.halted = true, true
	}
	switch {
	case t.halted:
	case a.Op == actors.Read, a.Op == actors.Update, a.Op == actors.Spin:
		t.arrive(a, m.execution)
	case a.Op == actors.Write, a.Op == actors.Choose:
		m.decide(t)
	case a.Op == actors.Fence, a.Op == actors.Freeze:
		m.perform(t, model.Option{})
	}
	if m.running == 0 && !a.Abandoned {
		m.schedule()
	}
}

func (m *memory) reply(a *actors.Access, found uint64) {
	m.threads[a.Thread].request, a.Found = nil, found
	m.running++
	a.From.Send(a)
}

func (m *memory) perform(t *thread, o model.Option) {
	if t.request.Op != actors.Choose {
		t.performed(m.execution.Perform(t.request, o))
	}
	m.reply(t.request, o.Found)
}

// isDone reports whether a thread has ended, or has not been started.
func (m *memory) isDone(t *thread) bool {
	a := t.request
	return a.Op == actors.End || a.Offset == actors.StartOffset && a.Traits&actors.Blocking != 0 && len(m.execution.Writes(a.Variable)) == 0
}

// schedule lets the first thread go on that can.
func (m *memory) schedule() {
	ended := 0
	for i := range m.threads {
		switch t := &m.threads[i]; {
		case m.isDone(t):
			ended++
		case t.halted:
		case t.request.Op > actors.Update:
		case t.spinning && (!m.program.Spoiled() || !t.mayLeaveLoop(m.execution)):
		case m.decide(t):
			return
		}
	}
	for i := range m.threads {
		if t := &m.threads[i]; ended == len(m.threads)-1 && t.request.Op == actors.Join {
			m.perform(t, model.Option{})
			return
		}
	}
}

// decide performs a thread's request in the way that the path says, unless that is to wait.
func (m *memory) decide(t *thread) (performed bool) {
	a := t.request
	if m.program.Spoiled() {
		options := m.options(a, nil)
		if len(options) > 0 {
			m.perform(t, options[0])
		}
		return len(options) > 0
	}
	if t.declined >= 0 && !slices.ContainsFunc(m.execution.Writes(a.Variable), func(w model.ID) bool { return w >= t.declined }) {
		return false
	}
	c := m.path.repeat(a)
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

func (m *memory) options(a *actors.Access, committed *model.Commitment) []model.Option {
	switch m.scratch = m.scratch[:0]; {
	case a.Op == actors.Choose:
		for i := range a.Value {
			m.scratch = append(m.scratch, model.Option{Found: i})
		}
	case committed != nil && committed.Early:
		m.scratch = m.execution.EarlyOptions(m.scratch, a, committed.Write.Value)
	default:
		m.scratch = m.execution.Options(m.scratch, a)
	}
	return m.scratch
}

func (m *memory) newChoice(t *thread) *choice {
	a, x := t.request, m.execution
	if a.Op == actors.Write || a.Op == actors.Choose {
		return m.path.extend(a, m.options(a, nil))
	}
	committed := m.commitments.For(x, a)
	options := m.options(a, committed)
	if committed != nil && committed.Early {
		c := m.path.extend(a, options)
		c.shared = true
		return c
	}
	options = slices.DeleteFunc(options, func(o model.Option) bool {
		return o.Source < t.declined || committed != nil && !committed.Accepts(x, o.Source)
	})
	c := m.path.extend(a, options)
	// Seeing the newest write rules nothing out for other threads, so all their writes will show. Seeing another may.
	if newest, _ := x.Newest(a.Variable); len(options) == 0 || committed == nil && options[0].Source != newest {
		c.allowWaiting()
	}
	c.shared = committed != nil
	return c
}

// markRaces lets each read wait, in a later execution, if a write came after it that did not depend on it.
func (m *memory) markRaces() {
	for i := range m.path.choices {
		if c := &m.path.choices[i]; c.read >= 0 && c.end == len(c.options) && m.overtakable(&m.execution.Events[c.read]) {
			c.allowWaiting()
		}
	}
}

func (m *memory) overtakable(read *model.Event) bool {
	x := m.execution
	for _, id := range x.Accesses(read) {
		if e := &x.Events[id]; id > read.ID && (e.Writes() || e.Attempt && read.Writes()) && x.ReachedWithout(e, read) {
			return true
		}
	}
	return read.Writes() && slices.ContainsFunc(m.threads, func(t thread) bool {
		return t.request.Op == actors.Update && t.request.Variable == read.Variable && x.StandsWithout(t.request.Thread, read)
	})
}
