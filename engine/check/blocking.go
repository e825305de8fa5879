package check

import (
	"slices"
	"time"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/threads"
)

// Monitors, permits and wake-ups are variables of the model, which start as zero. An update of one blocks until it can succeed.

func (t *thread) onVariable(action actors.Action, object heap.Ref, offset heap.Offset) uint64 {
	action.Variable, t.request.Initial = actors.Variable{Object: object, Offset: offset}, 0
	return t.ask(action)
}

func (t *thread) enter(object heap.Ref) {
	taken := slices.ContainsFunc(t.checker.threads[:t.checker.cast], func(other *thread) bool { return other != t && other.holds(object) })
	if taken {
		t.java.SetState(threads.Blocked)
	}
	t.request.Compute = func(found uint64) (uint64, bool) { return 1, found == 0 }
	if t.onVariable(actors.Action{Op: actors.Update, Mode: actors.Acquire, Traits: actors.Blocking}, object, actors.MonitorOffset); taken {
		t.java.SetState(threads.Runnable)
	}
}

func (t *thread) holds(object heap.Ref) bool { return t.waitsIn != object && t.java.Holds(object) }

func (t *thread) exit(object heap.Ref) {
	t.onVariable(actors.Action{Op: actors.Write, Mode: actors.Release, Traits: actors.Immediate}, object, actors.MonitorOffset)
}

// Lock implements threads.Supervisor.
func (t *thread) Lock(object heap.Ref) {
	if !t.java.AtMonitorInstruction() {
		// Only loading or initialising a class makes the VM lock on its own account.
		t.checker.irreversible = true
	} else if !t.setting().outside() {
		t.enter(object)
	}
}

// Unlock implements threads.Supervisor.
func (t *thread) Unlock(object heap.Ref) {
	if t.java.AtMonitorInstruction() && !t.setting().outside() {
		t.exit(object)
	}
}

// signal gives another thread its permit or its wake-up.
func (t *thread) signal(other *thread, offset heap.Offset, mode actors.Mode, traits actors.Traits) {
	t.request.Compute = func(uint64) (uint64, bool) { return 1, true }
	t.onVariable(actors.Action{Op: actors.Update, Mode: mode, Traits: traits}, other.object, offset)
}

// take waits for a signal, and reports whether one came.
func (t *thread) take(offset heap.Offset, timeout time.Duration, traits actors.Traits, untimed, timed threads.State) bool {
	if t.setting().outside() {
		t.refuse("the program waits while a class is loaded or linked, which cannot be checked")
	}
	if timeout == threads.Forever {
		t.java.SetState(untimed)
	} else if t.isPatient() {
		traits &^= actors.Wakeable
	} else {
		t.java.SetState(timed)
		t.request.Timeout = max(timeout, 1)
	}
	t.request.Compute = func(found uint64) (uint64, bool) { return 0, found == 1 }
	found := t.onVariable(actors.Action{Op: actors.Update, Mode: actors.Acquire, Traits: actors.Blocking | traits}, t.object, offset)
	t.java.SetState(threads.Runnable)
	return found == 1
}

// Wait implements threads.Supervisor.
func (t *thread) Wait(object heap.Ref, timeout time.Duration) (notified bool) {
	c := t.checker
	if t.java.Interrupted() {
		return false
	}
	t.waitsIn, c.waiting = object, append(c.waiting, t)
	t.exit(object)
	// A wake-up may be left over from an interrupt that has been dealt with.
	for t.take(actors.WakeUpOffset, timeout, actors.Wakeable, threads.Waiting, threads.TimedWaiting) {
		if !slices.Contains(c.waiting, t) || t.java.Interrupted() {
			break
		}
	}
	i := slices.Index(c.waiting, t)
	if i >= 0 {
		c.waiting = slices.Delete(c.waiting, i, i+1)
	}
	t.enter(object)
	t.waitsIn = heap.Null
	return i < 0
}

// Notify implements threads.Supervisor.
func (t *thread) Notify(object heap.Ref, all bool) {
	c := t.checker
	var chosen []*thread
	for _, waiter := range c.waiting {
		if waiter.waitsIn == object {
			chosen = append(chosen, waiter)
		}
	}
	if !all && len(chosen) > 1 {
		chosen = chosen[t.ask(actors.Action{Op: actors.Choose, Value: uint64(len(chosen))}):][:1]
	}
	c.waiting = slices.DeleteFunc(c.waiting, func(waiter *thread) bool { return slices.Contains(chosen, waiter) })
	for _, waiter := range chosen {
		t.signal(waiter, actors.WakeUpOffset, actors.Opaque, actors.Immediate)
	}
	if len(chosen) == 0 && !t.setting().outside() {
		// Only for the story, in which a notification that nobody gets may be the point.
		t.onVariable(actors.Action{Op: actors.Write, Mode: actors.Opaque, Traits: actors.Immediate}, object, actors.WaitSetOffset)
	}
}

// Park implements threads.Supervisor.
func (t *thread) Park(timeout time.Duration) {
	if t.java.Interrupted() {
		timeout = 0
	}
	t.take(actors.PermitOffset, timeout, actors.Wakeable, threads.Parked, threads.TimedParked)
}

// Sleep implements threads.Supervisor.
func (t *thread) Sleep(duration time.Duration) {
	for !t.java.Interrupted() {
		if !t.take(actors.WakeUpOffset, duration, 0, threads.Sleeping, threads.Sleeping) {
			return
		}
	}
}

// Unpark implements threads.Supervisor.
func (t *thread) Unpark() {
	if waker := t.checker.current; waker != nil {
		waker.signal(t, actors.PermitOffset, actors.Release, actors.Immediate)
	}
}

// Interrupt implements threads.Supervisor.
func (t *thread) Interrupt() {
	if t.Unpark(); t.checker.current != nil {
		t.checker.current.signal(t, actors.WakeUpOffset, actors.Opaque, actors.Immediate)
	}
}
