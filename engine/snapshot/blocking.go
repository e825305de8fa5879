package snapshot

import (
	"math/bits"
	"time"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// Monitors, wait sets, permits and wake-ups are variables of the model, which start as zero.
// So the explorer finds every order in which threads can get them as it finds the writes that a read can see.

func (t *thread) onVariable(action actors.Action, object heap.Ref, offset heap.Offset, state uint64) uint64 {
	action.Variable, t.request.Initial = actors.Variable{Object: object, Offset: offset}, 0
	return t.ask(action, state)
}

func turnOn(found uint64) (uint64, bool)  { return 1, found == 0 }
func turnOff(found uint64) (uint64, bool) { return 0, found == 1 }
func leaveOn(uint64) (uint64, bool)       { return 1, true }

func (t *thread) enter(object heap.Ref, state uint64) {
	t.request.Compute = turnOn
	t.onVariable(actors.Action{Op: actors.Update, Mode: jmm.Acquire, Traits: actors.Blocking}, object, actors.MonitorOffset, state)
}

func (t *thread) exit(object heap.Ref) {
	t.onVariable(actors.Action{Op: actors.Write, Mode: jmm.Release}, object, actors.MonitorOffset, 0)
}

// Lock implements threads.Supervisor.
func (t *thread) Lock(object heap.Ref) {
	if !t.java.AtMonitorInstruction() {
		// Only loading or initialising a class makes the VM lock on its own account.
		t.world.irreversible = true
	} else if !t.inVM() {
		t.enter(object, t.state())
	}
}

// Unlock implements threads.Supervisor.
func (t *thread) Unlock(object heap.Ref) {
	if !t.inVM() && t.java.AtMonitorInstruction() {
		t.exit(object)
	}
}

func (t *thread) signal(other *thread, offset heap.Offset) {
	t.request.Compute = leaveOn
	t.onVariable(actors.Action{Op: actors.Update, Mode: jmm.Release}, other.home, offset, 0)
}

// take consumes a signal. With a time-out it may always give up first, however long that is.
func (t *thread) take(offset heap.Offset, timeout time.Duration, state uint64) {
	if t.inVM() {
		if timeout == threads.Forever {
			t.world.refuse("blocks while a class is initialised")
			t.java.BlockForever()
		}
		t.Sleep(timeout)
		return
	}
	if t.java.Interrupted() {
		return
	}
	action := actors.Action{Op: actors.Update, Mode: jmm.Acquire}
	if timeout == threads.Forever {
		action.Traits = actors.Blocking
	}
	if t.request.Compute = turnOff; t.onVariable(action, t.home, offset, state) == 0 {
		t.Sleep(timeout)
	}
}

func (t *thread) waiters(object heap.Ref) uint64 {
	return t.onVariable(actors.Action{Op: actors.Read}, object, actors.WaitSetOffset, 0)
}

func (t *thread) setWaiters(object heap.Ref, set uint64) {
	t.onVariable(actors.Action{Op: actors.Write, Value: set}, object, actors.WaitSetOffset, 0)
}

// Wait implements threads.Supervisor.
func (t *thread) Wait(object heap.Ref, timeout time.Duration) (notified bool) {
	if t.inVM() {
		t.take(actors.WakeUpOffset, timeout, 0)
		return false
	}
	self := uint64(1) << t.request.Thread
	for t.setWaiters(object, t.waiters(object)|self); ; {
		t.exit(object)
		t.take(actors.WakeUpOffset, timeout, 0)
		t.enter(object, 0)
		set := t.waiters(object)
		if set&self == 0 {
			return true
		}
		if timeout != threads.Forever || t.java.Interrupted() {
			t.setWaiters(object, set&^self)
			return false
		}
	}
}

// Notify implements threads.Supervisor.
func (t *thread) Notify(object heap.Ref, all bool) {
	if t.inVM() || t.world.machine.Heap.IsPinned(object) && t.java.ClassOf(object) != t.world.machine.Area.ClassClass {
		return // an initialisation lock, for which nobody waits
	}
	set := t.waiters(object)
	if set == 0 {
		return
	}
	chosen := set
	if !all {
		for range t.ask(actors.Action{Op: actors.Choose, Value: uint64(bits.OnesCount64(set))}, 0) {
			chosen &= chosen - 1
		}
		chosen &= -chosen
	}
	for t.setWaiters(object, set&^chosen); chosen != 0; chosen &= chosen - 1 {
		t.signal(t.world.threads[bits.TrailingZeros64(chosen)], actors.WakeUpOffset)
	}
}

// Park implements threads.Supervisor.
func (t *thread) Park(timeout time.Duration) { t.take(actors.PermitOffset, max(timeout, 0), t.state()) }

// Sleep implements threads.Supervisor.
func (t *thread) Sleep(duration time.Duration) {
	const century = 100 * 365 * 24 * time.Hour
	t.elapsed = min(t.elapsed+min(duration, century), century)
}

// Unpark implements threads.Supervisor.
func (t *thread) Unpark() { t.signalled(actors.PermitOffset) }

// Interrupt implements threads.Supervisor.
func (t *thread) Interrupt() {
	t.signalled(actors.PermitOffset)
	t.signalled(actors.WakeUpOffset)
}

func (t *thread) signalled(offset heap.Offset) {
	if waker := t.world.current; waker != nil && !waker.inVM() {
		waker.signal(t, offset)
	}
}
