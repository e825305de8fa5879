package lang

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Told that there are no continuations, the library makes each virtual thread an ordinary thread of the VM.
// Here that is an actor, which costs a mailbox while it is blocked, so nothing is ever pinned to a carrier.

// firstThreadID is above the id that any release gives the main thread.
const firstThreadID = 4

// laterThreadNatives are those that Thread gained with virtual threads and scoped values.
func (l *Library) laterThreadNatives() []vm.Native {
	return []vm.Native{
		vm.Func0("currentCarrierThread", currentThread),
		vm.Constant("getNextThreadIdOffset", int64(mem.Of(&l.nextThreadID))),
		vm.Func0("scopedValueCache", func(t *vm.Thread) (heap.Ref, error) {
			return vm.Get[heap.Ref](t, t.Self, t.VM.Known.ThreadScopedValues), nil
		}),
		vm.Proc1("setScopedValueCache", func(t *vm.Thread, cache heap.Ref) error {
			vm.Set(t, t.Self, t.VM.Known.ThreadScopedValues, cache)
			return nil
		}),
		// The library searches the stack only for bindings that the VM has cleared, and this one clears none.
		vm.Constant("findScopedValueBindings", heap.Null),
	}
}

// virtualThreadNatives let the class of unbound virtual threads be initialised, as StackWalker does.
func virtualThreadNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Func0("takeVirtualThreadListToUnblock", func(t *vm.Thread) (heap.Ref, error) {
			t.BlockForever() // there are no instances
			return heap.Null, nil
		}),
	}
}
