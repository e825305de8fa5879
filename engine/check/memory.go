package check

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/snapshot"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/jmm/race"
)

// A plain access that is in no race can see only one write, and no other thread can tell when it happens. So it goes
// straight to the heap, and only the race detector hears of it. The first race in a group of variables spoils its execution;
// from then on main memory performs that group's accesses, like all that are not plain.

// group is a field of all instances of a class, a static field, or the elements that one method accesses in arrays of a class.
type group = uint64

const ofStatic, ofElement group = 1 << 63, 1 << 62

func (t *thread) groupOf(at jmm.Location, s *setting) group {
	if at.Object == heap.Null {
		return 0
	}
	switch class := t.java.ClassOf(at.Object); {
	case class == t.checker.machine.Area.ClassClass:
		return ofStatic | uint64(at.Object)<<24 | uint64(at.Offset)
	case !class.IsArray():
		return uint64(class.ID)<<32 | uint64(at.Offset)
	case s.accessor == nil:
		return ofElement | uint64(class.ID)<<32
	default:
		return ofElement | uint64(class.ID)<<32 | uint64(s.accessor.ID)
	}
}

func addressOf(at jmm.Location) uint64 { return uint64(at.Object)<<heap.WordShift + uint64(at.Offset) }

// route is how an access is to be made.
type route struct {
	modelled bool
	mode     jmm.Mode
	traits   actors.Traits
	group    group
}

// route checks an access for races if it goes straight to the heap. Otherwise perform does.
func (t *thread) route(at jmm.Location, mode jmm.Mode, op actors.Op) (r route) {
	c := t.checker
	if c.alone || at.Object == heap.Null && mode == jmm.Plain {
		return r
	}
	s := t.setting()
	if s.outside() || at.Origin == jmm.ByVM && mode == jmm.Plain {
		// The model must not miss a write to a variable that it has.
		return route{op != actors.Read && c.races.IsModelled(addressOf(at)), jmm.Opaque, actors.Immediate, 0}
	}
	r.mode, r.group = mode, t.groupOf(at, s)
	v := c.races.At(addressOf(at))
	deliberate, racy := c.racy[r.group]
	if r.modelled = mode != jmm.Plain || op == actors.Update || racy || v.Modelled; !r.modelled {
		t.detect(v, at, race.Access{Group: r.group, Writes: op != actors.Read, Plain: true}, 1)
		return r
	}
	v.Modelled = true
	if s.treatment == handoff || mode == jmm.Plain && (deliberate || s.treatment == cache || t.isLibrarys(at, s)) {
		r.mode, r.traits = trusted(mode, op, s.treatment == handoff || at.Kind == 'L'), actors.Fresh
	}
	if s.treatment == handoff && s.accessor.Class.Name == "java/util/concurrent/locks/StampedLock" {
		t.optimistic = s.accessor.Name == "tryOptimisticRead"
	}
	return r
}

// isLibrarys reports whether the library accesses an object of its own, which the program did not make.
func (t *thread) isLibrarys(at jmm.Location, s *setting) bool {
	if s.accessor == nil || isOwn(s.accessor.Class) || t.checker.isNewborn(at.Object) {
		return false
	}
	return !t.checker.isOwnStatic(at)
}

// trusted is the mode that stands for a deliberate race.
func trusted(mode jmm.Mode, op actors.Op, orders bool) jmm.Mode {
	switch {
	case mode == jmm.Volatile || op == actors.Update:
		return jmm.Volatile
	case !orders:
		return jmm.Opaque
	case op == actors.Read:
		return jmm.Acquire
	}
	return jmm.Release
}

func (t *thread) perform(at jmm.Location, r route, op actors.Op, value uint64) (found uint64) {
	c := t.checker
	a := actors.Action{Op: op, Mode: r.mode, Traits: r.traits, Variable: actors.Variable{Object: at.Object, Offset: at.Offset}, Value: value}
	if at.Kind == 'L' && !r.mode.Acquires() {
		a.Traits |= actors.Reference
	}
	if at.Origin == jmm.OfFinalField {
		a.Traits |= actors.Final
	}
	t.request.Initial = jmm.Narrow(at.Kind, t.host.Load(at, jmm.Plain))
	if found = t.ask(a); r.traits&actors.Immediate != 0 {
		return found
	}
	events := c.sampler.Execution.Events
	e := &events[len(events)-1]
	access := race.Access{Group: r.group, Writes: e.Writes(), Plain: r.mode == jmm.Plain}
	if c.reportsRaces && (op != actors.Read || !t.optimistic) && at.Origin != jmm.OfFinalField {
		access.Note = c.witness(t, e.ID, access.Plain)
	}
	t.detect(c.races.At(addressOf(at)), at, access, 0)
	if op == actors.Read && r.mode == jmm.Plain && classloader.ShiftOf(at.Kind) == 3 {
		const low = 1<<32 - 1
		a.Traits |= actors.SecondHalf | actors.Immediate
		found = found&low | t.ask(a)&^low
	}
	return found
}

