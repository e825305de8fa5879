package engine

import (
	"context"
	"errors"
	"fmt"

	"actorjvm/engine/jcstress"
	"actorjvm/engine/snapshot"
	"actorjvm/heap"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
)

// Litmus finds every outcome of a jcstress test, in a VM of its own. It sets the options for the heap and the memory.
func Litmus(ctx context.Context, options Options, test *jcstress.Test, search explore.Options) (report *litmus.Report, err error) {
	// Spare threads slow every execution down, and few tests need any.
	for _, spares := range [...]int{0, 6} {
		world := snapshot.NewWorld()
		world.Spares = spares
		err = inWorld(world, options, Program{}, func() (err error) {
			report, err = test.Run(ctx, world, search)
			return err
		})
		if !errors.Is(err, snapshot.ErrNeedsSpares) {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", test.Name, err)
	}
	return report, nil
}

// inWorld boots a VM under the deterministic dispatcher, and closes it after use.
func inWorld(world *snapshot.World, options Options, p Program, use func() error) error {
	// Only reserved: a search touches a few megabytes.
	const young = 1 << 30
	options.MaxHeap, options.InitialHeap, options.YoungSize = 2*young, 2*young, young
	options.Mode, options.Collector, options.Memory = Interpreted, heap.Serial, Memory{Kind: JMM, world: world}
	// Reflection must call through bytecode, since what the VM calls is outside the model.
	options.Properties = append([]string{"sun.reflect.noInflation=true"}, options.Properties...)
	v, err := New(options)
	if err != nil {
		return err
	}
	world.Fault = v.fault
	v.openLibrary(p)
	if err = world.Boot(v.machine, v.lang.Boot); err != nil {
		err = v.bootError(err)
	} else {
		err = use()
	}
	stopped := make(chan struct{})
	v.machine.Halt(stopped)
	world.Dispatcher.Settle()
	select {
	case <-stopped:
	default:
		v.unstoppable = true
	}
	err = errors.Join(err, v.Close())
	world.Dispatcher.Settle()
	return err
}

// fault reports a crash or an exit without waiting for one.
func (v *VM) fault() error {
	select {
	case crash := <-v.crashed:
		return crash
	case end := <-v.ended:
		return fmt.Errorf("the test ends the VM with status %d", end.status)
	default:
		return nil
	}
}
