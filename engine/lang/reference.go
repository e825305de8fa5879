package lang

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

func referenceNatives() []vm.Native {
	return []vm.Native{
		vm.Func2("refersTo0", refersTo),
		vm.Proc1("clear0", clearReference),
		vm.Func0("hasReferencePendingList", func(t *vm.Thread) (bool, error) { return pendingReferences(t) != heap.Null, nil }),
		vm.Func0("getAndClearReferencePendingList", takePendingReferences),
		vm.Proc0("waitForReferencePendingList", awaitPendingReferences),
	}
}

func referentOf(t *vm.Thread, reference heap.Ref) jmm.Location {
	return jmm.Location{Object: reference, Offset: t.VM.Known.Referent, Kind: 'L', Origin: jmm.ByProgram}
}

func refersTo(t *vm.Thread, reference, object heap.Ref) (bool, error) {
	return heap.Ref(t.Memory.Load(referentOf(t, reference), jmm.Plain)) == object, nil
}

func clearReference(t *vm.Thread, reference heap.Ref) error {
	t.Memory.Store(referentOf(t, reference), jmm.Plain, vm.Bits(heap.Null))
	return nil
}

func pendingReferences(t *vm.Thread) heap.Ref { return t.VM.Heap.Deref(t.VM.Heap.PendingReferences()) }

// takePendingReferences needs no lock: only the reference handler calls it, and only a pause adds to the list.
func takePendingReferences(t *vm.Thread) (heap.Ref, error) {
	list := pendingReferences(t)
	t.VM.Heap.SetRoot(t.VM.Heap.PendingReferences(), heap.Null)
	return list, nil
}

func awaitPendingReferences(t *vm.Thread) error {
	t.VM.ReferenceHandler.Store(t)
	for pendingReferences(t) == heap.Null {
		takeInterrupt(t) // or the thread would never block again
		t.Park(threads.Forever)
	}
	return nil
}
