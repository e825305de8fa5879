package engine

import (
	"cmp"
	"context"
	"fmt"

	"actorjvm/engine/jcstress"
	"actorjvm/engine/snapshot"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
)

// Litmus finds every outcome of a jcstress test, in a VM of its own. It sets the options for the heap and the memory.
func Litmus(ctx context.Context, options Options, test *jcstress.Test, search explore.Options) (report *litmus.Report, err error) {
	// The test must see the same machine wherever it runs. With one core, the library does not count out spins before it parks.
	options.Cores = cmp.Or(options.Cores, 1)
	world := snapshot.NewWorld()
	err = inWorld(world, options, Program{}, func() (err error) {
		report, err = test.Run(ctx, world, func(use func(*snapshot.World)) error {
			twin := snapshot.NewWorld()
			return inWorld(twin, options.startingAs(world.Restored), Program{}, func() error { use(twin); return nil })
		}, search)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", test.Name, err)
	}
	return report, nil
}
