package inspect

import (
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

func (s *Snapshot) findOwners() {
	owners := map[heap.Ref]*Thread{}
	for _, thread := range s.Threads {
		for _, entry := range thread.live.Held() {
			if entry.Object() != thread.live.Monitor() {
				owners[entry.Object()] = thread
			}
		}
	}
	for _, thread := range s.Threads {
		if wanted := thread.Wanted.Get(); thread.IsParked() {
			thread.Owner = s.exclusiveOwner(wanted)
		} else {
			thread.Owner = owners[wanted]
		}
	}
}

// exclusiveOwner is the live thread that owns an object which is a lock of java.util.concurrent, or else nil.
func (s *Snapshot) exclusiveOwner(object heap.Ref) *Thread {
	if object == heap.Null || s.ownable == nil || !s.asker.ClassOf(object).IsSubclassOf(s.ownable) {
		return nil
	}
	return s.byObject[vm.Field[heap.Ref](s.asker, object, "exclusiveOwnerThread")]
}

// Deadlocks lists the cycles of threads in which each wants a lock that the next one has.
// With monitorsOnly, the locks of java.util.concurrent do not count.
func (s *Snapshot) Deadlocks(monitorsOnly bool) (cycles [][]*Thread) {
	next := func(t *Thread) *Thread {
		if t.State == threads.Blocked || t.IsParked() && !monitorsOnly {
			return t.Owner
		}
		return nil
	}
	seen := map[*Thread]bool{}
	for _, thread := range s.Threads {
		var path []*Thread
		for ; thread != nil && !seen[thread]; thread = next(thread) {
			path, seen[thread] = append(path, thread), true
		}
		if start := slices.Index(path, thread); start >= 0 {
			cycles = append(cycles, path[start:])
		}
	}
	return cycles
}
