package snapshot

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// Route is how an access is made: straight to the heap, unless it is Modelled.
// The heap has the last write of every variable either way.
type Route struct {
	Modelled bool
	Mode     jmm.Mode
	Traits   actors.Traits
}

// Trusted is the route of an access whose races are deliberate. It is never stale, and if asked it orders what passes through it.
func Trusted(mode jmm.Mode, op actors.Op, orders bool) Route {
	r := Route{Modelled: true, Mode: jmm.Release, Traits: actors.Fresh}
	switch {
	case mode == jmm.Volatile || op == actors.Update:
		r.Mode = jmm.Volatile
	case !orders:
		r.Mode = jmm.Opaque
	case op == actors.Read:
		r.Mode = jmm.Acquire
	}
	return r
}

// AddressOf numbers a location.
func AddressOf(at jmm.Location) uint64 { return uint64(at.Object)<<heap.WordShift + uint64(at.Offset) }

func (p *Player) perform(at jmm.Location, r Route, op actors.Op, value uint64) (found uint64) {
	w, state := p.world, uint64(0)
	a := actors.Action{Op: op, Mode: r.Mode, Traits: r.Traits, Variable: actors.Variable{Object: at.Object, Offset: at.Offset}}
	lock := heap.Null
	if at.Object != heap.Null {
		if a.Class = p.Host.ClassOf(at.Object); w.Locks != EachAccess {
			lock = p.lockOf(at.Object)
		}
	}
	if lock != heap.Null {
		if op == actors.Update {
			p.passGate(at.Object)
		}
		p.joinStep(lock)
		a.Traits |= actors.Immediate | actors.Fresh
	}
	if op == actors.Write {
		a.Value = value
	} else if at.Origin != jmm.ByVM && lock == heap.Null {
		state = p.stateAt(a.Variable, 0)
	}
	if at.Kind == 'L' {
		a.Traits |= actors.Reference
	}
	if at.Kind == 'L' && w.Explored && w.IsNewborn(heap.Ref(value)) && !w.common.has(heap.Ref(value)) {
		a.Traits |= actors.Newborn
	}
	if at.Origin == jmm.OfFinalField {
		a.Traits |= actors.Final
	}
	p.Request.Initial = jmm.Narrow(at.Kind, p.Host.Load(at, jmm.Plain))
	found, p.lockStep.open = p.part.Ask(a, state), lock
	if p.part.Performed(at, r, op); op == actors.Read && r.Mode == jmm.Plain && classloader.ShiftOf(at.Kind) == 3 && at.Origin != jmm.ByVM && lock == heap.Null {
		const low = 1<<32 - 1
		a.Traits |= actors.SecondHalf | actors.Immediate
		found = found&low | p.part.Ask(a, 0)&^low
	}
	if w.Locks == WholeCalls && lock != heap.Null && lock == at.Object && op == actors.Write && at.Kind != 'L' && value == 0 {
		p.noteRelease(lock)
	}
	return jmm.Widen(at.Kind, found)
}

// Direct implements jmm.Memory.
func (p *Player) Direct() bool { return false }

// Load implements jmm.Memory.
func (p *Player) Load(at jmm.Location, mode jmm.Mode) (value uint64) {
	if p.world.Alone {
		return p.Host.Load(at, jmm.Plain)
	}
	if mode == jmm.Plain && p.Straddles(at) {
		return p.LoadPieces(at)
	}
	if p.world.gated && (mode == jmm.Volatile && p.looksAtQueue(at.Object) || p.looksAtBlocker(at)) {
		p.world.giveUpGates()
	}
	if r := p.part.Route(at, mode, actors.Read); r.Modelled {
		value = p.perform(at, r, actors.Read, 0)
	} else {
		value = p.Host.Load(at, jmm.Plain)
	}
	if p.world.Explored && mode == jmm.Volatile && value == uint64(threads.Runnable) && p.asksForState(at) {
		p.GiveUp("it asks for the state of a running thread")
	}
	return value
}

// asksForState reports whether a read is that of Thread.getState, on another thread.
func (p *Player) asksForState(at jmm.Location) bool {
	known := &p.Java.VM.Known
	if at.Offset != known.ThreadStatus || at.Object == p.Java.ThreadFields(p.Object) {
		return false
	}
	for r := range p.Java.Routines() {
		if r.Method.Class != known.Thread || r.Method.Name == "getState" {
			return r.Method.Class == known.Thread
		}
	}
	return false
}

func (p *Player) route(at jmm.Location, mode jmm.Mode, op actors.Op) Route {
	if p.world.Alone {
		return Route{}
	}
	return p.part.Route(at, mode, op)
}

// Store implements jmm.Memory.
func (p *Player) Store(at jmm.Location, mode jmm.Mode, value uint64) {
	if mode == jmm.Plain && p.Straddles(at) {
		p.StorePieces(at, value)
		return
	}
	value = jmm.Narrow(at.Kind, value)
	r := p.route(at, mode, actors.Write)
	if r.Modelled {
		if at.Origin == jmm.OfFinalField && !slices.Contains(p.unfrozen, at.Object) {
			p.unfrozen = append(p.unfrozen, at.Object)
		}
		p.perform(at, r, actors.Write, value)
	}
	p.write(at, r, value)
}

func (p *Player) write(at jmm.Location, r Route, value uint64) {
	if r.Modelled && p.Request.Superseded {
		return
	}
	old := jmm.Narrow(at.Kind, p.Host.Load(at, jmm.Plain))
	if (!r.Modelled || !p.world.Explored) && !p.followsLockState(at.Object) {
		p.private += vm.Mix(AddressOf(at), value) - vm.Mix(AddressOf(at), old)
	}
	p.log(at, old)
	p.Host.Store(at, jmm.Plain, value)
}

// Update implements jmm.Modelled.
func (p *Player) Update(at jmm.Location, mode jmm.Mode, compute jmm.Computation) (found uint64) {
	r := p.route(at, mode, actors.Update)
	if r.Modelled {
		p.Request.Compute = func(found uint64) (uint64, bool) {
			next, writes := compute(jmm.Widen(at.Kind, found))
			return jmm.Narrow(at.Kind, next), writes
		}
		// What a reference becomes does not depend on what it was.
		next, _ := compute(0)
		found = p.perform(at, r, actors.Update, next)
	} else {
		found = p.Host.Load(at, jmm.Plain)
	}
	if next, writes := compute(found); writes {
		p.write(at, r, jmm.Narrow(at.Kind, next))
	}
	return found
}

// CompareAndExchange implements jmm.Memory.
func (p *Player) CompareAndExchange(at jmm.Location, mode jmm.Mode, expected, value uint64) uint64 {
	return p.Update(at, mode, jmm.Exchange(expected, value))
}

// Fence implements jmm.Memory.
func (p *Player) Fence(mode jmm.Mode) {
	if !p.world.Alone && !p.part.IsOutside() {
		p.part.Ask(actors.Action{Op: actors.Fence, Mode: mode}, 0)
	}
}

// Freeze implements jmm.Modelled.
func (p *Player) Freeze(object heap.Ref) {
	if i := slices.Index(p.unfrozen, object); i >= 0 {
		p.unfrozen = slices.Delete(p.unfrozen, i, i+1)
		p.part.Ask(actors.Action{Op: actors.Freeze, Variable: actors.Variable{Object: object}}, 0)
	}
}
