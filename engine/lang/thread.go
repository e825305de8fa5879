package lang

import (
	"time"

	"actorjvm/engine/inspect"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func threadNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		// A thread is an actor: it has no priority and no name in the operating system, and no Windows event.
		vm.Nothing("setPriority0"), vm.Nothing("setNativeName"), vm.Nothing("clearInterruptEvent"),
		vm.Func0("currentThread", currentThread),
		vm.Proc0("yield", yield),
		vm.Proc1("sleep", sleepMillis), vm.Proc1("sleep0", sleepNanos), vm.Proc1("sleepNanos0", sleepNanos),
		vm.Proc1("start0", Start),
		vm.Proc1("interrupt0", interrupt),
		vm.Func1("holdsLock", holdsLock),
		vm.Func0("getThreads", inspect.PlatformThreads),
		vm.Func1("dumpThreads", dumpThreads),
		vm.Func1("getStackTrace0", stackTraceOf),
		vm.Proc2("stop0", stop),
		vm.Proc1("suspend0", suspendOrResume),
		vm.Proc1("resume0", suspendOrResume),
	}
}

func currentThread(t *vm.Thread) (heap.Ref, error) { return t.Self, nil }

func yield(t *vm.Thread) error {
	t.Yield()
	return nil
}

// takeInterrupt reads and clears the interrupt flag.
func takeInterrupt(t *vm.Thread) bool {
	interrupted := t.Interrupted()
	if interrupted {
		vm.SetVolatile(t, t.Self, t.VM.Known.ThreadInterrupted, false)
	}
	return interrupted
}

func sleepMillis(t *vm.Thread, millis int64) error {
	duration, err := timeoutOf(millis)
	if err != nil {
		return err
	}
	return sleepNanos(t, int64(duration))
}

func sleepNanos(t *vm.Thread, nanos int64) error {
	if nanos == 0 {
		t.Yield()
	} else {
		t.Sleep(time.Duration(nanos))
	}
	if takeInterrupt(t) {
		return vm.Throw("InterruptedException", "sleep interrupted")
	}
	return nil
}

// Start is Thread.start0.
func Start(t *vm.Thread, thread heap.Ref) error {
	fields := t.ThreadFields(thread)
	stackSize := int(max(vm.Field[int64](t, fields, "stackSize"), 0))
	if t.IsVirtualThread(thread) {
		stackSize = vm.VirtualStack
	}
	return t.SpawnFor(thread, vm.Field[bool](t, fields, "daemon"), stackSize, func(t *vm.Thread) error {
		_, err := t.CallVirtual("run", "()V", vm.Bits(t.Self))
		return err
	})
}

func interrupt(t *vm.Thread, thread heap.Ref) error {
	if target := t.ThreadOf(thread); target != nil {
		target.Interrupt()
	}
	return nil
}

func holdsLock(t *vm.Thread, object heap.Ref) (bool, error) {
	if object == heap.Null {
		return false, vm.NullPointer()
	}
	return t.Holds(object), nil
}

func stop(t *vm.Thread, thread, exception heap.Ref) error {
	switch t.ThreadOf(thread) {
	case nil:
		return nil
	case t:
		return t.ThrowObject(exception)
	}
	return vm.Throw("UnsupportedOperationException", "ajvm cannot stop another thread")
}

func suspendOrResume(t *vm.Thread, thread heap.Ref) error {
	if t.ThreadOf(thread) == nil {
		return nil
	}
	return vm.Throw("UnsupportedOperationException", "ajvm cannot suspend or resume a thread")
}
