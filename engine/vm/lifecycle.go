package vm

import (
	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/threads"
)

// life is a thread's place among the others.
type life struct {
	slot            int // in the roster; its java.lang.Thread holds slot+1
	daemon, virtual bool
	fields          Handle // its ThreadFields
	task            func(*Thread) error
}

// IsDaemon reports whether the VM may end while the thread runs.
func (t *Thread) IsDaemon() bool { return t.daemon }

// IsVirtual reports whether the thread is a virtual one. It differs from the others only in the size
// of its stack, and in being left out of lists of threads.
func (t *Thread) IsVirtual() bool { return t.virtual }

// VirtualStack is the stack size that makes a thread virtual.
const VirtualStack = -1

// OnLastThread sets what the last thread that is no daemon does after it has ended as a Java thread.
func (vm *VM) OnLastThread(do func(*Thread)) { vm.roster.lastOut = do }

// Spawn starts a thread that runs task and then ends as a Java thread does. The task calls Attach before
// any Java code. Any goroutine may call Spawn.
func (vm *VM) Spawn(daemon bool, task func(*Thread) error) error {
	if vm.diverts(heap.Null, task) {
		return nil
	}
	t, err := vm.newThread(daemon, 0, task)
	if err == nil {
		vm.roster.add(t)
		t.Start()
	}
	return err
}

// SpawnFor is Spawn for a java.lang.Thread. A zero stackSize means the default. It is a safepoint.
func (t *Thread) SpawnFor(object heap.Ref, daemon bool, stackSize int, task func(*Thread) error) (err error) {
	if t.VM.diverts(object, task) {
		return nil
	}
	var started *Thread
	kept := t.Keep(object)
	// Mapping a stack waits for the kernel, and allocating for Go's collector.
	if t.Safely(func() { started, err = t.VM.newThread(daemon, stackSize, task) }); err == nil {
		t.VM.roster.add(started)
		started.adopt(kept.Get())
		started.Start()
	}
	return err
}

func (vm *VM) diverts(object heap.Ref, task func(*Thread) error) bool {
	return vm.config.Divert != nil && vm.config.Divert(object, task)
}

func (vm *VM) newThread(daemon bool, stackSize int, task func(*Thread) error) (*Thread, error) {
	t := &Thread{VM: vm, base: vm.Heap.Base, Memory: vm.config.Memory(vm.Heap.Base)}
	t.daemon, t.task = daemon, task
	t.hashState = vm.hashSeeds.Add(1) * 0x9e3779b9
	t.fields, t.virtual = t.Keep(heap.Null), stackSize == VirtualStack
	if t.virtual {
		stackSize = vm.config.StackSize / 2
	} else if stackSize == 0 {
		stackSize = vm.config.StackSize
	}
	if vm.roster.isFull(vm.config.MaxThreads) || t.Init(&vm.services, t, stackSize) != nil {
		return nil, Throw("OutOfMemoryError", "unable to create native thread: possibly out of memory or process/resource limits reached")
	}
	t.top = frame(t.Stack.Top)
	return t, nil
}

func (t *Thread) adopt(object heap.Ref) {
	t.Self = object
	t.fields.Set(t.ThreadFields(object))
	t.VM.roster.count(t, +1)
	t.SetState(threads.Runnable)
	SetVolatile(t, object, t.VM.Known.ThreadSlot, int64(t.slot+1))
}

// Attach gives a thread that was spawned without one its java.lang.Thread. It does not add it to the group.
func (t *Thread) Attach(group heap.Ref, name string) error {
	known := &t.VM.Known
	kept := t.Keep(group)
	object, err := t.New(known.Thread)
	if err != nil {
		return err
	}
	// The constructor asks for the current thread, and inherits from it.
	t.adopt(object)
	t.describeAttached()
	text, err := t.NewString(name)
	if err != nil {
		return err
	}
	_, err = t.CallSpecial(known.Thread, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", Bits(t.Self), Bits(kept.Get()), Bits(text))
	t.fields.Set(t.ThreadFields(t.Self))
	t.describeAttached()
	return err
}

func (t *Thread) describeAttached() {
	const normalPriority = int32(5)
	if fields := t.fields.Get(); fields != heap.Null {
		SetField(t, fields, "priority", normalPriority)
		SetField(t, fields, "daemon", t.daemon)
		t.SetState(threads.Runnable)
	}
}

// Run implements threads.Program.
func (t *Thread) Run() {
	t.Detach(t.task(t))
	t.task = nil
	if roster := &t.VM.roster; !t.daemon && roster.countOut() {
		roster.lastOut(t)
	}
	t.VM.roster.remove(t)
}

// Detach ends the thread as Java sees it, after a task that may have failed.
// Exceptions on the way out are dropped, as the JLS says of handlers.
func (t *Thread) Detach(failure error) {
	if t.Self == heap.Null {
		return
	}
	thread := t.VM.Known.Thread
	if failure != nil {
		exception := t.Catch(failure)
		if _, err := t.CallSpecial(thread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V", Bits(t.Self), Bits(exception)); err != nil {
			t.VM.config.Log.Warn("\nException: " + t.ClassOf(t.Catch(err)).JavaName() +
				" thrown from the UncaughtExceptionHandler in thread \"" + t.Name() + "\"")
		}
	}
	_, _ = t.CallSpecial(thread, "exit", "()V", Bits(t.Self))
	t.pending = heap.Null
	t.UnlockAll()
	t.Lock(t.Self)
	t.SetState(threads.Terminated)
	t.fields.Set(heap.Null)
	t.VM.roster.count(t, -1)
	SetVolatile(t, t.Self, t.VM.Known.ThreadSlot, int64(0))
	t.NotifyAll(t.Self)
	t.Unlock(t.Self)
	t.Self = heap.Null
}

// IsVirtualThread reports whether a java.lang.Thread is a virtual one.
func (t *Thread) IsVirtualThread(object heap.Ref) bool {
	base := t.ClassOf(object).Super
	return base.Loader.IsBoot() && base.Name == "java/lang/BaseVirtualThread"
}

// Unwind kills the threads of a VM that has halted. The channel is closed when the last has gone,
// which for one in a call outside is after that has returned.
func (vm *VM) Unwind() <-chan struct{} {
	vm.roster.killAll()
	if dispatcher, is := vm.config.Dispatcher.(*actors.Deterministic); is {
		dispatcher.Settle()
	}
	gone := make(chan struct{})
	go func() {
		vm.services.Alive.Wait()
		close(gone)
	}()
	return gone
}
