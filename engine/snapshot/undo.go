package snapshot

import (
	"errors"
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// Nothing is copied. Each player allocates in an arena of its own, which is wiped, and writes to older objects are logged
// and undone. What the VM does only once, such as loading a class, cannot be undone. After such an execution the arenas
// and the lasting writes are kept, and make the next snapshot.

const (
	// LeastArena is the room that a thread has for new objects in an execution.
	LeastArena heap.Words = 64 << 20 / heap.WordSize
	// The odd part keeps the arenas' first objects out of each other's cache lines.
	arenaSize = LeastArena + LeastArena/4 + 200
	// YoungSize has room for all arenas, and for some to be replaced. It is only reserved.
	YoungSize = (model.MaxThreads + 16) * (80 << 20)

	mostSnapshots = 1000
)

// ErrNeverSettles says that no execution can be undone.
var ErrNeverSettles = errors.New("the program defines classes, or has the library intern new strings, each time that it runs, so it cannot be run from a snapshot")

type undoLog struct {
	overwritten []overwritten
	permanent   []span
	// common is what the first thread made while it was alone, which is the same in all executions.
	common span
	// oldest is the first address of any arena.
	oldest      heap.Ref
	roots       uint64
	threadsMade int64
	snapshots   int
	// irreversible says that the execution cannot be undone, and learnt that later ones will be run differently.
	irreversible, learnt bool
}

type overwritten struct {
	at      jmm.Location
	value   uint64
	lasting bool
}

// span is the objects from one address up to another.
type span struct{ from, to heap.Ref }

func (s span) has(object heap.Ref) bool { return s.from <= object && object < s.to }

// Keep says that the execution has done what cannot be undone.
func (w *World) Keep() { w.irreversible = true }

// Learn says that the execution has shown how later ones must be run.
func (w *World) Learn() { w.learnt = true }

// Spoiled implements explore.Program: the execution changes what later ones start from, and nothing that it shows counts.
func (w *World) Spoiled() bool { return w.learnt || w.cannotUndo() }

func (w *World) cannotUndo() bool { return w.irreversible || w.machine.Heap.RootsMade() != w.roots }

// Version implements explore.Program.
func (w *World) Version() uint64 {
	version := vm.Mix(w.roots, uint64(w.main.TLAB.Top))
	for _, p := range w.Players {
		version = vm.Mix(version, uint64(p.arena.from))
	}
	return version
}

// IsNewborn reports whether an object is gone after the execution, or is of no further use.
func (w *World) IsNewborn(object heap.Ref) bool {
	return object >= w.oldest && slices.ContainsFunc(w.Cast(), func(p *Player) bool { return p.arena.has(object) }) &&
		!slices.ContainsFunc(w.permanent, func(s span) bool { return s.has(object) })
}

// Perpetuate treats what the player has allocated since an address as older than the execution, so that changes to it are undone.
func (p *Player) Perpetuate(from heap.Ref) {
	if to := p.Java.TLAB.Top; from < to {
		p.world.permanent = append(p.world.permanent, span{from, to})
	}
}

// log notes a value that is about to be overwritten.
func (p *Player) log(at jmm.Location, old uint64) {
	w := p.world
	if at.Object == heap.Null || w.IsNewborn(at.Object) {
		return
	}
	entry, pinned := overwritten{at, old, p.part.IsLasting()}, w.machine.Heap.IsPinned(at.Object)
	if pinned && at.Origin == jmm.ByVM {
		// The VM writes to a mirror when it makes a class, and gives it its constants.
		entry.lasting, w.irreversible = true, w.irreversible || !p.part.Reinitializes(at)
	} else if pinned && entry.lasting {
		entry.lasting = !p.part.Reinitializes(at)
	}
	// A loop's counters must not fill the log.
	const recent = 4
	for _, earlier := range w.overwritten[max(0, len(w.overwritten)-recent):] {
		if earlier.at == at && earlier.lasting == entry.lasting {
			return
		}
	}
	w.overwritten = append(w.overwritten, entry)
}

// Restore implements explore.Program. All players must be waiting for their next role.
func (w *World) Restore() (changed bool, err error) {
	changed, keep := w.Spoiled(), w.cannotUndo()
	for _, entry := range slices.Backward(w.overwritten) {
		if !keep || !entry.lasting {
			w.host.Store(entry.at, jmm.Plain, entry.value)
		}
	}
	used := w.Cast()
	w.overwritten, w.permanent, w.waiting = w.overwritten[:0], w.permanent[:0], w.waiting[:0]
	w.cast, w.learnt, w.doubt, w.named = w.Leads, false, "", naming{}
	clear(w.interned)
	if clear(w.queues); keep {
		return true, w.takeSnapshot()
	}
	for _, p := range used {
		mem.Clear(w.host.Addr(p.arena.from), heap.Words(p.Java.TLAB.Top-p.arena.from).Bytes())
		p.Java.TLAB.Top = p.arena.from
	}
	*mem.At[int64](w.ThreadCounter) = w.threadsMade
	return changed, nil
}

func (w *World) takeSnapshot() error {
	if w.snapshots++; w.snapshots > mostSnapshots {
		return ErrNeverSettles
	}
	err := w.Do(func(main *vm.Thread) error {
		if err := w.renewArenas(main); err != nil {
			return err
		}
		return w.Prepare(main)
	})
	if err == nil && w.machine.Heap.Collections() > 0 {
		return errors.New("the program fills the heap or calls System.gc while it is set up, so it cannot be run from a snapshot")
	}
	w.roots, w.threadsMade, w.irreversible = w.machine.Heap.RootsMade(), *mem.At[int64](w.ThreadCounter), false
	w.initiations = w.machine.Area.Initiations()
	return err
}

func (w *World) renewArenas(main *vm.Thread) error {
	short := slices.DeleteFunc(slices.Clone(w.Players), func(p *Player) bool { return heap.Words(p.Java.TLAB.End-p.Java.TLAB.Top) >= LeastArena })
	if len(short) > 0 {
		next := main.Allocate(heap.Words(len(short)) * arenaSize)
		if next == heap.Null || w.machine.Heap.Collections() > 0 {
			return ErrNeverSettles
		}
		for _, p := range short {
			p.Java.TLAB = heap.TLAB{Top: next, End: next + heap.Ref(arenaSize)}
			next += heap.Ref(arenaSize)
		}
	}
	w.oldest = w.Players[0].Java.TLAB.Top
	for _, p := range w.Players {
		p.arena, w.oldest = span{p.Java.TLAB.Top, p.Java.TLAB.End}, min(w.oldest, p.Java.TLAB.Top)
	}
	return nil
}
