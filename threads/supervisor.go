package threads

import (
	"time"

	"actorjvm/actors"
	"actorjvm/heap"
)

// Ordering is told of a thread's monitors by a memory that must put them in happens-before itself.
type Ordering interface {
	Locked(object heap.Ref)
	Unlocking(object heap.Ref)
}

// Supervisor stands in for all that makes a thread wait for another, or differ from one run to the next.
// The thread keeps only its lock stack.
type Supervisor interface {
	Lock(object heap.Ref)
	Unlock(object heap.Ref)
	Wait(object heap.Ref, timeout time.Duration) (notified bool)
	Notify(object heap.Ref, all bool)
	Park(timeout time.Duration)
	Sleep(duration time.Duration)
	// Unpark and Interrupt are called by the thread that wakes this one.
	Unpark()
	Interrupt()
	// Inspect is called before the thread looks at the frames of others, and Pause before it stops the world.
	Inspect()
	Pause()
	// Step is called at each call and each turn of a loop.
	Step()
	// Exhausted is called before the thread asks for room beyond its TLAB.
	Exhausted(size heap.Words)
}

// Supervise puts the thread under a supervisor for good. Only the thread calls it.
func (t *Thread) Supervise(s Supervisor) {
	t.supervisor = s
	t.setTripwire(raised)
}

// Supervised reports whether the thread has a supervisor.
func (t *Thread) Supervised() bool { return t.supervisor != nil }

// InspectThreads runs work while the frames of all threads stand still, as they do anyway beside a supervised one.
func (t *Thread) InspectThreads(work func()) {
	if t.supervisor == nil {
		t.StopTheWorld("ThreadDump", work)
		return
	}
	t.supervisor.Inspect()
	work()
}

// Ask sends an access to main memory and waits for the reply. Only End is a safepoint.
func (t *Thread) Ask(a *actors.Access) {
	a.From = t.address
	t.services.MainMemory.Send(a)
	if a.Op == actors.End {
		t.block(answered)
	} else {
		t.await(answered)
	}
}

// Idle blocks until Wake. It is a safepoint.
func (t *Thread) Idle() { t.block(continued) }

// Wake ends an Idle. Any goroutine may call it.
func (t *Thread) Wake() { t.address.Send(actors.Continue{}) }

// ForgetLocks empties a supervised thread's lock stack.
func (t *Thread) ForgetLocks() { t.setHeld(0) }

func (t *Thread) lockSupervised(object heap.Ref) {
	if t.Holds(object) {
		t.pushLock(LockEntry(object) | Recursive)
		return
	}
	t.supervisor.Lock(object)
	t.pushLock(LockEntry(object))
}

func (t *Thread) noteLocked(object heap.Ref) {
	if t.ordering != nil {
		t.ordering.Locked(object)
	}
}

func (t *Thread) noteUnlocking(object heap.Ref) {
	if t.ordering != nil {
		t.ordering.Unlocking(object)
	}
}
