package snapshot

import (
	"slices"
	"time"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/threads"
)

// Monitors, permits and wake-ups are variables of the model, which start as zero. An update of one blocks until it can succeed.
// So the explorer finds every order in which threads can get them as it finds the writes that a read can see.

// OnVariable asks for an action on a variable that the VM keeps for an object.
func (p *Player) OnVariable(action actors.Action, object heap.Ref, offset heap.Offset, state uint64) uint64 {
	action.Variable, p.Request.Initial = actors.Variable{Object: object, Offset: offset}, 0
	return p.part.Ask(action, state)
}

func turnOn(found uint64) (uint64, bool)  { return 1, found == 0 }
func turnOff(found uint64) (uint64, bool) { return 0, found == 1 }
func leaveOn(uint64) (uint64, bool)       { return 1, true }
func leaveOff(uint64) (uint64, bool)      { return 0, true }

// show sets the thread's state, but not for the explorer, which cannot tell what one thread is doing when another looks.
func (p *Player) show(state threads.State) {
	if !p.world.Explored {
		p.Java.SetState(state)
	}
}

func (p *Player) enter(object heap.Ref, state uint64) {
	taken := slices.ContainsFunc(p.world.Cast(), func(other *Player) bool { return other != p && other.Holds(object) })
	if taken {
		p.show(threads.Blocked)
	}
	p.Request.Compute = turnOn
	if p.OnVariable(actors.Action{Op: actors.Update, Mode: actors.Acquire, Traits: actors.Blocking}, object, actors.MonitorOffset, state); taken {
		p.show(threads.Runnable)
	}
}

// Holds reports whether the thread owns a monitor.
func (p *Player) Holds(object heap.Ref) bool { return p.WaitsIn != object && p.Java.Holds(object) }

func (p *Player) exit(object heap.Ref) {
	p.OnVariable(actors.Action{Op: actors.Write, Mode: actors.Release, Traits: actors.Immediate}, object, actors.MonitorOffset, 0)
}

// Lock implements threads.Supervisor.
func (p *Player) Lock(object heap.Ref) {
	if !p.Java.AtMonitorInstruction() {
		// Only loading or initialising a class makes the VM lock on its own account.
		p.world.Keep()
	} else if !p.part.IsOutside() {
		p.enter(object, p.stateAt(actors.Variable{Object: object, Offset: actors.MonitorOffset}, 0))
	}
}

// Unlock implements threads.Supervisor.
func (p *Player) Unlock(object heap.Ref) {
	if p.Java.AtMonitorInstruction() && !p.part.IsOutside() {
		p.exit(object)
	}
}

// signal gives another thread its permit or its wake-up.
func (p *Player) signal(other *Player, offset heap.Offset, mode actors.Mode) {
	action := actors.Action{Op: actors.Update, Mode: mode, Traits: actors.Fresh}
	if !p.world.Explored || p.part.IsOutside() {
		action.Traits |= actors.Immediate
	}
	p.Request.Compute = leaveOn
	p.OnVariable(action, other.Object, offset, 0)
}

// take waits for a signal, and reports whether one came.
func (p *Player) take(offset heap.Offset, timeout time.Duration, untimed, timed threads.State) bool {
	if p.part.IsOutside() {
		if timeout == threads.Forever {
			p.part.Refuse("waits while a class is loaded, linked or initialised")
		}
		return false
	}
	action := actors.Action{Op: actors.Update, Mode: actors.Acquire, Traits: actors.Blocking | actors.Fresh}
	timeout, wakeable := p.part.Endure(timeout)
	if wakeable && timed != threads.Sleeping {
		action.Traits |= actors.Wakeable
	}
	if timeout == threads.Forever {
		p.show(untimed)
	} else {
		p.show(timed)
		p.Request.Timeout = max(timeout, 1)
	}
	p.Request.Compute = turnOff
	// The time-out may depend on the interrupt flag, which is in no register.
	found := p.OnVariable(action, p.Object, offset, p.stateAt(actors.Variable{Offset: offset}, uint64(timeout)))
	p.show(threads.Runnable)
	return found == 1
}

// Wait implements threads.Supervisor.
func (p *Player) Wait(object heap.Ref, timeout time.Duration) (notified bool) {
	w := p.world
	if p.part.IsOutside() {
		return p.take(actors.WakeUpOffset, timeout, threads.Waiting, threads.TimedWaiting)
	} else if p.Java.Interrupted() {
		return false
	}
	p.WaitsIn, w.waiting = object, append(w.waiting, p)
	p.exit(object)
	// The monitor no longer guards the wait set. A wake-up may be left over from an interrupt that has been dealt with.
	for p.take(actors.WakeUpOffset, timeout, threads.Waiting, threads.TimedWaiting) {
		if p.orderStep(object, 0); !slices.Contains(w.waiting, p) || p.Java.Interrupted() {
			break
		}
	}
	if slices.Contains(w.waiting, p) {
		p.orderStep(object, 0)
	}
	i := slices.Index(w.waiting, p)
	if i >= 0 {
		w.waiting = slices.Delete(w.waiting, i, i+1)
	}
	p.enter(object, 0)
	p.WaitsIn = heap.Null
	return i < 0
}

// Notify implements threads.Supervisor.
func (p *Player) Notify(object heap.Ref, all bool) {
	w := p.world
	if w.machine.Heap.IsPinned(object) && p.Java.ClassOf(object) != w.machine.Area.ClassClass {
		return // an initialisation lock, for which nobody waits
	}
	p.orderStep(object, 0)
	var chosen []*Player
	for _, waiter := range w.waiting {
		if waiter.WaitsIn == object {
			chosen = append(chosen, waiter)
		}
	}
	if !all && len(chosen) > 1 {
		chosen = chosen[p.part.Ask(actors.Action{Op: actors.Choose, Value: uint64(len(chosen))}, 0):][:1]
	}
	w.waiting = slices.DeleteFunc(w.waiting, func(waiter *Player) bool { return slices.Contains(chosen, waiter) })
	for _, waiter := range chosen {
		p.signal(waiter, actors.WakeUpOffset, actors.Opaque)
	}
	if len(chosen) == 0 && !p.part.IsOutside() {
		// Only for the story, in which a notification that nobody gets may be the point.
		p.OnVariable(actors.Action{Op: actors.Write, Mode: actors.Opaque, Traits: actors.Immediate}, object, actors.WaitSetOffset, 0)
	}
}

// Park implements threads.Supervisor.
func (p *Player) Park(timeout time.Duration) {
	if p.world.gated && p.parksByItself() {
		p.world.giveUpGates()
	}
	if p.Java.Interrupted() {
		timeout = 0
	}
	p.take(actors.PermitOffset, timeout, threads.Parked, threads.TimedParked)
}

// Sleep implements threads.Supervisor.
func (p *Player) Sleep(duration time.Duration) {
	for !p.Java.Interrupted() {
		if !p.take(actors.WakeUpOffset, duration, threads.Sleeping, threads.Sleeping) {
			return
		}
	}
}

// Unpark implements threads.Supervisor.
func (p *Player) Unpark() {
	if waker := p.world.Current; waker != nil {
		waker.signal(p, actors.PermitOffset, actors.Release)
	}
}

// Interrupt implements threads.Supervisor.
func (p *Player) Interrupt() {
	p.world.giveUpGates()
	if p.Unpark(); p.world.Current != nil {
		p.world.Current.signal(p, actors.WakeUpOffset, actors.Opaque)
	}
}
