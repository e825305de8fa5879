package explore

import (
	"cmp"
	"errors"
	"hash/maphash"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// memory is what the main-memory actor does while it explores. One thread runs at a time. Writes and fences are performed
// as they come. Reads wait until each thread has come to one, so that they have as many writes to choose from as can be.
type memory struct {
	program     Program
	cancelled   func() bool
	maxActions  int
	sequential  bool
	execution   *model.Execution
	commitments model.Commitments
	path        path
	timeline

	all     [model.MaxThreads]thread
	threads []thread // up to the highest that has been started
	first   int      // threads, which begin each execution
	running *thread
	// over says that the threads get no more turns, cut that one has reached a bound, and quit is how one has ended the program.
	over, cut bool
	quit      *actors.Access
	// kept has the unordered writes of idle turns.
	kept    []model.ID
	seed    maphash.Seed
	scratch []model.Option
}

type thread struct {
	request *actors.Access
	// due says that it has been started, and has not had a turn.
	due, daemon bool
	actions     int
	// declined is how many events there were when the thread's read chose to wait for a later write.
	declined model.ID
	clock
	progress
}

func newMemory(p Program, options *Options, cancelled func() bool) *memory {
	m := &memory{program: p, cancelled: cancelled, seed: maphash.MakeSeed(), execution: model.NewExecution(), sequential: options.SequentialOnly, over: true}
	m.maxActions, m.patience = min(cmp.Or(options.MaxActions, DefaultMaxActions), model.MaxEvents), options.Patience
	p.MainMemory().Model = m
	return m
}

func (m *memory) start() (err error) {
	if m.first, err = m.program.Start(Stage{m.execution, m.now}); err != nil {
		return err
	}
	return m.program.Settle()
}

func (m *memory) execute() error {
	m.program.MainMemory().Send(actors.Execute{})
	if err := m.program.Settle(); err != nil || m.over {
		return err
	}
	return errors.New("a thread of the program waits for something outside it")
}

func (m *memory) follow(s Script) error {
	m.commitments, m.path = s.Commitments, path{picks: s.Picks}
	return m.execute()
}

func (m *memory) script() Script { return Script{m.commitments, m.path.taken()} }

// outcome has the program name the result of an execution that is over, if it is legal.
func (m *memory) outcome() (id string, counts, legal bool) {
	var stuck []Stuck
	// Whatever the other threads wait for, the program can end before it comes.
	if legal = m.quit != nil && (!m.cut || m.quit.Value != 0); m.quit == nil && !m.cut {
		stuck, legal = m.stuck()
	}
	if !legal || !m.execution.Honour(m.commitments) {
		return "", false, false
	}
	id, counts = m.program.Outcome(m.execution, stuck)
	return id, counts, true
}

// restore unwinds the threads that have not ended, and then the program.
func (m *memory) restore() (changed bool, err error) {
	for i := range m.threads {
		if t := &m.threads[i]; t.request.Op != actors.End {
			t.request.Abandoned = true
			m.reply(t, 0)
		}
	}
	if err := m.program.Settle(); err != nil {
		return false, err
	}
	return m.program.Restore()
}

// Execute implements jmm.Model.
func (m *memory) Execute() {
	m.execution.Reset()
	m.times, m.latest = m.times[:0], 0
	for i := range m.threads {
		t := &m.threads[i]
		*t = thread{request: t.request, progress: progress{visits: t.visits[:0]}}
		t.request.Abandoned = false
	}
	m.threads, m.over, m.cut, m.quit, m.kept = m.all[:m.first], false, false, nil, m.kept[:0]
	for i := range m.threads {
		m.threads[i].due = true
	}
	m.schedule()
}

// Access implements jmm.Model.
func (m *memory) Access(a *actors.Access) {
	const betweenLooks = 8
	t := &m.all[a.Thread]
	if t.request, t.declined, m.running = a, model.Initial, nil; m.over {
		return
	}
	if a.Op.IsAccess() {
		if m.execution.Open(a.Variable, a.Initial); m.sequential {
			a.Traits |= actors.Fresh
		}
	}
	t.deadline = a.Deadline(t.time)
	switch t.actions++; {
	case a.Op == actors.End, a.Op == actors.Join:
	case a.Op == actors.Quit:
		if t.halted = true; m.quit == nil || a.Value != 0 {
			m.quit = a
		}
		// Under commitments, a failure is real only if the other threads go on to honour them.
		m.over = a.Value != 0 && len(m.commitments) == 0
	case a.Op == actors.GiveUp, t.actions > m.maxActions:
		m.cut, t.halted = true, true
	case t.actions%betweenLooks == 0 && m.cancelled():
		// The other threads must not go on, since the path has them see what this one was yet to write.
		m.cut, m.over = true, true
	case a.Op == actors.Fence, a.Op == actors.Freeze:
		m.perform(t, model.Option{})
	case a.Op == actors.Write, a.Op == actors.Choose, a.Traits&actors.SecondHalf != 0 && m.sequential:
		m.decide(t)
	case a.Indivisible():
		m.perform(t, m.execution.Fresh(a.Variable))
	default:
		if m.arrive(t); !t.spinning {
			m.wakeSpuriously(t)
		}
	}
	if m.running == nil && !m.over {
		m.schedule()
	}
}

func (m *memory) reply(t *thread, found uint64) {
	m.running, t.request.Found = t, found
	t.request.From.Send(t.request)
}

func (m *memory) perform(t *thread, o model.Option) {
	a := t.request
	if a.Op != actors.Choose {
		e := m.execution.Perform(a, o)
		a.Superseded = e.Writes() && int(o.Place) < len(m.execution.Writes(a.Variable))
		m.stamp(t, e)
	}
	if a.Op == actors.Write && a.Offset == actors.StartOffset {
		m.threads = m.all[:max(len(m.threads), int(a.Value)+1)]
		m.threads[a.Value].due, m.threads[a.Value].daemon = true, a.Traits&actors.Daemon != 0
	}
	m.reply(t, o.Found)
}

// hasEnded is true of a thread that has not been started, too.
func (t *thread) hasEnded() bool { return t.request.Op == actors.End }

// schedule lets the first thread go on that can. Time passes only when none can.
func (m *memory) schedule() {
	for i := range m.threads {
		if t := &m.threads[i]; t.due {
			t.due = false
			m.reply(t, 0)
			return
		}
	}
	for !m.proceed() && !m.expire() {
		if m.over = !m.elapse(); m.over {
			return
		}
	}
}

func (m *memory) proceed() bool {
	allEnded := true
	for i := range m.threads {
		t := &m.threads[i]
		switch a := t.request; {
		case t.halted:
		case a.Op == actors.Join && allEnded:
			m.perform(t, model.Option{})
			return true
		case !a.Op.IsAccess():
		case m.staysInLoop(t):
		case a.Traits&actors.Blocking != 0 && m.execution.Blocks(a):
		case m.decide(t):
			return true
		}
		allEnded = allEnded && t.hasEnded()
	}
	return false
}
