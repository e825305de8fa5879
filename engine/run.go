package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"actorjvm/engine/lang"
	"actorjvm/engine/vm"
)

// CrashError is a Go panic in the VM, which is a bug in it.
type CrashError struct {
	Reason any
	Stack  []byte
}

func (e *CrashError) Error() string { return fmt.Sprintf("the VM crashed: %v", e.Reason) }

type outcome struct {
	status int
	err    error
}

// failed is the exit status of a program that did not start, or whose main method threw.
const failed = 1

// Run boots the library, runs the program's main method, waits for the threads that are no daemons
// and runs the shutdown hooks. It returns java's exit status, with the world stopped and the logs written.
// Nothing is written to Options.Stdout or Stderr afterwards.
//
// The error says why the VM could not boot, or is a *CrashError. If ctx ends first, the program is
// stopped where it is, no hook runs, and the error is the context's cause.
func (v *VM) Run(ctx context.Context, p Program) (status int, err error) {
	if err := p.check(); err != nil {
		return failed, err
	}
	if v.started.Swap(true) {
		return failed, errors.New("the VM has already run a program, or is closed")
	}
	v.running.Lock()
	defer v.running.Unlock()
	defer v.outputs.shut()
	v.openLibrary(p)
	if err := v.startMain(p); err != nil {
		return failed, err
	}
	result := v.await(ctx)
	_ = v.closeLog() // Close reports it again
	return result.status, cmp.Or(result.err, v.flushTrace())
}

func (v *VM) openLibrary(p Program) {
	v.openLibraryWith(append(v.ownProperties(p), v.usersProperties(p)...))
}

func (v *VM) openLibraryWith(properties []string) {
	o := &v.options
	v.lang = lang.New(lang.Config{
		JavaHome: v.jdk.Home, Properties: properties, Assertions: v.assertions, Arguments: o.Arguments,
		Cores: o.Cores, HandleSignals: o.HandleSignals, Quit: v.dumpThreads,
		Halt: func(status int) { offer(v.ended, outcome{status: status}) },
	})
	v.resources = append(v.resources, v.lang)
}

func (v *VM) startMain(p Program) error {
	boot, _, err := v.prepareBoot(p)
	if err != nil {
		return err
	}
	status := 0
	v.machine.OnLastThread(func(t *vm.Thread) {
		// Like java, end with main's status even if there is no room to run the hooks.
		_ = v.lang.Shutdown(t)
		v.end(t, outcome{status: status})
	})
	return v.machine.Spawn(false, func(t *vm.Thread) error {
		if err := boot(t); errors.Is(err, lang.ErrBootLayer) {
			v.end(t, outcome{status: failed})
		} else if err != nil {
			v.end(t, outcome{failed, v.bootError(t.Describe(err))})
		}
		err := v.launch(t, p)
		if err != nil {
			status = failed
		}
		return err
	})
}

func (v *VM) bootError(cause error) error {
	return fmt.Errorf("cannot start the class library of %s: %w", v.jdk.Home, cause)
}

// end never returns.
func (v *VM) end(t *vm.Thread, result outcome) {
	offer(v.ended, result)
	t.BlockForever()
}

func (v *VM) crash(reason any, stack []byte) {
	if failure, is := reason.(vm.BootFailure); is {
		offer(v.crashed, v.bootError(failure.Cause))
	} else {
		offer[error](v.crashed, &CrashError{reason, stack})
	}
}

// offer fills a channel that has room for one, unless it is full.
func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

// await halts the VM when the program is over.
func (v *VM) await(ctx context.Context) (result outcome) {
	var crash error
	select {
	case result = <-v.ended:
	case <-ctx.Done():
		result = outcome{failed, context.Cause(ctx)}
	case crash = <-v.crashed:
	}
	// After a crash this still stops the other threads, but the one that panicked never answers.
	stopped := make(chan struct{})
	v.machine.Halt(stopped)
	if crash == nil {
		select {
		case <-stopped:
			return result
		case crash = <-v.crashed:
		}
	}
	v.unstoppable = true
	return outcome{failed, crash}
}
