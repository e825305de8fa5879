package heap

import (
	"slices"
	"sync"
	"sync/atomic"

	"actorjvm/heap/mem"
)

const maxRoots = 32 << 20

// Root is a slot of the root table: a reference that stays right across collections.
// The zero Root always reads as null.
type Root uint32

// Offset is the slot's distance from the heap's base.
func (r Root) Offset() int { return RootTableOffset + int(r)*RefSize }

// Deref reads a root.
func (b Base) Deref(r Root) Ref { return *mem.At[Ref](mem.Addr(b).Plus(r.Offset())) }

// SetRoot changes a root.
func (h *Heap) SetRoot(r Root, value Ref) {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	h.roots.set(r, value)
}

// rootKind is one bit, so that kinds can be combined.
type rootKind uint8

const (
	strongRoot rootKind = 1 << iota
	weakRoot
	groupRoot
	watchedRoot // is set besides one of the others

	anyRoot = strongRoot | weakRoot | groupRoot
)

type rootTable struct {
	mu    sync.Mutex
	slots []Ref
	kinds []rootKind // one for each slot in use, from slot 1
	free  []Root
	// watched is the table's card table: the roots that have been set since the last evacuation, or whose objects move soon.
	watched []Root
	made    atomic.Uint64
}

// RootsMade counts the roots that there have ever been.
func (h *Heap) RootsMade() uint64 { return h.roots.made.Load() }

// NewRoot keeps an object alive until FreeRoot.
func (h *Heap) NewRoot(value Ref) Root { return h.roots.add(value, strongRoot, nil) }

// NewRootIn keeps an object alive for as long as a group is. The root is freed with the group.
func (h *Heap) NewRootIn(g *Group, value Ref) Root {
	if g == nil {
		return h.NewRoot(value)
	}
	return h.roots.add(value, groupRoot, g)
}

// NewWeakRoot follows an object without keeping it alive: a trace of Old may set it to null.
func (h *Heap) NewWeakRoot(value Ref) Root { return h.roots.add(value, weakRoot, nil) }

// Weaken makes a strong root weak. The heap must be still.
func (h *Heap) Weaken(r Root) {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	h.roots.kinds[r-1] = h.roots.kinds[r-1]&watchedRoot | weakRoot
}

// FreeRoot gives a root back.
func (h *Heap) FreeRoot(r Root) {
	t := &h.roots
	t.mu.Lock()
	defer t.mu.Unlock()
	t.slots[r] = Null
	t.free = append(t.free, r)
}

func (t *rootTable) add(value Ref, kind rootKind, g *Group) (r Root) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.made.Add(1)
	if n := len(t.free); n > 0 {
		r, t.free = t.free[n-1], t.free[:n-1]
	} else {
		t.kinds = append(t.kinds, 0)
		r = Root(len(t.kinds))
	}
	t.kinds[r-1] = t.kinds[r-1]&watchedRoot | kind
	t.set(r, value)
	if g != nil {
		g.roots = append(g.roots, r)
	}
	return r
}

func (t *rootTable) set(r Root, value Ref) {
	atomic.StoreUint32((*uint32)(&t.slots[r]), uint32(value))
	t.watch(r)
}

func (t *rootTable) watch(r Root) {
	if kind := &t.kinds[r-1]; *kind&watchedRoot == 0 {
		*kind, t.watched = *kind|watchedRoot, append(t.watched, r)
	}
}

func (t *rootTable) watchAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := range t.kinds {
		t.watch(Root(i + 1))
	}
}

// visitWatched passes on the watched roots, and goes on watching those for which visit returns true.
func (t *rootTable) visitWatched(visit func(slot *Ref, weak bool) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watched = slices.DeleteFunc(t.watched, func(r Root) bool {
		if visit(&t.slots[r], t.kinds[r-1]&weakRoot != 0) {
			return false
		}
		t.kinds[r-1] &^= watchedRoot
		return true
	})
}

// visit passes on the roots of some kinds that are not null.
func (t *rootTable) visit(kinds rootKind, visit func(*Ref)) { t.visitSome(kinds, 0, maxRoots, visit) }

// visitSome is visit for up to count roots after the first skip. It returns how many it has looked at.
func (t *rootTable) visitSome(kinds rootKind, skip, count int, visit func(*Ref)) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	some := t.kinds[skip:min(skip+count, len(t.kinds))]
	for i, kind := range some {
		if slot := &t.slots[skip+i+1]; kind&kinds != 0 && *slot != Null {
			visit(slot)
		}
	}
	return len(some)
}

// Roots is the rest of the VM, as the collector sees it. A slot that it passes on may be a copy, made only to be traced.
type Roots interface {
	// VisitRoots passes each reference slot outside the heap to visit, once.
	VisitRoots(visit func(*Ref))
	// VisitChangedRoots is VisitRoots for an evacuation. Unless all is set, it may leave out a slot that has not
	// changed since its last call, if MovesSoon was false of the slot then. A slot that is passed to queue in
	// place of visit is updated by the end of the evacuation, by any worker.
	VisitChangedRoots(all bool, visit, queue func(*Ref))
}

// visitAllRoots passes on every slot outside the two generations, whether or not it keeps its object alive.
func (h *Heap) visitAllRoots(roots Roots, visit func(*Ref)) {
	h.roots.visit(anyRoot, visit)
	h.visitAllPinned(visit)
	roots.VisitRoots(visit)
}
