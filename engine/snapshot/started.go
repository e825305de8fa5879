package snapshot

import (
	"errors"
	"fmt"
	"slices"

	"actorjvm/actors"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

// casting names a started thread alike in all executions: it is the nth that its parent starts.
type casting struct{ parent, nth int }

// Divert is vm.Config.Divert. It gives the threads that the program starts to players.
func (w *World) Divert(object heap.Ref, task func(*vm.Thread) error) bool {
	parent := w.Current
	switch {
	case parent == nil && w.Part != nil:
		w.Refuse(errors.New("the test starts a thread outside its actors, which cannot be explored"))
		return false
	case parent == nil:
		return false
	case parent.part.IsOutside():
		return true // a cleaner, which has nothing to do where nothing is collected
	}
	var child *Player
	if w.Explored {
		child = parent.usualChild()
	} else {
		child = parent.freePlayer()
	}
	java := parent.Java
	child.Role = Role{Object: object, Daemon: vm.Field[bool](java, java.ThreadFields(object), "daemon") || java.IsVirtualThread(object)}
	child.Task = func(java *vm.Thread) error {
		child.OnVariable(actors.Action{Op: actors.Read, Mode: actors.Acquire, Traits: actors.Immediate | actors.Fresh}, object, actors.StartOffset, 0)
		return task(java)
	}
	w.cast = max(w.cast, child.Number+1)
	java.ShowLife(object, child.Java, threads.Runnable)
	start := actors.Action{Op: actors.Write, Mode: actors.Release, Traits: actors.Immediate, Value: uint64(child.Number)}
	if child.Daemon {
		start.Traits |= actors.Daemon
	}
	if w.Alone {
		w.Alone, w.common = false, span{parent.arena.from, java.TLAB.Top}
	}
	parent.OnVariable(start, object, actors.StartOffset, 0)
	return true
}

// usualChild is the same player in all executions, so that the thread's objects have the same addresses.
func (p *Player) usualChild() *Player {
	w, next := p.world, casting{p.Number, p.children}
	if p.children++; !slices.Contains(w.castings, next) {
		if w.Leads+len(w.castings) == len(w.Players) {
			p.GiveUp(fmt.Sprintf("it needs more than %d threads", len(w.Players)))
		}
		w.castings, w.learnt = append(w.castings, next), true
	}
	return w.Players[w.Leads+slices.Index(w.castings, next)]
}

// freePlayer takes a used one only if it must: the model orders all that one player does, which may hide a race.
func (p *Player) freePlayer() *Player {
	// A start may take any time, so it can wait for another thread to end.
	const mostWaits = 2000
	w := p.world
	if w.cast < len(w.Players) {
		return w.Players[w.cast]
	}
	for range mostWaits {
		if i := slices.IndexFunc(w.Players, func(other *Player) bool { return other.Task == nil }); i >= 0 {
			return w.Players[i]
		}
		p.part.Ask(actors.Action{Op: actors.Spin}, 0)
	}
	p.part.Refuse(fmt.Sprintf("has more than %d threads at once", len(w.Players)))
	return nil
}
