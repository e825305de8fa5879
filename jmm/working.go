package jmm

import (
	"runtime"

	"actorjvm/actors"
	"actorjvm/heap"
)

// bufferSize is how many plain writes a working memory holds back. One more makes them all visible to everyone.
const bufferSize = 128

// Working is a thread's working memory. The heap always has each variable's newest value, and serves as the cache:
// a plain read misses only if it is to ask main memory for an older value that it might see instead.
// Plain writes are buffered until the thread next synchronizes, misses or loses its turn.
type Working struct {
	Exclusive
	history *History
	flush   actors.Flush
	access  actors.Access
}

func variableOf(at Location) actors.Variable {
	// Accesses of different widths are not matched with each other.
	return actors.Variable{Object: at.Object, Class: heap.ClassID(at.Kind), Offset: at.Offset}
}

// enter comes before each access that the model sees.
func (w *Working) enter() {
	if h := w.history; h.active != w || h.turn <= 0 {
		w.Idle(0)
	}
	w.history.turn--
}

// Idle counts work that makes no access against the thread's turn, as so many accesses.
func (w *Working) Idle(accesses int) {
	h := w.history
	if h.active != w {
		h.switchTo(w)
	}
	if h.turn -= accesses; h.turn <= 0 {
		h.endTurn()
	}
}

func (w *Working) send(a *actors.Access) {
	w.flush.Access = a
	w.flush.Done.Store(false)
	// Main memory runs on this goroutine, unless a message from outside has it busy just now.
	for w.history.mainMemory.Send(&w.flush); !w.flush.Done.Load(); {
		runtime.Gosched()
	}
	w.flush.Buffered = w.flush.Buffered[:0]
}

// perform sends an action that sees the newest write.
func (w *Working) perform(op actors.Op, mode Mode, v actors.Variable, newest, value uint64) {
	w.access.Action = actors.Action{Thread: w.flush.Sender, Op: op, Mode: mode, Traits: actors.Fresh, Variable: v, Value: value}
	w.access.Initial = newest
	w.send(&w.access)
}

// ask sends a read that may see an older write.
func (w *Working) ask(mode Mode, v actors.Variable, newest uint64) uint64 {
	w.access.Action, w.access.Initial = actors.Action{Thread: w.flush.Sender, Op: actors.Read, Mode: mode, Variable: v}, newest
	w.send(&w.access)
	return w.access.Found
}

func (w *Working) buffer(entry actors.Buffered) {
	if len(w.flush.Buffered) == bufferSize {
		w.history.forget()
	}
	w.flush.Buffered = append(w.flush.Buffered, entry)
}

// Load implements Memory.
func (w *Working) Load(at Location, mode Mode) uint64 {
	if mode == Plain && at.Origin == ByVM {
		return w.Host.Load(at, Plain)
	}
	w.enter()
	newest := w.Host.Load(at, Plain)
	if h := w.history; h.asking && h.doubts.trouble(w.flush.Sender, at) && mode != Volatile && at.Origin != ByVM && h.random.IntN(2) == 0 {
		return w.ask(mode, variableOf(at), newest)
	}
	if mode != Plain {
		w.perform(actors.Read, mode, variableOf(at), newest, 0)
	}
	return newest
}

// Store implements Memory.
func (w *Working) Store(at Location, mode Mode, value uint64) {
	if mode != Plain || at.Origin != ByVM {
		w.enter()
		old := w.Host.Load(at, Plain)
		if value = Widen(at.Kind, Narrow(at.Kind, value)); mode == Plain {
			w.buffer(actors.Buffered{Op: actors.Write, Variable: variableOf(at), Old: old, Value: value})
		} else {
			w.perform(actors.Write, mode, variableOf(at), old, value)
		}
	}
	w.Host.Store(at, Plain, value)
}

// Update implements Modelled.
func (w *Working) Update(at Location, mode Mode, compute Computation) uint64 {
	w.enter()
	found := w.Host.Load(at, Plain)
	if value, writes := compute(found); writes {
		w.perform(actors.Update, mode, variableOf(at), found, Widen(at.Kind, Narrow(at.Kind, value)))
		w.Host.Store(at, Plain, value)
	} else if mode != Plain && mode != Release { // of which the read is a plain one
		w.perform(actors.Read, mode, variableOf(at), found, 0)
	}
	return found
}

// CompareAndExchange implements Memory.
func (w *Working) CompareAndExchange(at Location, mode Mode, expected, value uint64) uint64 {
	return w.Update(at, mode, Exchange(expected, value))
}

// Fence implements Memory.
func (w *Working) Fence(mode Mode) {
	w.enter()
	w.perform(actors.Fence, mode, actors.Variable{}, 0, 0)
}

// Freeze implements Modelled.
func (w *Working) Freeze(object heap.Ref) {
	w.enter()
	w.buffer(actors.Buffered{Op: actors.Freeze, Variable: actors.Variable{Object: object}})
}

// Locked implements threads.Ordering.
func (w *Working) Locked(object heap.Ref) {
	w.enter()
	w.perform(actors.Read, Acquire, actors.Variable{Object: object, Offset: actors.MonitorOffset}, 0, 0)
}

// Unlocking implements threads.Ordering.
func (w *Working) Unlocking(object heap.Ref) {
	if w.history.heap.IsPinned(object) {
		// This may be the end of a class's initialisation, which later users do not lock to see.
		w.Freeze(object)
	}
	w.enter()
	w.perform(actors.Write, Release, actors.Variable{Object: object, Offset: actors.MonitorOffset}, 0, 0)
}

// Woke ends a park. The thread sees all writes so far, and so those before the unpark.
func (w *Working) Woke() {
	w.enter()
	w.history.forget()
}
