package lang

import (
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func threadNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		// A thread is an actor: it has no priority and no name in the operating system, and no Windows event.
		vm.Nothing("setPriority0"), vm.Nothing("setNativeName"), vm.Nothing("clearInterruptEvent"),
		vm.Func0("currentThread", func(t *vm.Thread) (heap.Ref, error) { return t.Self, nil }),
		vm.Proc0("yield", yield),
		vm.Proc1("sleep", sleep),
		vm.Proc1("start0", start),
		vm.Proc1("interrupt0", interrupt),
		vm.Func1("holdsLock", holdsLock),
		vm.Func0("getThreads", liveThreads),
		vm.Func1("dumpThreads", dumpThreads),
		vm.Proc2("stop0", stop),
		vm.Proc1("suspend0", suspendOrResume),
		vm.Proc1("resume0", suspendOrResume),
	}
}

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

func sleep(t *vm.Thread, millis int64) error {
	duration, err := timeoutOf(millis)
	switch {
	case err != nil:
		return err
	case duration == 0:
		t.Yield()
	default:
		t.Sleep(duration)
	}
	if takeInterrupt(t) {
		return vm.Throw("InterruptedException", "sleep interrupted")
	}
	return nil
}

func start(t *vm.Thread, thread heap.Ref) error {
	daemon, stackSize := vm.Field[bool](t, thread, "daemon"), vm.Field[int64](t, thread, "stackSize")
	return t.VM.Spawn(thread, daemon, int(max(stackSize, 0)), func(t *vm.Thread) error {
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

func liveThreads(t *vm.Thread) (heap.Ref, error) {
	var live []vm.Handle
	t.StopTheWorld("ThreadDump", func() {
		for _, other := range t.VM.Threads() {
			if other.Self != heap.Null {
				live = append(live, t.Keep(other.Self))
			}
		}
	})
	return build.Array("java/lang/Thread", live, build.Kept)(t)
}

// dumpThreads gives each thread's stack trace, or null for one that is not alive.
func dumpThreads(t *vm.Thread, array heap.Ref) (heap.Ref, error) {
	kept, traces := t.Keep(array), make([][]vm.Frame, t.Length(array))
	t.StopTheWorld("ThreadDump", func() {
		for i := range traces {
			if other := t.ThreadOf(vm.GetElement[heap.Ref](t, kept.Get(), int32(i))); other != nil {
				traces[i] = []vm.Frame{}
				for f := range other.Frames() {
					if !f.Hidden && len(traces[i]) < vm.MaxTraceDepth {
						traces[i] = append(traces[i], f)
					}
				}
			}
		}
	})
	return build.Array("[L"+traceElement+";", traces, func(trace []vm.Frame) build.Maker {
		if trace == nil {
			return build.Null
		}
		return build.Array(traceElement, trace, func(f vm.Frame) build.Maker {
			return build.Object(traceElement, traceFields(f.Method, f.Line())...)
		})
	})(t)
}

// closeScope reports whether a shared memory scope may be closed: not while any thread is within an access.
// The library then tells its caller that the scope is in use.
func closeScope(t *vm.Thread, _, _, _ heap.Ref) (idle bool, _ error) {
	idle = true
	t.StopTheWorld("HandshakeAllThreads", func() {
		for _, other := range t.VM.Threads() {
			for f := range other.Frames() {
				idle = idle && !f.Method.Annotated("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;")
			}
		}
	})
	return idle, nil
}
