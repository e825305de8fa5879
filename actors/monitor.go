package actors

import "actorjvm/heap"

// Only running threads send these, and main memory is stopped after all of them,
// so no collection can move an object while a message names it.

// Enter asks main memory for a lock that another thread held. The reply is Entered or Retry.
type Enter struct {
	From   *Address
	Object heap.Ref
}

// Exit tells main memory that a contended lock is free. It has no reply.
type Exit struct {
	Notice
	Object heap.Ref
}

// Wait gives a lock up and joins its wait set. The one reply is Retry or WaitCancelled.
type Wait struct {
	From   *Address
	Object heap.Ref
	// Notified runs in main memory when the thread leaves the wait set for the entry queue.
	Notified func()

	// Previous and Next are main memory's. They link the wait set in a ring, and are nil outside it.
	Previous, Next *Wait
}

// CancelWait takes a thread out of a wait set, unless it has been notified already.
type CancelWait struct{ Wait *Wait }

// Notify moves one waiter, or all, to the entry queue. It has no reply.
type Notify struct {
	Notice
	Object heap.Ref
	All    bool
}

// Entered tells a thread that it has the lock.
type Entered struct{}

// Retry tells a queued thread that the lock was free just now. The thread must send Enter again.
type Retry struct{}

// WaitCancelled tells a thread that it left the wait set without a notification.
type WaitCancelled struct{}
