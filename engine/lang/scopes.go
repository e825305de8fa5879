package lang

import (
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// A shared scope of native memory is marked as closed first. It may be freed once no thread is within an access.

func scopeNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Func3("closeScope0", func(t *vm.Thread, _, _, _ heap.Ref) (bool, error) { return true, awaitAccesses(t) }),
		vm.Func2("closeScope0", func(t *vm.Thread, _, _ heap.Ref) (bool, error) { return true, awaitAccesses(t) }),
		vm.Proc3("closeScope0", func(t *vm.Thread, _, _, _ heap.Ref) error { return awaitAccesses(t) }),
	}
}

func inScopedAccess(t *vm.Thread) bool {
	for f := range t.Frames() {
		if f.Method.Annotated("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;") {
			return true
		}
	}
	return false
}

// stillAccessing narrows a list of threads to those that are within an access.
func stillAccessing(t *vm.Thread, suspects []*vm.Thread) []*vm.Thread {
	t.StopTheWorld("HandshakeAllThreads", func() {
		suspects = slices.DeleteFunc(suspects, func(other *vm.Thread) bool { return other.Self == heap.Null || !inScopedAccess(other) })
	})
	return suspects
}

// awaitAccesses returns when each thread has been seen outside an access. Its next one will find the scope closed.
func awaitAccesses(t *vm.Thread) error {
	for suspects := t.VM.Threads(); len(suspects) > 0; t.Yield() {
		suspects = stillAccessing(t, suspects)
	}
	return nil
}
