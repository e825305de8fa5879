// Package explore finds every execution of a small program that the memory model allows.
//
// It enumerates which write each read sees and how each variable's writes are ordered, not interleavings,
// so schedules that differ only in the order of independent actions are run once.
package explore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"actorjvm/actors"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// Program is some thread actors that can be run again and again. Between executions
// each has sent End to main memory. Equal replies must make a thread do the same.
type Program interface {
	MainMemory() *jmm.MainMemory
	// Start has the threads send their first End, and counts them.
	Start() (threads int, err error)
	// Settle runs the actors until all are idle.
	Settle() error
	// Spoiled reports whether the current execution does not count, and should just be brought to an end.
	Spoiled() bool
	// Outcome names the result of a legal execution, or declines it. stuck lists the threads that never end.
	Outcome(x *model.Execution, stuck []int) (id string, counts bool)
	// Restore undoes an execution. If the program is no longer what it was, the search starts again.
	Restore() (changed bool, err error)
	Describer
}

// Options steer a search.
type Options struct {
	// MaxActions bounds one thread's actions in one execution. Zero means DefaultMaxActions.
	MaxActions int
	// SequentialOnly leaves out the executions that are not sequentially consistent.
	SequentialOnly bool
	// Explain picks the outcomes that get a Witness.
	Explain func(id string) bool
	// Progress, if set, counts the executions as they end.
	Progress *atomic.Int64
	// Cores holds a token for each idle core. A long search takes what it can, and runs a Twin on each.
	Cores chan struct{}
	// Twin makes a program that behaves just as the first does and never changes, and a function to free it.
	Twin func() (Program, func())
}

// DefaultMaxActions is enough for any test that can be searched to its end.
const DefaultMaxActions = 500

// Outcome is a result that some execution has.
type Outcome struct {
	ID         string
	Executions int64
	// Weak says that no sequentially consistent execution has it.
	Weak    bool
	Witness *Witness
}

// Result is what a search found.
type Result struct {
	Outcomes []Outcome // by ID
	// Cut names the bound that kept the search from being complete, if any did.
	Cut string
}

// ErrUnrepeatable says that a program did not do the same when it got the same replies.
var ErrUnrepeatable = errors.New("the test does not behave alike each time that it reads the same values")

// Run searches until it is done or ctx ends.
func Run(ctx context.Context, p Program, options Options) (Result, error) {
	if options.MaxActions == 0 {
		options.MaxActions = DefaultMaxActions
	}
	s := &search{ctx: ctx, options: options}
	s.wake.L = &s.mu
	s.restart()
	s.work(p, true)
	s.helpers.Wait()
	result := Result{Cut: s.cut}
	for _, id := range slices.SortedFunc(maps.Keys(s.outcomes), strings.Compare) {
		result.Outcomes = append(result.Outcomes, *s.outcomes[id])
	}
	return result, s.err
}

// task is a part of the search: the executions under some commitments that begin with some choices.
type task struct {
	commitments model.Commitments
	path        path
}

// search is what the cores share.
type search struct {
	ctx     context.Context
	options Options
	helpers sync.WaitGroup
	hungry  atomic.Int32 // workers that wait for a task
	stopped atomic.Bool

	mu        sync.Mutex
	wake      sync.Cond
	tasks     actors.Queue[task]
	busy      int
	justified commitmentSet
	outcomes  map[string]*Outcome
	cut       string
	err       error
}

func (s *search) restart() {
	s.tasks, s.justified, s.outcomes, s.cut = actors.Queue[task]{}, newCommitmentSet(), map[string]*Outcome{}, ""
	s.tasks.Push(task{})
}

func (s *search) offer(t task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tasks.Push(t)
	s.wake.Signal()
}

// take waits for a task for as long as some worker may make one.
func (s *search) take() (t task, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.tasks.Len() == 0 && s.busy > 0 {
		s.hungry.Add(1)
		s.wake.Wait()
		s.hungry.Add(-1)
	}
	if s.tasks.Len() == 0 || s.stopped.Load() {
		return t, false
	}
	s.busy++
	return s.tasks.Pop(), true
}

