package threads

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// locking is a thread's lock stack and its side of the monitor conversation.
type locking struct {
	locks   []LockEntry // the first is zero, so that the top can always be read
	monitor heap.Ref    // the object that the thread is blocked on or waits in
	enter   actors.Enter
	wait    actors.Wait
	exit    *actors.Exit
	notify  *actors.Notify
}

// lockSpins is how often a thread looks at a held lock before it asks main memory to queue it.
const lockSpins = 40

// Held lists the entries of the lock stack, oldest first. Those of the monitor that the thread waits in are among them.
func (t *Thread) Held() []LockEntry { return t.locks[1 : 1+(t.LockTop-mem.Of(&t.locks[0]))/8] }

func (t *Thread) setHeld(count int) { t.LockTop = mem.Of(&t.locks[count]) }

func (t *Thread) growLocks() {
	count := max(0, len(t.locks)-1)
	t.locks = append(t.locks, make([]LockEntry, max(8, len(t.locks)))...)
	t.LockEnd = mem.Of(&t.locks[len(t.locks)-1])
	t.setHeld(count)
}

func (t *Thread) pushLock(entry LockEntry) {
	if t.LockTop == t.LockEnd {
		t.growLocks()
	}
	t.LockTop += 8
	*mem.At[LockEntry](t.LockTop) = entry
}

func (t *Thread) newestEntry(object heap.Ref) int {
	for i, entry := range slices.Backward(t.Held()) {
		if entry.Object() == object {
			return i
		}
	}
	return -1
}

func (t *Thread) visitLocks(visit func(*heap.Ref)) {
	held := t.Held()
	for i := range held {
		visit(mem.At[heap.Ref](mem.Of(&held[i])))
	}
}

// Holds reports whether the thread owns the object's monitor.
func (t *Thread) Holds(object heap.Ref) bool { return t.newestEntry(object) >= 0 }

// Monitor is the object that the thread is blocked on or waits in, or null. Ask while the world is stopped.
func (t *Thread) Monitor() heap.Ref { return t.monitor }

// Lock enters a monitor. It is a safepoint.
func (t *Thread) Lock(object heap.Ref) {
	if t.supervisor != nil {
		t.lockSupervised(object)
		return
	}
	b := t.services.Heap.Base
	if b.Status(object)&heap.Locked != 0 && t.Holds(object) {
		t.pushLock(LockEntry(object) | Recursive)
		return
	}
	for range lockSpins {
		if status := b.Status(object); status&heap.Locked == 0 && b.SwapStatus(object, status, status|heap.Locked) {
			t.pushLock(LockEntry(object))
			t.noteLocked(object)
			return
		}
		actors.Relax()
	}
	t.monitor, t.BackOff = object, patient()
	t.contend()
	t.pushLock(LockEntry(t.monitor))
	t.monitor = heap.Null
}

// contend gets the lock of t.monitor from main memory.
func (t *Thread) contend() {
	t.program.SetState(Blocked)
	for got := retry; got == retry; got = t.block(entered | retry) {
		t.enter.Object = t.monitor
		t.services.MainMemory.Send(&t.enter)
	}
	t.program.SetState(Runnable)
	t.noteLocked(t.monitor)
}

// Unlock exits a monitor. It returns false if the thread does not own it. It is not a safepoint.
func (t *Thread) Unlock(object heap.Ref) bool {
	held, i := t.Held(), t.newestEntry(object)
	if i < 0 {
		return false
	}
	entry := held[i]
	t.setHeld(i + copy(held[i:], held[i+1:]))
	if entry&Recursive != 0 {
		return true
	}
	if t.supervisor != nil {
		t.supervisor.Unlock(object)
		return true
	}
	if t.noteUnlocking(object); t.services.Heap.ClearStatusBits(object, heap.Locked|heap.Contended)&heap.Contended != 0 {
		t.exit = actors.Reuse(t.exit)
		t.exit.Object = object
		t.services.MainMemory.Send(t.exit)
	}
	return true
}

// UnlockAll gives up the monitors that a thread still owns at its end.
func (t *Thread) UnlockAll() {
	for held := t.Held(); len(held) > 0; held = t.Held() {
		t.Unlock(held[len(held)-1].Object())
	}
}

// Notify wakes one or all of the threads that wait in a monitor that this thread owns.
func (t *Thread) Notify(object heap.Ref, all bool) {
	if t.supervisor != nil {
		t.supervisor.Notify(object, all)
		return
	}
	if t.services.Heap.Status(object)&heap.HasWaiters != 0 {
		t.notify = actors.Reuse(t.notify)
		t.notify.Object, t.notify.All = object, all
		t.services.MainMemory.Send(t.notify)
	}
}

// NotifyAll implements classloader.Thread.
func (t *Thread) NotifyAll(object heap.Ref) { t.Notify(object, true) }
