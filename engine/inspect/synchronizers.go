package inspect

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// FindSynchronizers tells each thread of the locks of java.util.concurrent that it owns.
// Only a lock knows its owner, so this visits every reachable object.
func (s *Snapshot) FindSynchronizers() {
	t := s.asker
	var seen heap.RefSet
	var work []heap.Ref
	reach := func(r heap.Ref) {
		if r != heap.Null && seen.Add(r) {
			work = append(work, r)
		}
	}
	t.VM.VisitRoots(func(slot *heap.Ref) { reach(*slot) })
	for _, class := range t.VM.Area.Classes() {
		reach(class.Mirror)
		for i := 0; class.Mirror != heap.Null && i < len(class.Fields); i++ {
			if f := &class.Fields[i]; f.IsStatic() && f.Kind() == 'L' {
				reach(vm.Get[heap.Ref](t, class.Mirror, f.Offset))
			}
		}
	}
	for len(work) > 0 {
		object := work[len(work)-1]
		work = work[:len(work)-1]
		if owner := s.exclusiveOwner(object); owner != nil {
			owner.Synchronizers = append(owner.Synchronizers, t.Keep(object))
		}
		layout := &t.ClassOf(object).Layout
		for _, offset := range layout.Refs {
			reach(vm.Get[heap.Ref](t, object, offset))
		}
		for i := int32(0); layout.Shape == heap.RefArray && i < t.Length(object); i++ {
			reach(vm.GetElement[heap.Ref](t, object, i))
		}
	}
}
