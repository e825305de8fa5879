package vm

import (
	"errors"
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/hprof"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// noteOutOfMemory tells Config.OutOfMemory of an error that is about to be thrown, if the heap or the method area
// is its cause. It is a safepoint.
func (t *Thread) noteOutOfMemory(err error) {
	if t.VM.config.OutOfMemory == nil {
		return
	}
	if !errors.Is(err, errStackOverflow) && slices.Contains(exhaustions(), err) {
		t.VM.config.OutOfMemory(t, err.Error())
	} else if e, ok := errors.AsType[*classloader.Error](err); ok && e.Class == "java/lang/OutOfMemoryError" {
		switch e.Message {
		case "Metaspace", "Requested array size exceeds VM limit":
			t.VM.config.OutOfMemory(t, e.Error())
		}
	}
}

// HeapSnapshot lists the roots for a heap dump. It is valid for as long as the world stays stopped.
func (vm *VM) HeapSnapshot() *hprof.Snapshot {
	s := &hprof.Snapshot{Time: vm.WallClock(), Heap: vm.Heap.Base, Area: vm.Area, Held: func(g *heap.Group) []heap.Ref {
		held := vm.Heap.RootsIn(g)
		if g == nil {
			vm.mainMemory.VisitRoots(func(slot *heap.Ref) { held = append(held, *slot) })
		}
		return held
	}}
	vm.roster.mu.Lock()
	defer vm.roster.mu.Unlock()
	for _, t := range vm.roster.slots {
		if t != nil {
			s.Threads = append(s.Threads, t.snapshot())
		}
	}
	return s
}

func (t *Thread) snapshot() hprof.Thread {
	s := hprof.Thread{Object: t.Self}
	for f := range t.Frames() {
		s.Frames = append(s.Frames, hprof.Frame{Method: f.Method, Line: f.Line()})
	}
	depth, placed := 0, map[heap.Ref]bool{t.Self: true}
	local := func(r heap.Ref) { s.Frames[depth].Locals, placed[r] = append(s.Frames[depth].Locals, r), true }
	t.walk(func(f frame, calling bool) bool {
		for r := range f.body().Roots(f.body().IndexOf(f.instr()), calling) {
			local(f.ref(r))
		}
		depth++
		return true
	}, func(f codeFrame) bool {
		if f.site.Position == nil {
			return true
		}
		// The outermost method stands for those inlined in it.
		for at := f.site.Position.Caller; at != nil; at = at.Caller {
			depth++
		}
		for _, at := range f.site.Refs {
			local(*mem.At[heap.Ref](mem.Of(f.slot(at))))
		}
		depth++
		return true
	})
	other := func(slot *heap.Ref) {
		if !placed[*slot] {
			s.Other, placed[*slot] = append(s.Other, *slot), true
		}
	}
	t.visitRoots(other)
	t.visitRunningClasses(other)
	return s
}
