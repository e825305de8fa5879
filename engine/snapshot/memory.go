package snapshot

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// usage is who has touched an address. Main memory hears only of the addresses that some execution
// has shown to be shared: written by one thread, and read or written by another.
type usage struct {
	execution      uint32
	users, writers uint32 // sets of threads
	shared         bool
}

// shares notes an access, and reports whether it is main memory's to perform.
func (t *thread) shares(at jmm.Location, writes bool) bool {
	w := t.world
	if t.inVM() {
		return false
	}
	if at.Object == heap.Null {
		if writes {
			w.refuse("writes to memory outside the heap")
		}
		return false
	}
	address := t.Field(at.Object, at.Offset)
	u := w.usage[address]
	if u.shared || t.isLast() {
		return u.shared
	}
	before, self := u, uint32(1)<<t.request.Thread
	if u.execution != w.execution {
		u = usage{execution: w.execution}
	}
	if u.users |= self; writes {
		u.writers |= self
	}
	if u.shared = u.writers != 0 && u.users != self; u.shared {
		w.learnt = true
	}
	if u != before {
		w.usage[address] = u
	}
	return u.shared
}

func (t *thread) action(op actors.Op, at jmm.Location, mode jmm.Mode) actors.Action {
	a := actors.Action{Op: op, Mode: mode, Variable: actors.Variable{Object: at.Object, Class: t.ClassOf(at.Object), Offset: at.Offset}}
	if at.Kind == 'L' {
		a.Traits |= actors.Reference
	}
	if at.Origin == jmm.OfFinalField {
		a.Traits |= actors.Final
	}
	t.request.Initial = jmm.Narrow(at.Kind, t.Host.Load(at, jmm.Plain))
	return a
}

func (t *thread) stateAt(at jmm.Location) uint64 {
	if at.Origin == jmm.ByVM {
		return 0
	}
	return t.state()
}

// Load implements jmm.Memory.
func (t *thread) Load(at jmm.Location, mode jmm.Mode) uint64 {
	if mode == jmm.Plain && t.elements.Straddles(at) {
		return t.elements.LoadPieces(at)
	}
	if !t.shares(at, false) {
		return t.Host.Load(at, jmm.Plain)
	}
	read := t.action(actors.Read, at, mode)
	value := t.ask(read, t.stateAt(at))
	if mode == jmm.Plain && classloader.ShiftOf(at.Kind) == 3 && at.Origin != jmm.ByVM {
		const low = 1<<32 - 1
		read.Traits |= actors.SecondHalf
		value = value&low | t.ask(read, 0)&^low
	}
	return jmm.Widen(at.Kind, value)
}

// Store implements jmm.Memory.
func (t *thread) Store(at jmm.Location, mode jmm.Mode, value uint64) {
	if mode == jmm.Plain && t.elements.Straddles(at) {
		t.elements.StorePieces(at, value)
		return
	}
	shared := t.shares(at, true)
	if value = jmm.Narrow(at.Kind, value); shared {
		write := t.action(actors.Write, at, mode)
		if write.Value = value; at.Kind == 'L' && t.world.isNewborn(heap.Ref(value)) {
			write.Traits |= actors.Newborn
		}
		if at.Origin == jmm.OfFinalField && !slices.Contains(t.unfrozen, at.Object) {
			t.unfrozen = append(t.unfrozen, at.Object)
		}
		t.ask(write, 0)
	}
	t.write(at, value, shared)
}

// write changes the heap, which has the last value written of a shared variable too.
func (t *thread) write(at jmm.Location, value uint64, shared bool) {
	w, old := t.world, jmm.Narrow(at.Kind, t.Host.Load(at, jmm.Plain))
	if !shared {
		place := vm.Mix(uint64(at.Object), uint64(at.Offset))
		t.private += vm.Mix(place, value) - vm.Mix(place, old)
	}
	if at.Object != heap.Null && !w.isNewborn(at.Object) && !w.justLogged(at) {
		entry := overwritten{at: at, value: old}
		if w.machine.Heap.IsPinned(at.Object) {
			// The VM writes to a mirror when it makes a class.
			w.irreversible = w.irreversible || at.Origin == jmm.ByVM
			entry.always = at.Origin != jmm.ByVM && !t.inVM() && w.isOwnStatic(at)
		}
		w.undo = append(w.undo, entry)
	}
	t.Host.Store(at, jmm.Plain, value)
}

// justLogged keeps a loop's counters from filling the log.
func (w *World) justLogged(at jmm.Location) bool {
	const recent = 4
	return slices.ContainsFunc(w.undo[max(0, len(w.undo)-recent):], func(entry overwritten) bool { return entry.at == at })
}

func (w *World) isOwnStatic(at jmm.Location) bool {
	f := w.FieldAt(at.Object, at.Offset)
	return f != nil && f.IsStatic() && !f.Class.Loader.Privileged
}

// Update implements jmm.Modelled.
func (t *thread) Update(at jmm.Location, mode jmm.Mode, compute jmm.Computation) (found uint64) {
	shared := t.shares(at, true)
	if shared {
		t.request.Compute = func(found uint64) (uint64, bool) {
			next, writes := compute(jmm.Widen(at.Kind, found))
			return jmm.Narrow(at.Kind, next), writes
		}
		update := t.action(actors.Update, at, mode)
		if at.Kind == 'L' {
			// What a reference becomes does not depend on what it was.
			if next, _ := compute(0); t.world.isNewborn(heap.Ref(next)) {
				update.Traits |= actors.Newborn
			}
		}
		found = jmm.Widen(at.Kind, t.ask(update, t.stateAt(at)))
	} else {
		found = t.Host.Load(at, jmm.Plain)
	}
	if next, writes := compute(found); writes {
		t.write(at, jmm.Narrow(at.Kind, next), shared)
	}
	return found
}

// CompareAndExchange implements jmm.Memory.
func (t *thread) CompareAndExchange(at jmm.Location, mode jmm.Mode, expected, value uint64) uint64 {
	return t.Update(at, mode, jmm.Exchange(expected, value))
}

// ReadBytes implements jmm.Memory.
func (t *thread) ReadBytes(to []byte, from jmm.Location) {
	if t.inVM() {
		t.Host.ReadBytes(to, from)
	} else {
		t.elements.ReadBytes(to, from)
	}
}

// WriteBytes implements jmm.Memory.
func (t *thread) WriteBytes(to jmm.Location, from []byte) { t.elements.WriteBytes(to, from) }

// Copy implements jmm.Memory.
func (t *thread) Copy(to, from jmm.Location, count int) { t.elements.Copy(to, from, count) }

// Fence implements jmm.Memory.
func (t *thread) Fence(mode jmm.Mode) {
	if !t.inVM() {
		t.ask(actors.Action{Op: actors.Fence, Mode: mode}, t.state())
	}
}

// Freeze implements jmm.Modelled.
func (t *thread) Freeze(object heap.Ref) {
	if i := slices.Index(t.unfrozen, object); i >= 0 && !t.inVM() {
		t.unfrozen = slices.Delete(t.unfrozen, i, i+1)
		t.ask(actors.Action{Op: actors.Freeze, Variable: actors.Variable{Object: object}}, 0)
	}
}
