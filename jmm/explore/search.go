package explore

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// Each core has a worker with a program of its own. An execution that changes one program starts the search again,
// and is added to the history, which the other workers repeat. So all programs stay alike, down to their objects' addresses.

// task is a part of the search: the executions under some commitments that begin with some choices.
type task struct {
	commitments model.Commitments
	path        path
}

// change is an execution after which the program had another Version.
type change struct {
	Script
	version uint64
}

// search is what the cores share.
type search struct {
	ctx     context.Context
	options Options
	helpers sync.WaitGroup
	hungry  atomic.Int32 // workers that wait for a task
	changes atomic.Int32 // the length of history
	stopped atomic.Bool

	mu      sync.Mutex
	wake    sync.Cond
	history []change
	// unlike says that the program cannot be kept in step with a twin.
	unlike      bool
	divergences int
	restarted   time.Time
	tasks       actors.Queue[task]
	busy        int
	justified   commitmentSet
	outcomes    map[string]*Outcome
	counted     int64
	result      Result
	err         error
}

// worker searches on one core.
type worker struct {
	*search
	*memory
	known      int // changes that its program has been through
	executions int
}

// errAstray says that a worker's program has changed in a way that the history does not have.
var errAstray = errors.New("the program has gone astray")

func (s *search) restart() {
	s.tasks, s.justified, s.outcomes = actors.Queue[task]{}, newCommitmentSet(), map[string]*Outcome{}
	s.counted, s.result, s.restarted = 0, Result{}, time.Now()
	s.tasks.Push(task{})
	s.changes.Store(int32(len(s.history)))
}

// update runs an action under the lock, unless the search has stopped, or started again behind the worker's back.
func (w *worker) update(action func()) (current bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if current = w.isCurrent(); current {
		action()
	}
	return current
}

func (w *worker) isCurrent() bool { return !w.stopped.Load() && int(w.changes.Load()) == w.known }

func (s *search) push(t task) {
	s.tasks.Push(t)
	s.wake.Signal()
}

func (s *search) stop(cut string) {
	s.result.Cut = cut
	s.stopped.Store(true)
}

// work reports whether it has ended only because its program went astray.
func (s *search) work(p Program) (astray bool) {
	w := &worker{search: s, memory: newMemory(p, &s.options, func() bool { return s.ctx.Err() != nil })}
	err := w.start()
	s.mu.Lock()
	defer s.mu.Unlock()
	for err == nil && !s.stopped.Load() && (s.tasks.Len() > 0 || s.busy > 0) {
		switch {
		case w.known < len(s.history):
			next := s.history[w.known]
			s.mu.Unlock()
			err = w.catchUp(next)
			s.mu.Lock()
			s.unlike = s.unlike || err != nil
		case s.tasks.Len() > 0:
			t := s.tasks.Pop()
			s.busy++
			s.mu.Unlock()
			err = w.exhaust(t)
			s.mu.Lock()
			s.busy--
		default:
			s.hungry.Add(1)
			s.wake.Wait()
			s.hungry.Add(-1)
		}
	}
	if astray = errors.Is(err, errAstray); err != nil && !astray && !s.stopped.Swap(true) {
		s.err = err
	}
	s.wake.Broadcast()
	return astray
}

// help works with twins for as long as that is of use. The worker that made the last change never goes astray, so one is always left.
func (s *search) help() {
	for astray := true; astray && s.wantsHelp(); {
		if err := s.options.Twin(func(p Program) { astray = s.work(p) }); err != nil {
			s.mu.Lock()
			s.unlike = true
			s.mu.Unlock()
		}
	}
}

func (s *search) wantsHelp() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.unlike && !s.stopped.Load() && (s.tasks.Len() > 0 || s.busy > 0)
}

func (w *worker) catchUp(c change) error {
	err := w.follow(c.Script)
	if err == nil {
		_, err = w.restore()
	}
	if w.known++; err != nil || w.program.Version() != c.version {
		return errAstray
	}
	return nil
}

func (w *worker) exhaust(t task) error {
	w.commitments, w.path = t.commitments, t.path
	for more := true; more && w.isCurrent(); more = w.path.advance() {
		if err := w.execute(); err != nil {
			return err
		}
		// Work that a VM does only the first time may show in no other way.
		spoiled := w.program.Spoiled()
		diverged := !spoiled && w.path.diverged()
		if !spoiled && !diverged {
			w.judge()
		}
		changed, err := w.restore()
		if w.lookUp(); err != nil {
			return err
		} else if changed || diverged {
			return w.publish(diverged)
		}
	}
	return nil
}

// publish starts the search again, with the program as the last execution has left it.
func (w *worker) publish(diverged bool) (err error) {
	const mostDivergences = 100
	if !w.update(func() {
		if diverged {
			w.divergences++
		}
		if w.divergences > mostDivergences {
			err = ErrUnrepeatable
		}
		w.history = append(w.history, change{w.script(), w.program.Version()})
		w.known++
		w.restart()
		w.wake.Broadcast()
	}) {
		return errAstray
	}
	return err
}

// lookUp attends to the time and to the other cores.
func (w *worker) lookUp() {
	const batch = 32
	if w.ctx.Err() != nil {
		w.update(func() { w.stop(context.Cause(w.ctx).Error()) })
	}
	if w.executions++; w.executions%batch != 0 {
		return
	}
	if w.options.Progress != nil {
		w.options.Progress.Add(batch)
	}
	if w.hungry.Load() > 0 {
		if rest, found := w.path.split(); found {
			w.update(func() { w.push(task{w.commitments, rest}) })
		}
	} else if w.options.Twin != nil && len(w.options.Cores) > 0 {
		w.update(w.recruit)
	}
}

func (s *search) recruit() {
	if s.unlike || time.Since(s.restarted) < s.options.Alone {
		return
	}
	select {
	case <-s.options.Cores:
		s.helpers.Go(func() {
			s.help()
			s.options.Cores <- struct{}{}
		})
	default:
	}
}
