package threads

import (
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// These are for the host's memory, where nobody has to hear of a lock that is not contended.
// They need nothing of Go's runtime, and change nothing when they fail.

// TryLock is Lock for a monitor that is free or the thread's own.
func (t *Thread) TryLock(object heap.Ref) bool {
	b, entry := t.services.Heap.Base, LockEntry(object)
	switch status := b.Status(object); {
	case t.LockTop == t.LockEnd:
		return false
	case status&heap.Locked == 0 && b.SwapStatus(object, status, status|heap.Locked):
	case t.Holds(object):
		entry |= Recursive
	default:
		return false
	}
	t.LockTop += 8
	*mem.At[LockEntry](t.LockTop) = entry
	return true
}

// TryUnlock is Unlock for the newest monitor, if no thread is queued for it.
func (t *Thread) TryUnlock(object heap.Ref) bool {
	b, entry := t.services.Heap.Base, *mem.At[LockEntry](t.LockTop)
	if entry.Object() != object {
		return false
	}
	if status := b.Status(object); entry&Recursive == 0 && !b.SwapStatus(object, status&^heap.Contended, status&^heap.Locked) {
		return false
	}
	t.LockTop -= 8
	return true
}
