package check

import (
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
type group uint64

const ofStatic, ofElement group = 1 << 63, 1 << 62

// accessor is the method of a group of elements, or zero.
func (g group) accessor() classloader.MethodID {
	if g&ofElement == 0 {
		return 0
	}
	return classloader.MethodID(g)
}

// origin is what the race detector keeps of an access for the checker.
type origin struct {
	group group
	// witness is zero if the access is not to be reported.
	witness witnessID
}

type access = race.Access[origin]

func (t *thread) groupOf(at jmm.Location, s *setting) group {
	if at.Object == heap.Null {
		return 0
	}
	switch class := t.Java.ClassOf(at.Object); {
	case class == t.checker.machine.Area.ClassClass:
		return ofStatic | group(at.Object)<<24 | group(at.Offset)
	case !class.IsArray():
		return group(class.ID)<<32 | group(at.Offset)
	case s.accessor == nil:
		return ofElement | group(class.ID)<<32
	default:
		return ofElement | group(class.ID)<<32 | group(s.accessor.ID)
	}
}

// Route implements snapshot.Part. It checks an access for races if it goes straight to the heap. Otherwise Performed does.
func (t *thread) Route(at jmm.Location, mode jmm.Mode, op actors.Op) (r snapshot.Route) {
	c := t.checker
	if op != actors.Read {
		t.noteProgress()
	}
	if at.Object == heap.Null && mode == jmm.Plain {
		if op != actors.Read && c.world.Explored && !t.IsOutside() {
			c.world.RaiseDoubt("it writes to memory outside the heap, which is not modelled")
		}
		return r
	}
	s := t.setting()
	if s.treatment == oneStep && c.world.Explored && t.countsThreads() {
		c.world.RaiseDoubt("it asks which threads are alive")
	}
	if s.outside() || at.Origin == jmm.ByVM && mode == jmm.Plain {
		// The model must not miss a write to a variable that it has.
		return snapshot.Route{Modelled: op != actors.Read && c.races.IsModelled(snapshot.AddressOf(at)), Mode: jmm.Opaque, Traits: actors.Immediate}
	}
	r.Mode, t.group = mode, t.groupOf(at, s)
	v := c.races.At(snapshot.AddressOf(at))
	deliberate, racy := c.racy[t.group]
	if !racy && mode == jmm.Plain && op == actors.Read && at.Kind == 'L' && c.course.Execution.IsBehindFinalField(t.Number, at.Object) {
		c.learnGroup(t.group, at)
	}
	if r.Modelled = mode != jmm.Plain || op == actors.Update || racy || v.Modelled; !r.Modelled {
		t.detect(v, at, access{Note: origin{group: t.group}, Writes: op != actors.Read, Plain: true}, 1)
		return r
	}
	v.Modelled = true
	if s.treatment == handoff || mode == jmm.Plain && (deliberate || s.treatment == cache || t.isLibrarys(at, s)) {
		r = snapshot.Trusted(mode, op, s.treatment == handoff || at.Kind == 'L')
	}
	if s.treatment == handoff && s.accessor.Class.Name == "java/util/concurrent/locks/StampedLock" {
		t.optimistic = s.accessor.Name == "tryOptimisticRead"
	}
	return r
}

// isLibrarys reports whether the library accesses an object of its own, which the program did not make.
func (t *thread) isLibrarys(at jmm.Location, s *setting) bool {
	if s.accessor == nil || t.checker.library.natureOf(s.accessor).own || t.checker.world.IsNewborn(at.Object) {
		return false
	}
	return !t.Reinitializes(at)
}

// Performed implements snapshot.Part.
func (t *thread) Performed(at jmm.Location, r snapshot.Route, op actors.Op) {
	c := t.checker
	if r.Traits&actors.Immediate != 0 {
		return
	}
	events := c.course.Execution.Events
	e := &events[len(events)-1]
	a := access{Note: origin{group: t.group}, Writes: e.Writes(), Plain: r.Mode == jmm.Plain}
	// After a read that goes ahead of its write, happens-before is not yet known.
	if c.reportsRaces = c.reportsRaces && !e.Early; c.reportsRaces && (op != actors.Read || !t.optimistic) && at.Origin != jmm.OfFinalField {
		a.Note.witness = c.noteWitness(t, e.ID, a.Plain)
	}
	t.detect(c.races.At(snapshot.AddressOf(at)), at, a, 0)
}

// learnGroup has main memory perform a group's accesses in later executions.
func (c *Checker) learnGroup(g group, member jmm.Location) {
	c.racy[g] = c.isDeliberate(g, member)
	c.world.Learn()
}

// detect is given an access that is its thread's last event, or with ahead one that follows that.
func (t *thread) detect(v *race.Variable, at jmm.Location, a access, ahead uint16) {
	c := t.checker
	before := c.course.Execution.Before(t.Number)
	a.Thread, a.Count = uint8(t.Number), before[t.Number]+ahead
	for _, other := range c.races.Add(v, a, before) {
		for _, each := range [...]access{other, a} {
			if _, known := c.racy[each.Note.group]; each.Plain && !known {
				c.learnGroup(each.Note.group, at)
			}
		}
		x, first, second := c.course.Execution, other.Note.witness, a.Note.witness
		if first != 0 && second != 0 && !c.world.Spoiled() && !x.Guarantees(&x.Events[c.witnesses[first].event]) {
			c.found = c.race(c.witnesses[first], c.witnesses[second])
			t.stop()
		}
	}
}

// Copy implements jmm.Memory.
func (t *thread) Copy(to, from jmm.Location, count int) {
	snapshot.Elements{Java: t.Java, Each: elementMemory{t}}.Copy(to, from, count)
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
