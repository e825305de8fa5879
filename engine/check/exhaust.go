package check

import (
	"context"
	"slices"
	"time"

	"actorjvm/engine/snapshot"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/model"
	"actorjvm/jmm/sample"
)

// explored is a checker as an explore.Program.
type explored struct {
	*snapshot.World
	*Checker
	locks   snapshot.Locking
	finding *Finding
}

// The outcomes of an explored execution.
const (
	passed = "passed"
	failed = "failed"
)

func (c *Checker) explored() *explored {
	return &explored{World: c.world, Checker: c, locks: snapshot.WholeCalls}
}

func (c *Checker) exploring(options explore.Options) explore.Options {
	const mostActions = 2000
	options.MaxActions, options.Patience, options.SequentialOnly = mostActions, sample.MostDelay, c.rules.Sequential
	options.Until = func(id string) bool { return id == failed }
	return options
}

// Exhaust runs every execution, until one has a finding or ctx ends. twin makes another checker like this one, for as long as it is used.
func (c *Checker) Exhaust(ctx context.Context, twin func(use func(*Checker)) error, options explore.Options) (*Report, error) {
	options.Alone, options.Twin = snapshot.WorthATwin, func(use func(explore.Program)) error {
		return twin(func(other *Checker) { use(other.explored()) })
	}
	result, err := explore.Run(ctx, c.explored(), c.exploring(options))
	if err != nil {
		return nil, err
	}
	report := &Report{Executions: result.Unfinished, Cut: result.Unfinished, Exhaustive: result.Cut == "", Incomplete: result.Cut}
	for _, o := range result.Outcomes {
		report.Executions += o.Executions
	}
	if finder, found := result.Finder.(*explored); found {
		f, token := finder.finding, c.newToken()
		token.digest, token.trail, token.wholeCalls = f.digest, result.Trail, true
		f.Replay = token.String()
		report.Findings, report.Incomplete = []*Finding{f}, ""
	}
	return report, nil
}

// Start implements explore.Program.
func (e *explored) Start(stage explore.Stage) (threads int, err error) {
	e.course.Execution = stage.Execution
	return 1, e.open(func() time.Duration {
		if t := e.running(); !t.IsOutside() && !t.isInTrustedCode() {
			e.RaiseDoubt("it reads the clock" + at(involve("", "", t.stack()).Place) + ", and only one time was tried")
		}
		return stage.Now()
	}, e.locks)
}

// Restore implements explore.Program.
func (e *explored) Restore() (changed bool, err error) { return e.restore() }

// Outcome implements explore.Program.
func (e *explored) Outcome(x *model.Execution, stuck []explore.Stuck) (id string, counts bool) {
	c := e.Checker
	if c.found == nil && !slices.ContainsFunc(stuck, func(s explore.Stuck) bool { return !c.threads[s.Request.Thread].Daemon }) {
		return passed, true
	}
	c.course.Ending = sample.Stuck
	for _, s := range stuck {
		if c.course.leave(s.Request, !s.Spins); s.Spins {
			c.course.Ending = sample.Hung
		}
	}
	sequential := c.retell(x)
	e.finding, c.course.Execution = c.judge(), x
	if e.finding == nil {
		return passed, true
	}
	e.finding.Weak = !sequential || slices.ContainsFunc(stuck, func(s explore.Stuck) bool { return s.Stale })
	return failed, true
}

// retell puts an execution in the order that a story needs, in which the explorer has not run it.
func (c *Checker) retell(x *model.Execution) (sequential bool) {
	order, sequential := x.Telling()
	x, notes := x.Retold(order), slices.Clone(c.notes)
	for i, id := range order {
		c.notes[i] = notes[id]
		if _, stale := x.Missed(&x.Events[i]); stale && x.Events[i].Offset >= 0 {
			c.course.Stale = append(c.course.Stale, model.ID(i))
		}
	}
	if c.course.Execution = x; c.found != nil {
		for i, id := range c.found.racing {
			c.found.racing[i] = model.ID(slices.Index(order, id))
		}
	}
	return sequential
}
