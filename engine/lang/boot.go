package lang

import (
	"errors"
	"os"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// ErrBootLayer means that the module system did not start. The library has printed why.
var ErrBootLayer = errors.New("the boot layer could not be made")

// Boot starts the class library on a new thread, which becomes "main".
func (l *Library) Boot(t *vm.Thread) error {
	for _, step := range []func(*vm.Thread) error{
		(*vm.Thread).Bootstrap,
		initializing("java/lang/String", "java/lang/System", "java/lang/Class", "java/lang/ThreadGroup", "java/lang/Thread"),
		l.becomeMain,
		(*vm.Thread).PrepareErrors,
		describeMachine,
		// Finalizer and its superclass start the first two other threads, or later releases' first phase does.
		initializing("java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer"),
		systemPhase("initPhase1"),
		l.catchQuit,
		initializing("java/lang/invoke/MethodHandleNatives"), // reflection waits for it in later releases
		startModules,
		systemPhase("initPhase3"),
	} {
		if err := step(t); err != nil {
			return err
		}
	}
	return nil
}

func initializing(classes ...string) func(*vm.Thread) error {
	return func(t *vm.Thread) error {
		for _, name := range classes {
			if _, err := t.BootClass(name); err != nil {
				return err
			}
		}
		return nil
	}
}

func systemPhase(name string) func(*vm.Thread) error {
	return func(t *vm.Thread) error {
		_, err := t.CallStatic("java/lang/System", name, "()V")
		return err
	}
}

func (l *Library) becomeMain(t *vm.Thread) error {
	const group = "java/lang/ThreadGroup"
	h := t.VM.Heap
	system, err := t.Construct(group, "()V")
	if err != nil {
		return err
	}
	l.systemGroup = h.NewRoot(system)
	name, err := t.NewString("main")
	if err != nil {
		return err
	}
	main, err := t.Construct(group, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", vm.Bits(h.Deref(l.systemGroup)), vm.Bits(name))
	if err != nil {
		return err
	}
	l.mainGroup = h.NewRoot(main)
	return t.Attach(main, "main") // the first phase adds it to its group
}

// attach makes a thread that the VM has spawned a member of a group.
func attach(t *vm.Thread, group heap.Root, name string) error {
	err := t.Attach(t.VM.Heap.Deref(group), name)
	if err == nil && t.VM.Release().GroupsListThreads {
		_, err = t.CallVirtual("add", "(Ljava/lang/Thread;)V", vm.Bits(t.VM.Heap.Deref(group)), vm.Bits(t.Self))
	}
	return err
}

// SpawnService starts a daemon thread in the system group.
func (l *Library) SpawnService(machine *vm.VM, name string, task func(*vm.Thread) error) error {
	return machine.Spawn(true, func(t *vm.Thread) error {
		if err := attach(t, l.systemGroup, name); err != nil {
			return err
		}
		return task(t)
	})
}

// describeMachine overwrites the zeros that UnsafeConstants starts with, before Unsafe copies them.
func describeMachine(t *vm.Thread) error {
	c, err := t.BootClass("jdk/internal/misc/UnsafeConstants")
	if err != nil {
		return err
	}
	vm.Set(t, c.Mirror, c.FieldNamed("ADDRESS_SIZE0").Offset, int32(8))
	vm.Set(t, c.Mirror, c.FieldNamed("PAGE_SIZE").Offset, int32(os.Getpagesize()))
	vm.Set(t, c.Mirror, c.FieldNamed("BIG_ENDIAN").Offset, bigEndian())
	vm.Set(t, c.Mirror, c.FieldNamed("UNALIGNED_ACCESS").Offset, true)
	return nil
}

func startModules(t *vm.Thread) error {
	status, err := t.CallStatic("java/lang/System", "initPhase2", "(ZZ)I", vm.Bits(false), vm.Bits(false))
	if err == nil && vm.As[int32](status) != 0 {
		return ErrBootLayer
	}
	return err
}

// Shutdown runs the shutdown hooks, on the last thread to end that was no daemon.
func (l *Library) Shutdown(t *vm.Thread) error {
	err := attach(t, l.mainGroup, "DestroyJavaVM")
	if err == nil {
		_, err = t.CallStatic("java/lang/Shutdown", "shutdown", "()V")
	}
	l.flushForeign(t)
	return err
}
