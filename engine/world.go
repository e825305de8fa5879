package engine

import (
	"errors"
	"fmt"
	"strings"

	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// inWorld boots a VM under the deterministic dispatcher, and closes it after use. Input could not be read again, so there is none.
func inWorld(world *snapshot.World, options Options, p Program, use func() error) error {
	const heapSize = snapshot.YoungSize + 256<<20
	options.MaxHeap, options.InitialHeap, options.YoungSize = heapSize, heapSize, snapshot.YoungSize
	options.Mode, options.Collector, options.Memory = Interpreted, heap.Serial, Memory{Kind: JMM, world: world}
	options.Stdin = strings.NewReader("")
	v, err := New(options)
	if err != nil {
		return err
	}
	world.Fault, world.Descriptors = v.fault, v.system.Descriptors()
	v.openLibrary(p)
	world.ThreadCounter = v.lang.ThreadCounter()
	boot, restored, err := v.prepareBoot(p)
	if world.Restored = restored; err != nil {
		return errors.Join(err, v.Close())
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
