package snapshot

import (
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// A thread that finds an unfair ReentrantLock held, queues and gets it later has done nothing but come late. So, under WholeCalls,
// a call of lock first waits at a gate, which is the monitor of the lock's synchronizer, until the last thread to pass has let go.
// That only delays threads, so it adds no outcome, and the real code still decides who has the lock: tryLock and the end of an await pass no gate.
// It saves the orders of the queue, and lets a loop that polls under the lock be idle.
//
// The gates are given up for good once the program does what could tell: it looks at a lock's queue or a thread's blocker,
// interrupts a thread that may be in one, or parks on the permit that a queue uses too.

const (
	reentrantLock = "java/util/concurrent/locks/ReentrantLock"
	unfairSync    = reentrantLock + "$NonfairSync"
)

// passGate comes before an update of a lock.
func (p *Player) passGate(lock heap.Ref) {
	if !p.world.gated || p.Java.ClassOf(lock).Name != unfairSync || !p.beginsToLock() || p.part.IsOutside() ||
		vm.Field[heap.Ref](p.world.main, lock, "exclusiveOwnerThread") == p.Object {
		return
	}
	compute := p.Request.Compute
	p.AtGate = lock
	p.enter(lock, p.stateAt(actors.Variable{Object: lock, Offset: actors.MonitorOffset}, 0))
	p.Request.Compute, p.AtGate, p.gates = compute, heap.Null, append(p.gates, lock)
}

// beginsToLock reports whether the thread is at the first try of a call that waits for as long as it takes.
func (p *Player) beginsToLock() bool {
	tries := false
	for r := range p.Java.Routines() {
		m := r.Method
		if tries || !m.Class.Loader.Privileged {
			return tries && (m.Name == "lock" || m.Name == "lockInterruptibly")
		}
		tries = m.Name == "initialTryLock"
	}
	return false
}

func (p *Player) leaveGate(lock heap.Ref) {
	if i := slices.Index(p.gates, lock); i >= 0 {
		p.gates = slices.Delete(p.gates, i, i+1)
		p.exit(lock)
	}
}

func (w *World) giveUpGates() {
	if w.gated {
		w.gated = false
		w.Learn()
	}
}

// looksAtQueue reports whether a volatile read of an object is for a question such as hasQueuedThreads.
func (p *Player) looksAtQueue(object heap.Ref) bool {
	if object == heap.Null || p.Java.ClassOf(object).Name != unfairSync {
		return false
	}
	for r := range p.Java.Routines() {
		if m := r.Method; m.Class.Name == reentrantLock {
			return strings.Contains(m.Name, "Queue")
		}
	}
	return false
}

// looksAtBlocker reports whether a read is that of LockSupport.getBlocker, which would name the lock of a queued thread.
func (p *Player) looksAtBlocker(at jmm.Location) bool {
	known := &p.Java.VM.Known
	return at.Offset == known.ThreadBlocker && at.Object != heap.Null && p.Java.ClassOf(at.Object).IsSubtypeOf(known.Thread)
}

// parksByItself is false in java.util.concurrent, whose loops bear a permit that is lost or left over.
func (p *Player) parksByItself() bool {
	for r := range p.Java.Routines() {
		if name := r.Method.Class.Name; name != "jdk/internal/misc/Unsafe" && name != "java/util/concurrent/locks/LockSupport" {
			return !strings.HasPrefix(name, "java/util/concurrent/")
		}
	}
	return true
}
