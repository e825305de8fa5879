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
	"sync/atomic"
	"time"

	"actorjvm/actors"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// Program is some thread actors that can be run again and again. Between executions
// each has sent End to main memory. Equal replies must make a thread do the same.
type Program interface {
	MainMemory() *jmm.MainMemory
	// Start has the threads send their first End. It counts those that begin each execution, and that may start the others.
	Start(Stage) (threads int, err error)
	// Settle runs the actors until all are idle.
	Settle() error
	// Spoiled reports whether the current execution does not count, and should just be brought to an end.
	Spoiled() bool
	// Doubt is why the current execution does not stand for all that it should, if there is a reason.
	Doubt() string
	// Outcome names the result of a legal execution, or declines it.
	Outcome(x *model.Execution, stuck []Stuck) (id string, counts bool)
	// Restore undoes an execution. If the program is no longer what it was, the search starts again.
	Restore() (changed bool, err error)
	// Version is a hash that is equal for two programs that have been changed alike.
	Version() uint64
	Describer
}

// Stage is what a program can see of the execution under way.
type Stage struct {
	Execution *model.Execution
	// Now is the running thread's time.
	Now func() time.Duration
}

// Stuck is a thread that never gets past a request. Unless it spins, it is blocked.
type Stuck struct {
	Request *actors.Access
	Spins   bool
	// Stale says that it spins only because it never sees a newer value.
	Stale bool
}

// Options steer a search.
type Options struct {
	// MaxActions bounds one thread's actions in one execution. Zero means DefaultMaxActions.
	MaxActions int
	// MaxExecutions, unless it is zero, bounds the executions that count.
	MaxExecutions int64
	// Time, unless it is zero, bounds the search.
	Time time.Duration
	// SequentialOnly leaves out the executions that are not sequentially consistent.
	SequentialOnly bool
	// Patience, unless it is zero, is the shortest time-out that expires only when no thread can go on.
	Patience time.Duration
	// Explain picks the outcomes that get a Witness.
	Explain func(id string) bool
	// Until picks the outcomes that end the search.
	Until func(id string) bool
	// Progress, if set, counts the executions as they end.
	Progress *atomic.Int64
	// Cores holds a token for each idle core. A long search takes what it can, and runs a Twin on each.
	Cores chan struct{}
	// Twin makes a program that behaves just as the first did when it was new, and frees it after use.
	Twin func(use func(Program)) error
	// Alone is how long a search runs unchanged before a Twin is worth its cost.
	Alone time.Duration
}

// IdleCores makes Options.Cores.
func IdleCores(count int) chan struct{} {
	cores := make(chan struct{}, count)
	for range count {
		cores <- struct{}{}
	}
	return cores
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
	// Unfinished counts the executions that reached a bound.
	Unfinished int64
	// Finder is the program whose outcome has ended the search, if one has. Trail then has
	// the executions that changed the program, and at last the one that had the outcome.
	Finder Program
	Trail  []Script
}

// ErrUnrepeatable says that a program did not do the same when it got the same replies.
var ErrUnrepeatable = errors.New("the program does not behave alike each time that it reads the same values")

// Within makes a context that cuts a search short after some time, and says so.
func Within(ctx context.Context, limit time.Duration) (_ context.Context, cancel func()) {
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("it reached --time=%s", limit))
}

// Run searches until it is done or ctx ends.
func Run(ctx context.Context, p Program, options Options) (Result, error) {
	if options.Time > 0 {
		var cancel func()
		ctx, cancel = Within(ctx, options.Time)
		defer cancel()
	}
	s := &search{ctx: ctx, options: options}
	s.wake.L = &s.mu
	s.restart()
	if s.work(p) {
		s.help()
	}
	s.helpers.Wait()
	for _, id := range slices.Sorted(maps.Keys(s.outcomes)) {
		s.result.Outcomes = append(s.result.Outcomes, *s.outcomes[id])
	}
	return s.result, s.err
}

// Replay runs a Result's Trail on a new program, and has it name the outcome of the last execution if that is legal.
func Replay(p Program, trail []Script, options Options) error {
	m := newMemory(p, &options, func() bool { return false })
	if err := m.start(); err != nil {
		return err
	}
	for i, script := range trail {
		if err := m.follow(script); err != nil {
			return err
		}
		if i == len(trail)-1 && !p.Spoiled() {
			m.outcome()
		}
		if _, err := m.restore(); err != nil {
			return err
		}
	}
	return nil
}
