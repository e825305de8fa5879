package engine

import (
	"context"
	"fmt"

	"actorjvm/engine/check"
	"actorjvm/engine/junit"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
)

// CheckTest is Check for a test of a JUnit class.
func CheckTest(ctx context.Context, options Options, class, test string, search Search) (*check.Report, error) {
	search.entry = func(t *vm.Thread) (func(*vm.Thread) error, error) {
		loaded, err := junit.Load(t, class)
		if err != nil {
			return nil, err
		}
		return loaded.Runner(test)
	}
	report, err := Check(ctx, options, Program{MainClass: class}, search)
	if err == nil {
		report.Target += "#" + test
	}
	return report, err
}

// JUnitTests names the test methods of a class on the class path.
func JUnitTests(options Options, class string) (tests []string, _ error) {
	world := snapshot.NewWorld()
	err := inWorld(world, options, Program{MainClass: class}, func() error {
		return world.Do(func(t *vm.Thread) error {
			loaded, err := junit.Load(t, class)
			if err == nil {
				tests = loaded.Tests()
			}
			return err
		})
	})
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", class, err)
	} else if len(tests) == 0 {
		return nil, fmt.Errorf("%s has no enabled JUnit test", class)
	}
	return tests, nil
}
