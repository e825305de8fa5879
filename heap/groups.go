package heap

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Group is the classes that are unloaded together, with their pinned objects and their roots.
// The nil Group is permanent.
//
// A marking starts from the roots and pinned objects of no group. When it meets a pinned object (groupOf) or
// an instance (Layout.Group) it calls reach, and if that says so, visitGroup. After reference processing
// it calls buryGroups. An evacuation keeps the young objects of all groups alive.
type Group struct {
	reached, dead atomic.Bool
	roots         []Root // guarded by rootTable.mu
	pinned        []int  // in pinnedObjects.objects, and guarded by its lock
}

type groupList struct {
	mu     sync.Mutex
	live   []*Group
	deaths atomic.Uint64
}

// NewGroup makes an empty group. Something must refer to one of its pinned objects by the next safepoint.
func (h *Heap) NewGroup() *Group {
	g := new(Group)
	h.groups.mu.Lock()
	defer h.groups.mu.Unlock()
	h.groups.live = append(h.groups.live, g)
	return g
}

// Dead reports whether a collection has found g unreachable. Its roots and reference fields then
// read as null, and its pinned objects stay readable until ReleaseGroup.
func (g *Group) Dead() bool { return g != nil && g.dead.Load() }

// GroupDeaths counts the groups that have died.
func (h *Heap) GroupDeaths() uint64 { return h.groups.deaths.Load() }

// ReleaseGroup frees the roots and pinned objects of a dead group for reuse. The heap must be still.
func (h *Heap) ReleaseGroup(g *Group) {
	for _, r := range g.roots {
		h.FreeRoot(r)
	}
	h.freePinned(g.pinned)
	g.roots, g.pinned = nil, nil
}

// reach reports whether the caller is the first to reach g in this trace, and so must visit it.
func (g *Group) reach() bool { return g != nil && !g.reached.Load() && !g.reached.Swap(true) }

// survives reports whether the trace so far keeps g.
func (g *Group) survives() bool { return g == nil || g.reached.Load() }

// visitGroup passes on the slots that live as long as g does, and returns how many roots and objects it has.
// The program may be running.
func (h *Heap) visitGroup(g *Group, visit func(*Ref)) int {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	h.pinned.mu.Lock()
	defer h.pinned.mu.Unlock()
	for _, r := range g.roots {
		visit(&h.roots.slots[r])
	}
	for _, i := range g.pinned {
		h.visitPinnedObject(&h.pinned.objects[i], visit)
	}
	return len(g.roots) + len(g.pinned)
}

// forgetReached ends a trace that is given up.
func (h *Heap) forgetReached() {
	h.groups.mu.Lock()
	defer h.groups.mu.Unlock()
	for _, g := range h.groups.live {
		g.reached.Store(false)
	}
}

// buryGroups ends a trace: the groups that it has not reached are dead.
func (h *Heap) buryGroups() {
	h.groups.mu.Lock()
	defer h.groups.mu.Unlock()
	h.groups.live = slices.DeleteFunc(h.groups.live, func(g *Group) bool {
		if g.reached.Swap(false) {
			return false
		}
		g.dead.Store(true)
		h.groups.deaths.Add(1)
		h.visitGroup(g, func(slot *Ref) { *slot = Null })
		return true
	})
}

// RootsIn lists what the root table keeps alive for as long as g is. The world must be stopped.
func (h *Heap) RootsIn(g *Group) (held []Ref) {
	if g == nil {
		h.roots.visit(strongRoot, func(slot *Ref) { held = append(held, *slot) })
		return held
	}
	for _, r := range g.roots {
		held = append(held, h.Deref(r))
	}
	return held
}
