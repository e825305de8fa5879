package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"actorjvm/engine/check"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/jmm/explore"
)

// Search says how Check looks for bugs.
type Search struct {
	check.Rules
	// Exhaustive runs every execution instead of a sample. Seed and Shard then mean nothing.
	Exhaustive bool
	// Time, unless it is zero, limits the search: but a sample has at least one execution.
	Time time.Duration
	// Budget limits the executions, and counts them while Check runs.
	Budget *check.Budget
	Seed   uint64
	// Shard is one of several searches with one seed, which take different executions.
	Shard   int
	Workers int
	// Replay, if set, is the only execution to run.
	Replay *check.Token

	// entry, if set, loads what each execution runs in place of the main method.
	entry func(*vm.Thread) (func(*vm.Thread) error, error)
}

// checking is a call of Check.
type checking struct {
	Search
	options Options
	program Program
}

// Check runs a program many times, in a VM for each worker, until it finds a concurrency bug.
// It sets the options for the heap, the memory and the standard streams, and turns assertions on.
func Check(ctx context.Context, options Options, p Program, search Search) (*check.Report, error) {
	const usualCores = 4
	if err := p.check(); err != nil {
		return nil, err
	}
	// The program must see the same machine wherever a token is replayed.
	options.Cores, options.Assertions = cmp.Or(options.Cores, usualCores), append([]string{"-ea"}, options.Assertions...)
	search.Budget, search.Workers = cmp.Or(search.Budget, new(check.Budget)), max(search.Workers, 1)
	run := checking.sample
	if search.Replay != nil {
		run = checking.replay
	} else if search.Exhaustive {
		run = checking.exhaust
	}
	began := time.Now()
	report, err := run(checking{search, options, p}, ctx)
	if err != nil {
		return nil, err
	}
	report.Version, report.Target, report.Seconds = check.ReportVersion, p.Target(), time.Since(began).Round(time.Millisecond).Seconds()
	report.Findings = append([]*check.Finding{}, report.Findings...) // which JSON shows even if it is empty
	return report, nil
}

func (c checking) replay(context.Context) (*check.Report, error) {
	report := &check.Report{Executions: 1}
	c.options = c.options.startingAs(c.Replay.Restored())
	return report, c.withChecker(func(checker *check.Checker) error {
		finding, err := checker.Replay(*c.Replay)
		report.Findings = append(report.Findings, finding)
		return err
	})
}

func (c checking) sample(ctx context.Context) (*check.Report, error) {
	const longestWarmUp = time.Minute
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.Budget.Started, c.Budget.Found = func() {}, cancel; c.Time > 0 {
		timer := time.AfterFunc(max(c.Time, longestWarmUp), cancel)
		defer timer.Stop()
		c.Budget.Deadline = time.Now().Add(c.Time)
		c.Budget.Started = sync.OnceFunc(func() { timer.Reset(time.Until(c.Budget.Deadline)) })
	}
	findings, failures := make([]*check.Finding, c.Workers), make([]error, c.Workers)
	var group sync.WaitGroup
	for i := range c.Workers {
		group.Go(func() {
			failures[i] = c.withChecker(func(checker *check.Checker) (err error) {
				findings[i], err = checker.Search(ctx, c.Seed<<24^uint64(c.Shard)<<10^uint64(i)^c.Seed>>40, c.Budget)
				return err
			})
			if failures[i] != nil {
				cancel()
			}
		})
	}
	group.Wait()
	report := c.Budget.Report(cmp.Or(findings...))
	if err := cmp.Or(failures...); err != nil && len(report.Findings) == 0 {
		return nil, err
	} else if report.Executions == 0 {
		return nil, errors.New("the program did not get through one execution in the time; check a smaller test")
	}
	return report, nil
}

// exhaust looks a little further if its finding needs weak memory, for the same one without.
func (c checking) exhaust(ctx context.Context) (*check.Report, error) {
	if c.Time > 0 {
		var cancel func()
		ctx, cancel = explore.Within(ctx, c.Time)
		defer cancel()
	}
	report, err := c.exhaustOnce(ctx)
	if err != nil || len(report.Findings) == 0 || !report.Findings[0].Weak {
		return report, err
	}
	const leastFurther = 1000
	c.Sequential, c.Budget = true, &check.Budget{MostExecutions: max(leastFurther, report.Executions)}
	// What that search runs into takes nothing from the finding.
	if plainer, err := c.exhaustOnce(ctx); err == nil && len(plainer.Findings) > 0 && plainer.Findings[0].IsLike(report.Findings[0]) {
		report.Findings = plainer.Findings
	}
	return report, nil
}

func (c checking) exhaustOnce(ctx context.Context) (report *check.Report, _ error) {
	options := explore.Options{Cores: explore.IdleCores(c.Workers - 1), Progress: &c.Budget.Executions, MaxExecutions: c.Budget.MostExecutions}
	err := c.withChecker(func(first *check.Checker) (err error) {
		c.options = c.options.startingAs(first.Restored())
		report, err = first.Exhaust(ctx, func(use func(*check.Checker)) error {
			return c.withChecker(func(twin *check.Checker) error { use(twin); return nil })
		}, options)
		return err
	})
	return report, err
}

func (c checking) withChecker(use func(*check.Checker) error) error {
	world, p := snapshot.NewWorld(), c.program
	checker := check.New(world, c.Rules)
	c.options.Stdout, c.options.Stderr = &checker.Output, &checker.Output
	return inWorld(world, c.options, p, func() error {
		var main func(*vm.Thread) error
		err := world.Do(func(t *vm.Thread) (err error) {
			if c.entry != nil {
				main, err = c.entry(t)
				return err
			}
			class, err := loadMain(t, p)
			main = func(t *vm.Thread) error { return runMain(t, class, p.Args) }
			return err
		})
		if err != nil {
			// The launcher prints what is wrong, and exits.
			said := strings.TrimPrefix(strings.TrimSpace(checker.Output.String()), "Error: ")
			return fmt.Errorf("cannot load %s: %s", p.Target(), cmp.Or(said, err.Error()))
		}
		checker.Load(main)
		return use(checker)
	})
}
