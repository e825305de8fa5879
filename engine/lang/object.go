package lang

import (
	"time"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

func objectNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("getClass", getClass),
		vm.Func1("hashCode", identityHash),
		vm.Func1("clone", clone),
		vm.Proc1("notify", notifier(false)),
		vm.Proc1("notifyAll", notifier(true)),
		vm.Proc2("wait", wait),
	}
}

func getClass(t *vm.Thread, object heap.Ref) (heap.Ref, error) { return t.ClassOf(object).Mirror, nil }

func identityHash(t *vm.Thread, object heap.Ref) (int32, error) {
	if object == heap.Null {
		return 0, nil
	}
	return t.IdentityHash(object), nil
}

func intern(t *vm.Thread, s heap.Ref) (heap.Ref, error) {
	kept := t.Keep(s)
	if err := t.MakeRoomForString(); err != nil {
		return heap.Null, err
	}
	return t.Intern(kept.Get()), nil
}

func clone(t *vm.Thread, object heap.Ref) (heap.Ref, error) {
	if class := t.ClassOf(object); !vm.Belongs(class, t.VM.Known.Cloneable) {
		return heap.Null, vm.Throw("CloneNotSupportedException", "%s", class)
	}
	object, err := t.Clone(object)
	if err != nil {
		return heap.Null, err
	}
	kept := t.Keep(object)
	err = t.RegisterFinalizer(object)
	return kept.Get(), err
}

func notifier(all bool) func(*vm.Thread, heap.Ref) error {
	return func(t *vm.Thread, object heap.Ref) error {
		if !t.Holds(object) {
			return vm.NotOwner()
		}
		t.Notify(object, all)
		return nil
	}
}

func timeoutOf(millis int64) (time.Duration, error) {
	if millis < 0 {
		return 0, vm.Throw("IllegalArgumentException", "timeout value is negative")
	}
	return time.Duration(min(millis, int64(threads.Forever/time.Millisecond))) * time.Millisecond, nil
}

func wait(t *vm.Thread, object heap.Ref, millis int64) error {
	timeout, err := timeoutOf(millis)
	switch {
	case err != nil:
		return err
	case !t.Holds(object):
		return vm.NotOwner()
	case millis == 0:
		timeout = threads.Forever
	}
	// A thread that is both notified and interrupted returns normally, so that no notification is lost (JLS 17.2.4).
	if (t.Interrupted() || !t.Wait(object, timeout)) && takeInterrupt(t) {
		return vm.Throw("InterruptedException", "")
	}
	return nil
}
