package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"actorjvm/engine/check"
	"actorjvm/engine/junit"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
)

// JUnitTests lists the tests of a class on the class path, or with a name only that one.
func JUnitTests(options Options, class, name string) (tests []junit.Test, _ error) {
	world := snapshot.NewWorld()
	err := inWorld(world, options, Program{MainClass: class}, func() error {
		return world.Do(func(t *vm.Thread) (err error) {
			tests, err = findTests(t, class, name)
			return err
		})
	})
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", class, err)
	}
	return tests, nil
}

func findTests(t *vm.Thread, class, name string) ([]junit.Test, error) {
	tests, err := junit.Find(t, class)
	if err != nil || name == "" {
		return tests, err
	}
	if tests = slices.DeleteFunc(tests, func(test junit.Test) bool { return test.Name != name }); len(tests) == 0 {
		return nil, fmt.Errorf("it has no test %s", name)
	}
	return tests, nil
}

// CheckTest is Check for a test that JUnitTests has listed. Its driver, if it has one, must be on the class path.
func CheckTest(ctx context.Context, options Options, class, name string, search Search) (*check.Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	skips := skipTally{giveUp: cancel}
	search.ExitFails = true
	search.entry = func(t *vm.Thread) (func(*vm.Thread) error, error) {
		tests, err := findTests(t, class, name)
		if err != nil {
			return nil, err
		}
		run, err := tests[0].Prepare(t)
		return func(t *vm.Thread) error {
			skipped, err := run(t)
			skips.note(skipped)
			return err
		}, err
	}
	report, err := Check(ctx, options, Program{MainClass: class}, search)
	if err != nil {
		return nil, err
	}
	if report.Target += "#" + name; !skips.ran && len(report.Findings) == 0 {
		report.Skipped = skips.reason
	}
	return report, nil
}

// skipTally finds out whether a test is always skipped. An assumption may hold under some schedules only.
type skipTally struct {
	sync.Mutex
	giveUp func()
	ran    bool
	count  int
	reason string
}

func (s *skipTally) note(reason string) {
	const enough = 200
	s.Lock()
	defer s.Unlock()
	if reason == "" {
		s.ran = true
	} else if s.reason, s.count = reason, s.count+1; s.count >= enough && !s.ran {
		s.giveUp()
	}
}
