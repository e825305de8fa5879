package vm

import (
	"slices"

	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// watchedSlot is a slot of a thread whose object a coming evacuation may move. It stays a root until the thread runs.
type watchedSlot struct {
	thread *Thread
	slot   *heap.Ref
}

// VisitRoots implements heap.Roots. It may be called in any pause.
func (vm *VM) VisitRoots(visit func(*heap.Ref)) {
	vm.mainMemory.VisitRoots(visit)
	for _, t := range vm.Threads() {
		t.visitRoots(visit)
		t.visitRunningClasses(visit)
	}
}

// VisitChangedRoots implements heap.Roots. It walks only the stacks that have run since its last call.
func (vm *VM) VisitChangedRoots(all bool, visit, queue func(*heap.Ref)) {
	vm.mainMemory.VisitChangedRoots(all, visit)
	vm.watched = slices.DeleteFunc(vm.watched, func(w watchedSlot) bool {
		if all || w.thread.Ran || !vm.Heap.MovesSoon(*w.slot) {
			return true
		}
		queue(w.slot)
		return false
	})
	var t *Thread
	watching := func(slot *heap.Ref) {
		if vm.Heap.MovesSoon(*slot) {
			vm.watched, t.watched = append(vm.watched, watchedSlot{t, slot}), true
		}
		queue(slot)
	}
	r := &vm.roster
	r.mu.Lock()
	defer r.mu.Unlock()
	scan := func(slot int) {
		if t = r.slots[slot]; t != nil && (all || t.Ran) {
			t.Ran, t.watched = false, false
			if t.visitRoots(watching); vm.Heap.IsMarking() {
				t.visitRunningClasses(visit)
			}
		}
	}
	for slot := 0; all && slot < len(r.slots); slot++ {
		scan(slot)
	}
	for i := 0; !all && i < len(r.stirred); i++ {
		scan(r.stirred[i])
	}
	r.stirred = r.stirred[:0]
}

// Rest implements threads.Program. A thread that only computes looks at its own stack, while that is in its caches.
// If nothing there will move, the next evacuation need not, however many such threads take turns before it.
func (t *Thread) Rest() {
	const deepest = 64 << 10 // bytes, which take up to a hundredth of a turn
	h := t.VM.Heap
	// Watched slots would go stale, and a look at the roots retires a TLAB.
	if t.watched || t.TLAB != (heap.TLAB{}) || t.Stack.Top-mem.Addr(t.top) > deepest || !h.IsBetweenCycles() {
		return
	}
	moves := false
	if t.visitRoots(func(slot *heap.Ref) { moves = moves || h.MovesSoon(*slot) }); !moves {
		t.VM.roster.unstir(t)
	}
}

// collected follows a collection, while the world is still stopped.
func (vm *VM) collected(deepest heap.Kind) {
	vm.forgetFaults()
	if deepest == heap.Full {
		vm.Area.NoteCollection()
	}
	if deepest >= heap.Remark {
		vm.strings.sweep(vm.Heap)
		vm.unload()
	}
	if handler := vm.ReferenceHandler.Load(); handler != nil && vm.Heap.Deref(vm.Heap.PendingReferences()) != heap.Null {
		handler.Unpark()
	}
}

func (t *Thread) visitRoots(visit func(*heap.Ref)) {
	t.VisitRoots(visit)
	visit(&t.pending)
	for i := range t.handles {
		visit(&t.handles[i])
	}
	t.walk(func(f frame, calling bool) bool {
		b := f.body()
		for r := range b.Roots(b.IndexOf(f.instr()), calling) {
			visit(f.refSlot(r))
		}
		return true
	}, func(f codeFrame) bool {
		for _, at := range f.site.Refs {
			visit(mem.At[heap.Ref](mem.Of(f.slot(at))))
		}
		return true
	})
}
