package jcstress

import (
	"fmt"
	"strings"
	"time"

	"actorjvm/actors"
	"actorjvm/engine/snapshot"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// actor is the snapshot.Part of an actor, of the arbiter, or of a thread that one of them starts.
type actor struct {
	*snapshot.Player
	program *program
	failure error
}

// usage is who has touched an address. Main memory hears only of the addresses that some execution
// has shown to be shared: written by one thread, and read or written by another.
type usage struct {
	execution      uint32
	users, writers model.Threads
	shared         bool
}

// Route implements snapshot.Part.
func (a *actor) Route(at jmm.Location, mode jmm.Mode, op actors.Op) snapshot.Route {
	shared := !a.InVM() && a.shares(at, op != actors.Read)
	if shared && mode != jmm.Volatile && !a.program.InsideLibrary && a.isInConcurrentLibrary() {
		return snapshot.Trusted(mode, op, true)
	}
	return snapshot.Route{Modelled: shared, Mode: mode}
}

// isInConcurrentLibrary reports whether java.util.concurrent has chosen an access's mode. It relies on fences
// and dependencies in ways that the model does not cover. The callers of its atomic classes choose for themselves.
func (a *actor) isInConcurrentLibrary() bool {
	for r := range a.Java.Routines() {
		name := r.Method.Class.Name
		accessesForCaller := r.Hidden || name == "jdk/internal/misc/Unsafe" ||
			strings.HasPrefix(name, "java/lang/invoke/") || strings.HasPrefix(name, "java/util/concurrent/atomic/Atomic")
		if !accessesForCaller {
			return strings.HasPrefix(name, "java/util/concurrent/")
		}
	}
	return false
}

func (a *actor) shares(at jmm.Location, writes bool) bool {
	p := a.program
	if at.Object == heap.Null {
		if writes && mem.Addr(at.Offset) != p.ThreadCounter {
			a.Refuse("writes to memory outside the heap")
		}
		return false
	}
	address := snapshot.AddressOf(at)
	u := p.usage[address]
	// The arbiter comes after all else, unless threads have been started.
	if u.shared || a.Number == p.Leads-1 && len(p.Cast()) == p.Leads {
		return u.shared
	}
	before, self := u, model.Threads(0).With(a.Number)
	if u.execution != p.execution {
		u = usage{execution: p.execution}
	}
	if u.users |= self; writes {
		u.writers |= self
	}
	if u.shared = u.writers != 0 && u.users != self || at.Kind == 'L' && p.stage.Execution.IsBehindFinalField(a.Number, at.Object); u.shared {
		p.Learn()
	}
	if u != before {
		p.usage[address] = u
	}
	return u.shared
}

// Begin implements snapshot.Part.
func (a *actor) Begin() {}

// Performed implements snapshot.Part.
func (a *actor) Performed(jmm.Location, snapshot.Route, actors.Op) {}

// Ask implements snapshot.Part. The site is the newest frame that is not the library's.
func (a *actor) Ask(action actors.Action, state uint64) uint64 {
	for f := range a.Java.Frames() {
		if !f.Method.Class.Loader.Privileged && !f.Hidden {
			action.Site = snapshot.SiteOf(f)
			break
		}
	}
	return a.Send(action, state)
}

// IsOutside implements snapshot.Part.
func (a *actor) IsOutside() bool { return a.InVM() }

// IsLasting implements snapshot.Part. Each snapshot has new state objects, so only static fields matter.
func (a *actor) IsLasting() bool { return true }

// Reinitializes implements snapshot.Part.
func (a *actor) Reinitializes(static jmm.Location) bool {
	f := a.program.FieldAt(static.Object, static.Offset)
	return !a.InVM() && f != nil && f.IsStatic() && !f.Class.Loader.Privileged
}

// Endure implements snapshot.Part.
func (a *actor) Endure(timeout time.Duration) (time.Duration, bool) { return timeout, false }

// Fail implements snapshot.Part.
func (a *actor) Fail(err error) { a.failure = a.Java.Describe(err) }

// Refuse implements snapshot.Part.
func (a *actor) Refuse(deed string) {
	a.program.Refuse(fmt.Errorf("the test %s, which cannot be explored", deed))
	a.GiveUp(deed)
}

// Exhausted implements threads.Supervisor.
func (a *actor) Exhausted(heap.Words) {
	deed := fmt.Sprintf("allocates more than %d MB", snapshot.LeastArena.Bytes()>>20)
	if a.InVM() && a.program.Spoiled() {
		a.Refuse(deed + " while a class is initialised")
	}
	a.GiveUp("a thread " + deed)
}

// ReadBytes implements jmm.Memory.
func (a *actor) ReadBytes(to []byte, from jmm.Location) {
	if a.InVM() {
		a.Host.ReadBytes(to, from)
	} else {
		a.Elements.ReadBytes(to, from)
	}
}
