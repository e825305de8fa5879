package check

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"actorjvm/actors"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/jmm/sample"
)

// Budget is shared by the checkers that search one program.
type Budget struct {
	// MostExecutions is zero for no limit.
	MostExecutions int64
	// Deadline, unless it is zero, cuts an execution that is in a long computation by then.
	Deadline time.Time
	// Started is called after each checker's first execution that counts, and Found at its first finding.
	Started, Found func()

	Executions, Cut atomic.Int64
	claimed         atomic.Int64
}

// Report has the counts of a sample that is over. One in which no execution has ended has shown nothing.
func (b *Budget) Report(found *Finding) *Report {
	r := &Report{Executions: b.Executions.Load(), Cut: b.Cut.Load()}
	if found != nil {
		r.Findings = []*Finding{found}
	} else if r.Cut == r.Executions {
		r.Incomplete = "each execution was cut for its length. Give the program less work, or look for a loop that never ends"
	}
	return r
}

// draw names an execution of a seed. It is twice a number, plus one if all reads are made fresh.
type draw uint64

func (d draw) number() uint64 { return uint64(d / 2) }
func (d draw) next() draw     { return d + 2 }
func (d draw) isFresh() bool  { return d%2 == 1 }

// search is one checker's series of executions.
type search struct {
	*Checker
	token Token // with the spoiled executions so far
}

func (s *search) executeOnce(execution draw) (outcome, error) {
	return s.execute(sample.Parameters{
		Seed: vm.Mix(vm.Mix(1, s.token.seed), execution.number()), Sequential: s.rules.Sequential || execution.isFresh(),
		EvenTurns: !s.token.shortTurns, Unmeasured: !s.token.measured,
	})
}

// run repeats an execution until it is not spoiled.
func (s *search) run(execution draw) (outcome, error) {
	const mostSpoiled = 100
	for range mostSpoiled {
		o, err := s.executeOnce(execution)
		if err != nil || o.ending == sample.Cancelled {
			return outcome{ending: sample.Cancelled}, err
		}
		if o.ending == sample.Overdue {
			return o, nil
		} else if o.spoiled {
			s.token.executions = append(s.token.executions, execution)
			continue
		}
		if o.finding != nil {
			token := s.token
			token.digest, token.executions = o.finding.digest, append(slices.Clip(token.executions), execution)
			o.finding.Replay = token.String()
		}
		return o, nil
	}
	return outcome{}, snapshot.ErrNeverSettles
}

// Search runs executions until one has a finding, the budget is spent or ctx ends.
func (c *Checker) Search(ctx context.Context, seed uint64, budget *Budget) (*Finding, error) {
	s := search{c, c.newToken()}
	s.token.seed, s.token.shortTurns, s.token.measured = seed, true, true
	if err := c.openForSampling(); err != nil {
		return nil, err
	}
	c.drawing.Cancel, c.drawing.Deadline = ctx.Done(), budget.Deadline
	for execution := draw(0); ctx.Err() == nil && (budget.MostExecutions == 0 || budget.claimed.Add(1) <= budget.MostExecutions); execution = execution.next() {
		o, err := s.run(execution)
		if err != nil || o.ending == sample.Cancelled {
			return nil, err
		}
		if budget.Executions.Add(1); execution == 0 {
			budget.Started()
		}
		if o.ending == sample.TooLong || o.ending == sample.Overdue {
			budget.Cut.Add(1)
		}
		if o.ending == sample.Overdue {
			break
		} else if o.finding != nil {
			budget.Found()
			return s.simplify(o.finding, execution), nil
		}
	}
	return nil, nil
}

// simplify looks a little further for the same finding with fewer stale reads, early wake-ups and preemptions.
func (s *search) simplify(best *Finding, execution draw) *Finding {
	// Preemptions alone are worth less time.
	const mostTries, longest, forPreemptions = 1000, 300 * time.Millisecond, 40 * time.Millisecond
	began := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), longest)
	defer cancel()
	s.drawing.Cancel = ctx.Done()
	for try := draw(1); try <= mostTries && best.cost > 0 && ctx.Err() == nil; try++ {
		if best.cost < oddityCost && time.Since(began) > forPreemptions {
			break
		}
		// The first try is the same execution with fresh reads. Every other one after it has them too.
		o, err := s.run(execution + try + try/2*2)
		if err != nil || o.ending == sample.Cancelled || o.ending == sample.Overdue {
			break // what another execution runs into takes nothing from the finding
		}
		if f := o.finding; f != nil && f.IsLike(best) && f.cost < best.cost {
			best = f
		}
	}
	return best
}

// outcome is how a drawn execution has gone.
type outcome struct {
	spoiled bool
	ending  sample.Ending
	finding *Finding
}

// execute runs the program once on the sampler, and restores the snapshot.
func (c *Checker) execute(p sample.Parameters) (o outcome, err error) {
	p.Length = c.length
	c.drawing.Next = p
	c.machine.MainMemory().Send(actors.Execute{})
	if err := c.world.Settle(); err != nil {
		return o, err
	}
	if o = (outcome{spoiled: c.world.Spoiled(), ending: c.drawing.Ending}); o.ending == sample.Running {
		return o, fmt.Errorf("the program waits for something outside it, which cannot be checked\n%s", stackText(c.running().stack()))
	}
	if !o.spoiled {
		c.course.Result = c.drawing.Result
		for number := range c.world.Cast() {
			if request := c.drawing.Pending(number); request != nil {
				c.course.leave(request, c.drawing.IsBlockedForGood(number))
			}
		}
		o.finding = c.judge()
	} else {
		c.length = c.drawing.Measured()
	}
	c.drawing.Abandon()
	if err := c.world.Settle(); err != nil {
		return o, err
	}
	_, err = c.restore()
	return o, err
}

func (c *Checker) openForSampling() error {
	c.drawing = sample.New()
	c.machine.MainMemory().Model, c.course.Execution = c.drawing, c.drawing.Execution
	return c.open(c.drawing.Now, snapshot.EachAccess)
}
