package classloader

import (
	"iter"
	"slices"
	"sync/atomic"

	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// A loader's classes share one heap.Group, and a hidden class that is not strongly held has its own.

const (
	// classOverhead is what a class counts for beside its file, towards the next collection.
	classOverhead = 1 << 10
	// minGrowth is how many bytes of unloadable classes may always be added between two full collections.
	minGrowth = 4 << 20
)

// footprint counts the bytes of the classes that can be unloaded.
type footprint struct{ now, afterCollection atomic.Int64 }

// Group is the group that c is unloaded with, or nil if it is permanent.
func (c *Class) Group() *heap.Group { return c.Layout.Group }

// Unloaded reports whether a collection has found c unreachable.
func (c *Class) Unloaded() bool { return c.Group().Dead() }

// Retain keeps other loaded for as long as c is.
func (c *Class) Retain(other *Class) { c.area.retain(c.Group(), other) }

func (a *Area) retain(g *heap.Group, c *Class) {
	if c.Group() != nil && c.Group() != g {
		a.heap.NewRootIn(g, c.Mirror)
	}
}

// NewGroup makes the group of a loader that can be unloaded, and the object by which its ClassLoader holds it.
// If there is no room for that, the loader stays for good.
func (a *Area) NewGroup() (g *heap.Group, anchor heap.Ref) {
	g = a.heap.NewGroup()
	if anchor = a.heap.NewPinned(g, a.Object.Layout.Size, nil); anchor == heap.Null {
		return nil, heap.Null
	}
	a.heap.InitInstance(anchor, a.Object.ID)
	return g, anchor
}

// count adds c's size to the totals, or with a sign of -1 takes it off.
func (a *Area) count(c *Class, sign int64) {
	a.bytes.Add(sign * int64(c.fileSize))
	if c.Group() != nil && c.File != nil {
		a.unloadable.now.Add(sign * int64(c.fileSize+classOverhead))
	}
}

// WantsCollection reports, once, that the unloadable classes have doubled since the last full collection.
// They take little of the heap, so they would not cause one themselves.
func (a *Area) WantsCollection() bool {
	now, before := a.unloadable.now.Load(), a.unloadable.afterCollection.Load()
	return now > 2*before+minGrowth && a.unloadable.afterCollection.CompareAndSwap(before, now)
}

// NoteCollection tells WantsCollection that the classes on record have survived a full collection.
func (a *Area) NoteCollection() { a.unloadable.afterCollection.Store(a.unloadable.now.Load()) }

// Forget drops the unloaded classes and loaders, and frees their ids but for those that compiled code mentions.
// Nothing may still be using one, no inline cache may hold one, and the heap must be still.
func (a *Area) Forget(mentioned iter.Seq[heap.ClassID]) {
	groups := map[*heap.Group]struct{}{}
	var gone []*Class
	for _, c := range a.classes.Copy() {
		if c != nil && c.Unloaded() {
			gone, groups[c.Group()] = append(gone, c), struct{}{}
			a.count(c, -1)
			*c.Record() = Record{Table: mem.Of(a.noAnswers)}
		}
	}
	for _, l := range a.loaders.Copy() {
		if l != nil && l.Group.Dead() {
			groups[l.Group] = struct{}{}
			a.loaders.Vacate(int(l.ID), 1)
		}
	}
	a.NoteCollection()
	a.freeIDs(gone, mentioned)
	a.forgetModules()
	a.forgetSubclasses()
	a.constraints.forget()
	for g := range groups {
		a.heap.ReleaseGroup(g)
	}
}

func (a *Area) forgetModules() {
	for _, m := range a.modules.Copy() {
		if m == nil {
			continue
		}
		if m.unloaded() {
			a.modules.Vacate(int(m.ID), 1)
			continue
		}
		m.mu.Lock()
		m.reads.members = slices.DeleteFunc(m.reads.members, (*Module).unloaded)
		for i := range m.packages {
			exports := &m.packages[i].exports
			exports.members = slices.DeleteFunc(exports.members, (*Module).unloaded)
		}
		m.mu.Unlock()
	}
}

func (m *Module) unloaded() bool { return m.Loader.Group.Dead() }

func (a *Area) forgetSubclasses() {
	classes := a.awakeClasses()
	a.hierarchy.Lock()
	defer a.hierarchy.Unlock()
	for _, c := range classes {
		c.subclasses = slices.DeleteFunc(c.subclasses, (*Class).Unloaded)
		c.dropStoppedAssumptions()
	}
}

func (cs *constraints) forget() {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	unloaded := func(l *Loader) bool { return l.Group.Dead() }
	pruned := map[*agreement]bool{}
	for key, group := range cs.groups {
		if unloaded(key.loader) {
			delete(cs.groups, key)
		} else if !pruned[group] {
			pruned[group] = true
			group.loaders = slices.DeleteFunc(group.loaders, unloaded)
			if group.class != nil && group.class.Unloaded() {
				group.class = nil
			}
		}
	}
}
