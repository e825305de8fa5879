package snapshot

import (
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/heap"
)

// The queue inside a lock of java.util.concurrent can be updated in thousands of orders that no caller can tell apart.
// So, under WholeCalls, a call of such a lock runs its real code in one step, until it returns, parks,
// lets go in a timed await or accesses anything else. The explorer tries every order of the steps on one lock. Each access in a step sees the
// newest write, and synchronizes as its mode says. A program's own AbstractQueuedSynchronizer is ordinary code.

// Locking is how finely the explorer interleaves the code of the library's locks.
type Locking uint8

// The ways of Locking.
const (
	EachAccess Locking = iota
	// ShortSteps has no gates, and also ends a step in a condition and in a lock's helpers. Older replay tokens name such executions.
	ShortSteps
	WholeCalls
)

// lockPart is what a class has to do with the library's locks.
type lockPart uint8

const (
	unclassified lockPart = iota
	noPart
	librarySynchronizer
	ownSynchronizer
	queueNode
	condition
)

// locks is what a world knows of them.
type locks struct {
	parts []lockPart // by class
	// queues has the synchronizer that each node of this execution belongs to, or null if that is the program's own.
	queues map[heap.Ref]heap.Ref
	// gated says that the gates have not been given up.
	gated bool
}

// lockStep is a thread's.
type lockStep struct {
	// last is the synchronizer that it has accessed last, and open the one whose step it is in.
	last, open heap.Ref
	actions    int
}

func (l *locks) partOf(class *classloader.Class) lockPart {
	if missing := int(class.ID) + 1 - len(l.parts); missing > 0 {
		l.parts = append(l.parts, make([]lockPart, missing)...)
	}
	if l.parts[class.ID] == unclassified {
		l.parts[class.ID] = classify(class)
	}
	return l.parts[class.ID]
}

func classify(class *classloader.Class) lockPart {
	for c := class; c != nil; c = c.Super {
		switch rest, found := strings.CutPrefix(c.Name, "java/util/concurrent/locks/AbstractQueued"); {
		case !found:
		case strings.HasSuffix(rest, "Node"):
			return queueNode
		case strings.Contains(rest, "$"):
			return condition
		case class.Loader.Privileged:
			return librarySynchronizer
		default:
			return ownSynchronizer
		}
	}
	return noPart
}

// lockOf is the library's synchronizer that an object is, or is queued in, or else null.
func (p *Player) lockOf(object heap.Ref) heap.Ref {
	l, step := &p.world.locks, &p.lockStep
	switch l.partOf(p.Java.ClassOf(object)) {
	case librarySynchronizer:
		step.last = object
		return object
	case ownSynchronizer:
		step.last = heap.Null
	case queueNode:
		if _, known := l.queues[object]; !known {
			l.queues[object] = step.last
		}
		return l.queues[object]
	case condition:
		if p.world.Locks == WholeCalls {
			return step.open // its lock guards it, so it needs no step of its own
		}
	}
	return heap.Null
}

// followsLockState reports whether an object's plain fields, such as a lock's owner, tell nothing that its state does not.
func (p *Player) followsLockState(object heap.Ref) bool {
	return p.world.Locks == WholeCalls && object != heap.Null && p.world.partOf(p.Java.ClassOf(object)) == librarySynchronizer
}

// joinStep comes before an access to a lock. A step that seems to spin is ended.
func (p *Player) joinStep(lock heap.Ref) {
	const mostActions = 64
	if step := &p.lockStep; step.open != lock || step.actions == mostActions {
		compute := p.Request.Compute
		p.orderStep(lock, p.stateAt(actors.Variable{Object: lock, Offset: actors.StepOffset}, 0))
		p.Request.Compute, step.actions = compute, 0
	}
	p.lockStep.actions++
}

// noteRelease follows the write that frees a lock. That ends the step of a timed await, which may take the lock again without parking.
func (p *Player) noteRelease(lock heap.Ref) {
	p.leaveGate(lock)
	p.lockStep.open = lock
	for r := range p.Java.Routines() {
		if m := r.Method; p.world.partOf(m.Class) == condition && strings.HasPrefix(m.Name, "await") && m.Descriptor != "()V" {
			p.lockStep.open = heap.Null
		}
	}
}

// endStepOutsideLock comes at each call and each turn of a loop, and ends the step unless that is within a call of a lock.
func (p *Player) endStepOutsideLock() {
	whole, newest := p.world.Locks == WholeCalls, true
	for f := range p.Java.Frames() {
		class, begins := f.Method.Class, newest && (!whole || f.Index == 0)
		if newest = false; begins || class.Name == "jdk/internal/misc/Unsafe" {
			continue
		}
		if p.world.partOf(class) != noPart {
			return
		} else if !whole || !class.Loader.Privileged {
			break
		}
	}
	p.lockStep.open = heap.Null
}

// orderStep lets the explorer put what the thread does next to an object, without main memory's choosing, in order with other such steps.
func (p *Player) orderStep(object heap.Ref, state uint64) {
	if p.world.Explored && !p.part.IsOutside() {
		p.Request.Compute = leaveOff
		p.OnVariable(actors.Action{Op: actors.Update, Mode: actors.Opaque, Traits: actors.Fresh}, object, actors.StepOffset, state)
	}
}
