package check

import (
	"cmp"
	"slices"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Some executions that never end repeat no state, and are cut. Two kinds are told from long ones even so:
// a cycle of locks beside threads that go on, and threads that only wait in vain again and again.

// blocker is the object of java.util.concurrent that t waits for, or null.
func (t *thread) blocker() heap.Ref {
	return cmp.Or(t.AtGate, vm.Field[heap.Ref](t.checker.inspector(), t.Object, "parkBlocker"))
}

// awaitedOffset tells what a blocked thread waits for. At a gate it counts as parked, as it would be in the lock's queue.
func (t *thread) awaitedOffset(request *actors.Access) heap.Offset {
	if t.AtGate != heap.Null {
		return actors.PermitOffset
	}
	return request.Offset
}

// lockOwner is the thread that holds t's blocker, or null.
func (t *thread) lockOwner() heap.Ref {
	java := t.checker.inspector()
	if blocker := t.blocker(); blocker != heap.Null && java.ClassOf(blocker).FieldNamed("exclusiveOwnerThread") != nil {
		return vm.Field[heap.Ref](java, blocker, "exclusiveOwnerThread")
	}
	return heap.Null
}

// obstructor is the one thread that can let t go on, or nil.
func (t *thread) obstructor() *thread {
	c := t.checker
	if !c.course.IsBlockedForGood(t.Number) {
		return nil
	}
	request := c.course.Pending(t.Number)
	is := func(other *thread) bool { return other.Object == t.lockOwner() }
	switch t.awaitedOffset(request) {
	case actors.ClassOffset:
		return c.classes[c.machine.Reflected(request.Object)].by
	case actors.MonitorOffset:
		is = func(other *thread) bool { return other.Holds(request.Object) }
	case actors.WakeUpOffset:
		is = func(other *thread) bool { return other.Object == t.WaitsIn }
	}
	if i := slices.IndexFunc(c.started(), func(other *thread) bool { return other.Task != nil && is(other) }); i >= 0 {
		return c.threads[i]
	}
	return nil
}

// isBehindCycle reports whether the chain of the threads that t waits for never ends.
func (t *thread) isBehindCycle() bool {
	for range t.checker.started() {
		if t = t.obstructor(); t == nil {
			return false
		}
	}
	return true
}

// vainWaits counts the timed waits that a thread has made in a row from one state of the program's frames.
// What the library changes inside those calls, such as its nodes and deadlines, is no progress.
type vainWaits struct {
	callee *classloader.Method
	state  uint64
	count  int
}

func (t *thread) noteTimedWait() {
	own, callee := t.place()
	next := vainWaits{callee, t.checker.steerings.Hash(t.Java, t.libraryDepth(), t.blur), t.vain.count}
	if next != t.vain || own.Routine == nil || t.checker.world.Alone {
		next.count = 0
	}
	next.count++
	t.vain = next
}

// noteProgress is told of each write, and each look at a clock.
func (t *thread) noteProgress() {
	if t.vain.count > 0 {
		if _, callee := t.place(); callee != t.vain.callee {
			t.vain = vainWaits{}
		}
	}
}

// trackClock wraps a native method that tells the time.
func (c *Checker) trackClock(m *classloader.Method, native vm.Native) vm.Native {
	switch m.Class.Name + "." + m.Name {
	case "java/lang/System.nanoTime", "java/lang/System.currentTimeMillis", "jdk/internal/misc/VM.getNanoTimeAdjustment":
		return native.FollowedBy(func(func(int) uint64, uint64) {
			if t := c.running(); t != nil {
				t.noteProgress()
			}
		})
	}
	return native
}

// waitsInVain reports whether all threads that can still act have long done nothing else.
func (c *Checker) waitsInVain() bool {
	const enough = 100
	return !slices.ContainsFunc(c.started(), func(t *thread) bool {
		return c.course.Pending(t.Number) != nil && !c.course.IsBlockedForGood(t.Number) && t.vain.count < enough
	})
}