// detect is given an access that is its thread's last event, or with ahead one that follows that.
func (t *thread) detect(v *race.Variable, at jmm.Location, a race.Access, ahead uint16) {
	c := t.checker
	before := c.sampler.Execution.Before(t.number)
	a.Thread, a.Count = uint8(t.number), before[t.number]+ahead
	for _, other := range c.races.Add(v, a, before) {
		for _, each := range [...]race.Access{other, a} {
			if _, known := c.racy[each.Group]; each.Plain && !known {
				c.racy[each.Group], c.learnt = c.isDeliberate(each.Group, at), true
			}
		}
		if a.Note != 0 && other.Note != 0 && !c.isSpoiled() {
			c.found = c.race(c.witnesses[other.Note], c.witnesses[a.Note])
			t.stop()
		}
	}
}

// Direct implements jmm.Memory.
func (t *thread) Direct() bool { return false }

// Load implements jmm.Memory.
func (t *thread) Load(at jmm.Location, mode jmm.Mode) uint64 {
	if t.checker.alone {
		return t.host.Load(at, jmm.Plain)
	}
	if mode == jmm.Plain && t.Straddles(at) {
		return t.LoadPieces(at)
	}
	if r := t.route(at, mode, actors.Read); r.modelled {
		return jmm.Widen(at.Kind, t.perform(at, r, actors.Read, 0))
	}
	return t.host.Load(at, jmm.Plain)
}

// Store implements jmm.Memory.
func (t *thread) Store(at jmm.Location, mode jmm.Mode, value uint64) {
	if mode == jmm.Plain && t.Straddles(at) {
		t.StorePieces(at, value)
		return
	}
	value = jmm.Narrow(at.Kind, value)
	if r := t.route(at, mode, actors.Write); r.modelled {
		if at.Origin == jmm.OfFinalField && !slices.Contains(t.unfrozen, at.Object) {
			t.unfrozen = append(t.unfrozen, at.Object)
		}
		t.perform(at, r, actors.Write, value)
	}
	t.write(at, value)
}

// Update implements jmm.Modelled.
func (t *thread) Update(at jmm.Location, mode jmm.Mode, compute jmm.Computation) uint64 {
	if r := t.route(at, mode, actors.Update); r.modelled {
		t.request.Compute = func(found uint64) (uint64, bool) {
			next, writes := compute(jmm.Widen(at.Kind, found))
			return jmm.Narrow(at.Kind, next), writes
		}
		t.perform(at, r, actors.Update, 0)
	}
	// An update sees the newest write, which the heap has.
	found := t.host.Load(at, jmm.Plain)
	if next, writes := compute(found); writes {
		t.write(at, jmm.Narrow(at.Kind, next))
	}
	return found
}

// CompareAndExchange implements jmm.Memory.
func (t *thread) CompareAndExchange(at jmm.Location, mode jmm.Mode, expected, value uint64) uint64 {
	return t.Update(at, mode, jmm.Exchange(expected, value))
}

// Fence implements jmm.Memory.
func (t *thread) Fence(mode jmm.Mode) {
	if !t.checker.alone && !t.setting().outside() {
		t.ask(actors.Action{Op: actors.Fence, Mode: mode})
	}
}

// Freeze implements jmm.Modelled.
func (t *thread) Freeze(object heap.Ref) {
	if i := slices.Index(t.unfrozen, object); i >= 0 {
		t.unfrozen = slices.Delete(t.unfrozen, i, i+1)
		t.ask(actors.Action{Op: actors.Freeze, Variable: actors.Variable{Object: object}})
	}
}

// ReadBytes implements jmm.Memory.
func (t *thread) ReadBytes(to []byte, from jmm.Location) { t.host.ReadBytes(to, from) }

// Copy implements jmm.Memory.
func (t *thread) Copy(to, from jmm.Location, count int) {
	snapshot.Elements{Java: t.java, Each: elementMemory{t}}.Copy(to, from, count)
}

// elementMemory counts what arraycopy and clone do to elements as its caller's doing.
type elementMemory struct{ thread *thread }

func (m elementMemory) Load(at jmm.Location, mode jmm.Mode) uint64 {
	at.Origin = jmm.ByProgram
	return m.thread.Load(at, mode)
}

func (m elementMemory) Store(at jmm.Location, mode jmm.Mode, value uint64) {
	at.Origin = jmm.ByProgram
	m.thread.Store(at, mode, value)
}
