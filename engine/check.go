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
)

// Search says how Check looks for bugs.
type Search struct {
	check.Rules
	// Time, unless it is zero, limits the search from the end of its first execution.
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

// Check runs a program many times, in a VM for each worker, until it finds a concurrency bug.
// It sets the options for the heap, the memory and the standard streams, and turns assertions on.
func Check(ctx context.Context, options Options, p Program, search Search) (*check.Report, error) {
	const usualCores, longestWarmUp = 4, time.Minute
	if err := p.check(); err != nil {
		return nil, err
	}
	// The program must see the same machine wherever a token is replayed.
	options.Cores, options.Assertions = cmp.Or(options.Cores, usualCores), append([]string{"-ea"}, options.Assertions...)
	began, budget, workers := time.Now(), cmp.Or(search.Budget, new(check.Budget)), max(search.Workers, 1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	budget.Started, budget.Found = func() {}, cancel
	if search.Replay != nil {
		workers = 1
	} else if search.Time > 0 {
		timer := time.AfterFunc(max(search.Time, longestWarmUp), cancel)
		defer timer.Stop()
		budget.Started = sync.OnceFunc(func() { timer.Reset(search.Time) })
	}
	findings, failures := make([]*check.Finding, workers), make([]error, workers)
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() {
			failures[i] = withChecker(options, p, &search, func(c *check.Checker) (err error) {
				if search.Replay != nil {
					budget.Executions.Add(1)
					findings[i], err = c.Replay(*search.Replay)
				} else {
					findings[i], err = c.Search(ctx, search.Seed<<24^uint64(search.Shard)<<10^uint64(i)^search.Seed>>40, budget)
				}
				return err
			})
			if failures[i] != nil {
				cancel()
			}
		})
	}
	group.Wait()
	report := &check.Report{
		Version: check.ReportVersion, Target: p.Target(), Findings: []*check.Finding{},
		Executions: budget.Executions.Load(), Cut: budget.Cut.Load(), Seconds: time.Since(began).Round(time.Millisecond).Seconds(),
	}
	if first := cmp.Or(findings...); first != nil {
		report.Findings = append(report.Findings, first)
	} else if err := cmp.Or(failures...); err != nil {
		return nil, err
	} else if report.Executions == 0 {
		return nil, errors.New("the program did not get through one execution in the time; check a smaller test")
	}
	return report, nil
}

func withChecker(options Options, p Program, search *Search, use func(*check.Checker) error) error {
	world := snapshot.NewWorld()
	checker := check.New(world, search.Rules)
	options.Stdin, options.Stdout, options.Stderr = nil, &checker.Output, &checker.Output
	return inWorld(world, options, p, func() error {
		var main func(*vm.Thread) error
		err := world.Do(func(t *vm.Thread) (err error) {
			if search.entry != nil {
				main, err = search.entry(t)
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
		if err := checker.Load(main); err != nil {
			return err
		}
		return use(checker)
	})
}
