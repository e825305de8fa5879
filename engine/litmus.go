package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"actorjvm/engine/jcstress"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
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

// inWorld boots a VM under the deterministic dispatcher, and closes it after use.
func inWorld(world *snapshot.World, options Options, p Program, use func() error) error {
	const heapSize = snapshot.YoungSize + 256<<20
	options.MaxHeap, options.InitialHeap, options.YoungSize = heapSize, heapSize, snapshot.YoungSize
	options.Mode, options.Collector, options.Memory = Interpreted, heap.Serial, Memory{Kind: JMM, world: world}
	v, err := New(options)
	if err != nil {
		return err
	}
	world.Fault, world.Descriptors = v.fault, v.system.Descriptors()
	v.openLibrary(p)
	world.ThreadCounter = v.lang.ThreadCounter()
	boot, err := v.restore(p)
	if world.Restored = err == nil; !world.Restored && options.Snapshots.Required {
		return errors.Join(errors.New("cannot start from a snapshot"), err, v.Close())
	} else if !world.Restored {
		boot = v.lang.Boot
	}
	if err = world.Boot(v.machine, boot); err == nil {
		err = world.Do(reflectThroughBytecode)
	}
	if err != nil {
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

// startingAs has a VM start as another did, with or without a snapshot, since that decides where objects lie.
func (o Options) startingAs(restored bool) Options {
	o.Snapshots.Required, o.Snapshots.Off = restored, !restored
	return o
}

// reflectThroughBytecode keeps JDK 17 from calling methods through the VM, which would be outside the model. Later ones use handles.
func reflectThroughBytecode(t *vm.Thread) error {
	factory := t.VM.Area.Boot.Loaded("jdk/internal/reflect/ReflectionFactory")
	if f := factory.FieldNamed("noInflation"); f != nil {
		vm.Set(t, factory.Mirror, f.Offset, true)
	}
	return nil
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
