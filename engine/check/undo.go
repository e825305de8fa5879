package check

import (
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
)

// leastArena is the room that an execution has for new objects.
const leastArena heap.Words = 64 << 20 / heap.WordSize

// undoLog restores the snapshot. New objects lie in an arena, which is wiped, and writes to older ones are logged.
//
// Loading or linking a class cannot be undone. After such an execution the arena and the writes of lasting code are kept,
// and make the next snapshot. The program's own writes are undone even then.
type undoLog struct {
	arena        heap.TLAB
	firstNewborn heap.Ref
	permanent    []span
	overwritten  []overwritten
	roots        uint64
	irreversible bool
}

type overwritten struct {
	at      jmm.Location
	value   uint64
	lasting bool
}

func (u *undoLog) isNewborn(object heap.Ref) bool {
	return u.firstNewborn <= object && object < u.arena.End &&
		!slices.ContainsFunc(u.permanent, func(s span) bool { return s.from <= object && object < s.to })
}

func (c *Checker) cannotUndo() bool { return c.irreversible || c.machine.Heap.RootsMade() != c.roots }

func (c *Checker) isOwnStatic(at jmm.Location) bool {
	if at.Object == heap.Null || !c.machine.Heap.IsPinned(at.Object) {
		return false
	}
	f := c.world.FieldAt(at.Object, at.Offset)
	return f != nil && f.IsStatic() && isOwn(f.Class)
}

// write changes the heap, which has the newest value of every variable.
func (t *thread) write(at jmm.Location, value uint64) {
	c, old := t.checker, jmm.Narrow(at.Kind, t.host.Load(at, jmm.Plain))
	t.private += vm.Mix(addressOf(at), value) - vm.Mix(addressOf(at), old)
	if at.Object != heap.Null && !c.isNewborn(at.Object) {
		entry := overwritten{at, old, t.setting().treatment == lasting && !c.isOwnStatic(at)}
		if at.Origin == jmm.ByVM && c.machine.Heap.IsPinned(at.Object) {
			// The VM writes to a mirror when it makes a class, and gives it its constants.
			entry.lasting, c.irreversible = true, c.irreversible || !c.isOwnStatic(at)
		}
		// A loop's counters must not fill the log.
		const recent = 4
		if entry.lasting || !slices.ContainsFunc(c.overwritten[max(0, len(c.overwritten)-recent):], func(e overwritten) bool { return e.at == at && !e.lasting }) {
			c.overwritten = append(c.overwritten, entry)
		}
	}
	t.host.Store(at, jmm.Plain, value)
}

// restore needs all players to be waiting for their next role.
func (c *Checker) restore() error {
	host, keep := jmm.Host{Base: c.machine.Heap.Base}, c.cannotUndo()
	for _, entry := range slices.Backward(c.overwritten) {
		if !keep || !entry.lasting {
			host.Store(entry.at, jmm.Plain, entry.value)
		}
	}
	if c.overwritten, c.permanent = c.overwritten[:0], c.permanent[:0]; keep {
		return c.takeSnapshot()
	}
	mem.Clear(host.Addr(c.firstNewborn), heap.Words(c.arena.Top-c.firstNewborn).Bytes())
	c.arena.Top = c.firstNewborn
	return nil
}

func (c *Checker) takeSnapshot() error {
	err := c.world.Do(func(main *vm.Thread) error {
		if heap.Words(c.arena.End-c.arena.Top) < leastArena {
			const size = leastArena + leastArena/4
			start := main.Allocate(size)
			if c.arena = (heap.TLAB{Top: start, End: start + heap.Ref(size)}); start == heap.Null || c.machine.Heap.Collections() > 0 {
				return errNeverSettles
			}
		}
		vm.SetField(main, main.Self, "threadLocals", heap.Null)
		for class := range c.classes {
			// An enum's constants are made anew.
			vm.SetField(main, class.Mirror, "enumConstants", heap.Null)
			vm.SetField(main, class.Mirror, "enumConstantDirectory", heap.Null)
		}
		return nil
	})
	c.firstNewborn, c.roots, c.irreversible = c.arena.Top, c.machine.Heap.RootsMade(), false
	return err
}
