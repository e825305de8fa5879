// Package sample makes one execution of the model from a seed: it chooses which thread goes next, which write a read
// sees, and when a wait ends early. It owns virtual time, and tells when an execution is stuck.
//
// It is cautious, so that each choice is legal without a search for cycles: writes are ordered as they come,
// volatile reads and updates see the newest write, and no read misses a write from before a full fence.
package sample

import (
	"math/rand/v2"
	"time"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// Ending is why an execution is over.
type Ending uint8

// The endings.
const (
	Running  Ending = iota
	Finished        // only daemons are left
	Stopped         // a thread has ended the program
	Stuck           // no thread can go on
	Hung            // threads go on, and nothing changes
	TooLong         // it has reached the bound on actions
	Overdue         // a thread is in a long computation after the Deadline
	Cancelled
)

// Parameters decide an execution.
type Parameters struct {
	Seed uint64
	Length
	// Sequential makes every read see the newest write.
	Sequential bool
	// EvenTurns never shortens a turn. Unmeasured knows no Length.Actions, lets a loop that watches the clock take any time,
	// and is spoiled by no first upcall. Older replay tokens name such executions.
	EvenTurns, Unmeasured bool
}

// Sampler is what main memory does during a check. It implements jmm.Model. One thread runs at a time.
type Sampler struct {
	Execution *model.Execution
	// Next is for the next Execute, which starts thread 0.
	Next Parameters
	// Cancel ends an execution early when it is closed.
	Cancel <-chan struct{}
	// Deadline, unless it is zero, is when an execution stops waiting for a long computation.
	Deadline time.Time
	Result

	threads  [model.MaxThreads]thread
	started  int // one more than the highest thread that has been
	last     int
	enabled  []int
	schedule schedule
	stale    staleness
	time     timeline
	watch    watch
}

// Result is how an execution has gone.
type Result struct {
	Ending Ending
	// Actions counts the requests, Choices those after which several threads could go on,
	// and Preemptions the times that one lost its turn although it could.
	Actions, Choices, Preemptions int
	// Stale lists the reads that did not see the newest write.
	Stale []model.ID
	// Oddities counts the spurious wake-ups and early time-outs.
	Oddities int
}

type thread struct {
	request       *actors.Access // nil while the thread runs
	alive, daemon bool
	deadline      time.Duration
	// declines says that the request is a blocking update, which the newest write does not suit. woken lets it go on even so.
	declines, woken bool
	// sinceWrite counts actions, and staleRun stale reads, since the thread last wrote.
	sinceWrite, staleRun int
	// silent counts its steps since its last shared action.
	silent int
	// watching counts its actions down from a look at the clock.
	watching int
	// arrived numbers its request among all.
	arrived  int
	priority float64
}

// New makes a sampler, for threads that each send End first.
func New() *Sampler {
	s := &Sampler{Execution: model.NewExecution(), Result: Result{Ending: Finished}}
	s.schedule.Rand, s.stale.Rand = rand.New(&s.schedule.source), rand.New(&s.stale.source)
	return s
}

// Execute implements jmm.Model.
func (s *Sampler) Execute() {
	s.Execution.Reset()
	s.Result, s.started, s.last = Result{Stale: s.Stale[:0]}, 0, 0
	for i := range s.threads {
		s.threads[i] = thread{request: s.threads[i].request}
	}
	s.schedule.reset(s.Next)
	s.stale.reset(s.Next)
	s.time.reset(s.schedule.Rand, s.Next.Length)
	s.watch.reset()
	s.begin(0, false)
	s.advance()
}

// Abandon unwinds the threads of an execution that is over. Each then sends End.
func (s *Sampler) Abandon() {
	for i := range s.started {
		if t := &s.threads[i]; t.request.Op != actors.End {
			t.request.Abandoned = true
			s.reply(t, 0)
		}
	}
}

// Pending is what a thread that has not ended was about to do, or nil.
func (s *Sampler) Pending(thread int) *actors.Access {
	if t := &s.threads[thread]; t.alive && t.request.Op != actors.End {
		return t.request
	}
	return nil
}

// IsBlockedForGood reports whether only another thread can let a pending one go on.
func (s *Sampler) IsBlockedForGood(thread int) bool {
	t := &s.threads[thread]
	return t.request.Timeout == 0 && s.isBlocked(t)
}

func (s *Sampler) begin(number int, daemon bool) {
	t := &s.threads[number]
	*t = thread{request: t.request, alive: true, daemon: daemon, priority: s.schedule.draw()}
	t.request.Abandoned, s.started = false, max(s.started, number+1)
}

// Access implements jmm.Model.
func (s *Sampler) Access(a *actors.Access) {
	t := &s.threads[a.Thread]
	if t.request, t.declines, t.woken = a, false, false; s.Ending != Running {
		return
	}
	if a.Op.IsAccess() {
		s.Execution.Open(a.Variable, a.Initial)
		s.reconsider(t)
	}
	t.deadline = a.Deadline(s.time.now)
	if s.Ending = s.count(t); s.Ending != Running {
		return
	}
	switch {
	case a.Op == actors.Choose:
		s.reply(t, s.schedule.Uint64N(a.Value))
	case a.Op == actors.Fence, a.Op == actors.Freeze, a.Traits&actors.Immediate != 0:
		s.perform(t)
	default:
		t.alive = a.Op != actors.End
		s.schedule.arrive(t)
		s.advance()
	}
}

func (s *Sampler) count(t *thread) Ending {
	const mostActions, betweenLooks = model.MaxEvents - 4, 64
	if s.Actions++; s.Actions%betweenLooks == 0 {
		select {
		case <-s.Cancel:
			return Cancelled
		default:
		}
	}
	if t.silent += s.TurnLength(); t.request.Op != actors.Spin {
		t.silent = 0
	}
	switch t.sinceWrite++; {
	case t.request.Op == actors.Quit:
		return Stopped
	case s.Actions >= mostActions:
		return TooLong
	case s.isOverdue(t):
		return Overdue
	}
	t.arrived, t.watching = s.Actions, max(t.watching-1, 0)
	if s.watch.note(t); s.isCircling() {
		// Only a fair schedule can show that the other threads will change nothing.
		s.beFair()
	}
	return Running
}

func (s *Sampler) reply(t *thread, found uint64) {
	a := t.request
	t.request, a.Found = nil, found
	a.From.Send(a)
}

func (s *Sampler) isBlocked(t *thread) bool {
	return t.declines && !t.woken && (t.request.Timeout == 0 || t.deadline > s.time.now)
}

// reconsider follows a request, and each write to its variable.
func (s *Sampler) reconsider(t *thread) {
	a := t.request
	t.declines = a.Op == actors.Update && a.Traits&actors.Blocking != 0 && s.Execution.Blocks(a)
}

// survey lists the threads that can go on, and reports whether any is alive that keeps the program so.
func (s *Sampler) survey() (needed bool) {
	s.enabled = s.enabled[:0]
	for i := range s.started {
		if t := &s.threads[i]; t.alive {
			if needed = needed || !t.daemon; !s.isBlocked(t) {
				s.enabled = append(s.enabled, i)
			}
		}
	}
	return needed
}

// advance lets one thread go on, or ends the execution.
func (s *Sampler) advance() {
	if !s.survey() {
		s.Ending = Finished
		return
	}
	if s.passTime() {
		s.survey()
	}
	switch {
	case len(s.enabled) == 0:
		s.Ending = Stuck
	case s.isHung():
		s.Ending = Hung
	default:
		s.perform(s.choose())
	}
}

func (s *Sampler) perform(t *thread) {
	a, x := t.request, s.Execution
	var o model.Option
	switch {
	case a.Op > actors.Freeze:
		s.reply(t, 0)
		return
	case a.Op == actors.Fence && a.Mode == actors.Volatile:
		// The floor does the rest of a full fence's work.
		a.Mode = actors.Acquire
		x.Perform(a, o)
		a.Mode, s.stale.floor = actors.Release, model.ID(len(x.Events))
		s.Actions++
	case a.Op.IsAccess():
		o = x.Fresh(a.Variable)
		if older, is := s.stale.choose(x, a, s.InTail() || s.Actions < s.stale.onset); is {
			o, s.Stale = older, append(s.Stale, model.ID(len(x.Events)))
			t.staleRun++
		}
	}
	if e := x.Perform(a, o); e.Writes() {
		s.noteWrite(t)
	}
	if a.Offset == actors.StartOffset && a.Op == actors.Write {
		s.begin(int(a.Value), a.Traits&actors.Daemon != 0)
	}
	s.reply(t, o.Found)
}

func (s *Sampler) noteWrite(t *thread) {
	if t.sinceWrite, t.staleRun, s.watch.readOnly = 0, 0, 0; t.watching == 0 {
		s.time.worked = s.Actions
	}
	for i := range s.started {
		if other := &s.threads[i]; other != t && other.request.Variable == t.request.Variable {
			s.reconsider(other)
		}
	}
}