func (s *search) finish(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.busy--; err != nil {
		s.err = err
		s.stopped.Store(true)
	}
	s.wake.Broadcast()
}

func (s *search) noteCut(bound string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cut = bound
}

func (s *search) work(p Program, first bool) {
	m := newMemory(p, s.options.MaxActions)
	failure := m.start()
	for t, found := s.take(); found; t, found = s.take() {
		if failure == nil {
			failure = s.exhaust(m, t, first)
		}
		s.finish(failure)
	}
}

// lookUpEvery is how many executions pass between two looks at the time and at the other cores.
const lookUpEvery = 256

// maxDivergences is how often a search starts again because an execution did not repeat the one before.
const maxDivergences = 100

func (s *search) exhaust(m *memory, t task, first bool) error {
	m.commitments, m.path = t.commitments, t.path
	for more := true; more && !s.stopped.Load(); more = m.path.advance() {
		if err := m.execute(); err != nil {
			return err
		}
		// Work that a VM does only the first time, such as resolving a name, may show in no other way.
		diverged := !m.program.Spoiled() && m.path.diverged()
		if diverged {
			if m.divergences++; m.divergences > maxDivergences || s.options.Twin != nil {
				return ErrUnrepeatable
			}
		} else if !m.program.Spoiled() {
			s.judge(m)
		}
		if changed, err := m.restore(); err != nil {
			return err
		} else if changed || diverged {
			s.restart()
			return nil
		}
		if m.executions++; m.executions%lookUpEvery == 0 || m.cut {
			s.lookUp(m, first)
		}
	}
	return nil
}

func (s *search) lookUp(m *memory, first bool) {
	if s.options.Progress != nil && m.executions%lookUpEvery == 0 {
		s.options.Progress.Add(lookUpEvery)
	}
	if s.ctx.Err() != nil {
		s.noteCut(context.Cause(s.ctx).Error())
		s.stopped.Store(true)
	}
	if s.hungry.Load() > 0 {
		if rest, found := m.path.split(); found {
			s.offer(task{m.commitments, rest})
		}
	} else if first && s.options.Twin != nil {
		s.recruit()
	}
}

func (s *search) recruit() {
	select {
	case <-s.options.Cores:
		s.helpers.Go(func() {
			twin, free := s.options.Twin()
			s.work(twin, false)
			free()
			s.options.Cores <- struct{}{}
		})
	default:
	}
}

// judge records what an execution has shown.
func (s *search) judge(m *memory) {
	m.markRaces()
	if m.cut {
		s.noteCut(fmt.Sprintf("a thread ran on for more than %d shared actions, or too long between two", m.maxActions))
		return
	}
	x := m.execution
	stuck, genuine := m.stuck()
	if !genuine || !x.Honour(m.commitments) {
		return
	}
	id, counts := m.program.Outcome(x, stuck)
	s.mu.Lock()
	defer s.mu.Unlock()
	if counts {
		s.record(m, id)
	}
	if !s.options.SequentialOnly {
		for further := range x.Justified(m.commitments) {
			if s.justified.add(further) {
				s.tasks.Push(task{commitments: further})
				s.wake.Signal()
			}
		}
	}
}

func (s *search) record(m *memory, id string) {
	outcome := s.outcomes[id]
	if outcome != nil && !outcome.Weak && !s.options.SequentialOnly {
		outcome.Executions++
		return
	}
	order, sequential := m.execution.Interleaving()
	if sequential = sequential && !m.staleForEver(); !sequential && s.options.SequentialOnly {
		return
	}
	if outcome == nil {
		outcome = &Outcome{ID: id, Weak: true}
		s.outcomes[id] = outcome
	}
	if outcome.Weak && (sequential || outcome.Executions == 0) && s.options.Explain != nil && s.options.Explain(id) {
		outcome.Witness = newWitness(m.execution, m.program, order, sequential)
	}
	outcome.Executions++
	outcome.Weak = outcome.Weak && !sequential
}
