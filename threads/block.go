package threads

import (
	"math"
	"sync/atomic"
	"time"

	"actorjvm/actors"
	"actorjvm/heap"
)

// Forever is the time-out that never ends.
const Forever = time.Duration(math.MaxInt64)

// The states of the permit of LockSupport.
const (
	noPermit int32 = iota
	hasPermit
	awaitingPermit
)

// blocking is the state of a sleep, a park or a wait. Senders look at it first,
// so that a running thread's mailbox does not fill with wake-ups.
type blocking struct {
	permit        atomic.Int32
	interruptible atomic.Bool
	alarm         actors.Alarm
	deadline      time.Duration
}

func (t *Thread) setDeadline(timeout time.Duration) {
	if t.deadline = Forever; timeout == Forever {
		return
	}
	dispatcher := t.services.System.Dispatcher
	if t.alarm == nil {
		t.alarm = dispatcher.NewAlarm(t.address)
	}
	now := dispatcher.Now()
	t.deadline = now + min(timeout, Forever-1-now)
	t.alarm.Reset(timeout)
}

func (t *Thread) pastDeadline() bool {
	return t.deadline != Forever && t.services.System.Dispatcher.Now() >= t.deadline
}

func (t *Thread) clearDeadline() {
	if t.deadline != Forever {
		t.alarm.Stop()
	}
}

func (t *Thread) show(timeout time.Duration, untimed, timed State) {
	if timeout == Forever {
		t.program.SetState(untimed)
	} else {
		t.program.SetState(timed)
	}
}

// blockInterruptibly blocks until a wanted message comes, and reports whether one did
// before the time ran out or the thread was interrupted.
func (t *Thread) blockInterruptibly(wanted news, timeout time.Duration) (came bool) {
	t.setDeadline(timeout)
	for !came {
		t.interruptible.Store(true)
		if t.program.Interrupted() || t.pastDeadline() {
			break
		}
		came = t.block(wanted|interrupted|timedOut)&wanted != 0
	}
	t.interruptible.Store(false)
	t.clearDeadline()
	return came
}

// Sleep blocks for a time, or until the thread is interrupted. It is a safepoint.
func (t *Thread) Sleep(duration time.Duration) {
	if t.supervisor != nil {
		t.supervisor.Sleep(duration)
		return
	}
	t.program.SetState(Sleeping)
	t.blockInterruptibly(0, duration)
	t.program.SetState(Runnable)
}

// Park takes the thread's permit, blocking for it up to a time. It is a safepoint.
func (t *Thread) Park(timeout time.Duration) {
	if t.supervisor != nil {
		t.supervisor.Park(timeout)
		return
	}
	if t.permit.Swap(noPermit) == hasPermit || timeout <= 0 || t.program.Interrupted() {
		return
	}
	if t.permit.CompareAndSwap(noPermit, awaitingPermit) {
		t.show(timeout, Parked, TimedParked)
		t.setDeadline(timeout)
		for t.permit.Load() == awaitingPermit && !t.pastDeadline() {
			t.block(unparked | timedOut)
		}
		t.clearDeadline()
		t.program.SetState(Runnable)
	}
	t.permit.Store(noPermit)
}

// Unpark gives the thread its permit. Any goroutine may call it.
func (t *Thread) Unpark() {
	if t.supervisor != nil {
		t.supervisor.Unpark()
		return
	}
	if t.permit.Swap(hasPermit) == awaitingPermit {
		t.address.Send(actors.Unpark{})
	}
}

// Interrupt wakes the thread after its interrupt flag has been set. Any goroutine may call it.
func (t *Thread) Interrupt() {
	if t.supervisor != nil {
		t.supervisor.Interrupt()
		return
	}
	t.Unpark()
	if t.interruptible.Swap(false) {
		t.address.Send(actors.Interrupt{})
	}
}

// Wait waits in a monitor that the thread owns, and reports whether it was notified rather than
// interrupted or timed out. It is a safepoint.
func (t *Thread) Wait(object heap.Ref, timeout time.Duration) (notified bool) {
	if t.supervisor != nil {
		return t.supervisor.Wait(object, timeout)
	}
	t.show(timeout, Waiting, TimedWaiting)
	t.joinWaitSet(object)
	if notified = t.blockInterruptibly(retry, timeout); !notified {
		// Main memory may not have read the request yet, unless a pause has come between and moved the object.
		if t.wait.Object != t.monitor {
			t.wait.Object = t.monitor
		}
		t.services.MainMemory.Send(actors.CancelWait{Wait: &t.wait})
		notified = t.block(retry|waitCancelled) == retry
	}
	t.reenter()
	return notified
}

// AwaitNotification is Wait with no time-out, deaf to interrupts, and not shown in the thread's state.
func (t *Thread) AwaitNotification(object heap.Ref) {
	t.joinWaitSet(object)
	t.block(retry)
	t.reenter()
}

// joinWaitSet leaves the object's entries on the lock stack: nothing reads them until reenter.
func (t *Thread) joinWaitSet(object heap.Ref) {
	if t.wait.Notified == nil {
		t.wait.Notified = func() { t.program.SetState(Blocked) }
	}
	t.noteUnlocking(object)
	t.monitor, t.wait.Object, t.BackOff = object, object, eager()
	t.services.MainMemory.Send(&t.wait)
}

func (t *Thread) reenter() {
	t.contend()
	t.monitor = heap.Null
}
