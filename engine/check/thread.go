package check

import (
	"fmt"
	"time"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// thread is a player's snapshot.Part.
type thread struct {
	*snapshot.Player
	checker *Checker
	run
}

// run is what a thread keeps for one role.
type run struct {
	cached   setting
	cachedAt vm.Position
	// group is that of the access that was last routed.
	group group
	// optimistic says that the thread reads under a StampedLock's optimistic stamp.
	optimistic bool
	// passing is the class that the VM is initialising for good.
	passing *classloader.Class
	vain    vainWaits
	turn    turn
}

// Begin implements snapshot.Part.
func (t *thread) Begin() { t.run = run{} }

// Fail implements snapshot.Part.
func (t *thread) Fail(err error) {
	t.checker.found = t.uncaught(t.Java.Catch(err))
	t.stop()
}

// inVM reports whether the VM has called Java for its own ends.
func (t *thread) inVM() bool { return t.InVM() || t.passing != nil }

// IsOutside implements snapshot.Part.
func (t *thread) IsOutside() bool { return t.setting().outside() }

// IsLasting implements snapshot.Part.
func (t *thread) IsLasting() bool { return t.setting().treatment == lasting }

// Reinitializes implements snapshot.Part.
func (t *thread) Reinitializes(at jmm.Location) bool {
	return t.checker.isOwnStatic(at) && (t.passing == nil || t.passing.Mirror != at.Object)
}

func (c *Checker) isOwnStatic(at jmm.Location) bool {
	if at.Object == heap.Null || !c.machine.Heap.IsPinned(at.Object) {
		return false
	}
	f := c.world.FieldAt(at.Object, at.Offset)
	return f != nil && f.IsStatic() && isOwn(f.Class)
}

// Endure implements snapshot.Part. An exhaustive search trusts the library's own loops to bear spurious wake-ups.
func (t *thread) Endure(timeout time.Duration) (_ time.Duration, wakeable bool) {
	if timeout != threads.Forever && t.isPatient() {
		return threads.Forever, false
	} else if timeout != threads.Forever {
		t.noteTimedWait()
	}
	return timeout, !t.checker.world.Explored || !t.isInTrustedCode()
}

// Ask implements snapshot.Part.
func (t *thread) Ask(action actors.Action, state uint64) uint64 {
	c := t.checker
	own, callee := t.place()
	if own.Routine != nil && action.Offset != actors.StepOffset {
		action.Site = snapshot.SiteOf(own)
	}
	switch t.Request.Steering = 0; {
	case c.drawing == nil && (action.Op == actors.Write || action.Op == actors.Update):
		t.Publish()
	case c.drawing == nil:
	case c.drawing.Watches(t.Number):
		state, t.Request.Steering = t.State(), t.endTurn()
	case action.Op == actors.Spin:
		state, t.turn.watched = t.State(), false
	default:
		t.turn.watched = false
	}
	found := t.Send(action, state)
	for len(c.notes) < len(c.course.Execution.Events) {
		c.notes = append(c.notes, note{t.Object, callee})
	}
	return found
}

// stop ends the program. It never returns.
func (t *thread) stop() {
	quit := actors.Action{Op: actors.Quit}
	if t.checker.found != nil {
		quit.Value = 1
	}
	t.Ask(quit, 0)
}

// refuse ends the check with an error. It never returns.
func (t *thread) refuse(format string, args ...any) {
	t.checker.world.Refuse(fmt.Errorf("%w\n%s", fmt.Errorf(format, args...), stackText(t.stack())))
	t.Ask(actors.Action{Op: actors.Quit, Value: 1}, 0)
}

// Refuse implements snapshot.Part.
func (t *thread) Refuse(deed string) { t.refuse("the program %s, which cannot be checked", deed) }

// Step implements threads.Supervisor.
func (t *thread) Step() {
	const mostOutside = 1 << 28
	if t.cachedAt = (vm.Position{}); t.checker.world.Explored {
		t.Player.Step()
	} else {
		t.stepInSample()
	}
	if t.Steps >= mostOutside {
		t.Refuse("loops while a class is loaded or linked")
	}
}

// stepInSample lets other threads run beside a long computation.
func (t *thread) stepInSample() {
	drawing := t.checker.drawing
	if !drawing.Next.Unmeasured {
		t.WatchUpcalls() // in an older token's replay it would spoil an execution that counted
	}
	if t.Steps++; t.Steps%drawing.TurnLength() == 0 && !t.IsOutside() {
		t.Ask(actors.Action{Op: actors.Spin}, 0)
	}
}

// Exhausted implements threads.Supervisor.
func (t *thread) Exhausted(heap.Words) {
	t.Refuse(fmt.Sprintf("allocates more than %d MB in one thread of an execution", snapshot.LeastArena.Bytes()>>20))
}
