package heap

import (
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
func (b Base) SetRoot(r Root, value Ref) {
	atomic.StoreUint32(mem.At[uint32](mem.Addr(b).Plus(r.Offset())), uint32(value))
}

// rootKind is one bit, so that kinds can be combined.
type rootKind uint8

const (
	strongRoot rootKind = 1 << iota
	weakRoot
	groupRoot
)

type rootTable struct {
	mu    sync.Mutex
	slots []Ref
	kinds []rootKind // one for each slot in use, from slot 1
	free  []Root
	made  atomic.Uint64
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

// NewWeakRoot follows an object without keeping it alive: a full collection may set it to null.
func (h *Heap) NewWeakRoot(value Ref) Root { return h.roots.add(value, weakRoot, nil) }

// Weaken makes a strong root weak. The heap must be still.
func (h *Heap) Weaken(r Root) {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	h.roots.kinds[r-1] = weakRoot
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
	t.slots[r], t.kinds[r-1] = value, kind
	if g != nil {
		g.roots = append(g.roots, r)
	}
	return r
}

// visit passes on the weak roots, or all the others, that refer to floor or above.
func (t *rootTable) visit(weak bool, floor Ref, visit func(*Ref)) {
	kinds := strongRoot | groupRoot
	if weak {
		kinds = weakRoot
	}
	t.visitKinds(kinds, floor, visit)
}

func (t *rootTable) visitKinds(kinds rootKind, floor Ref, visit func(*Ref)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, r := range t.slots[1 : len(t.kinds)+1] {
		if r >= floor && t.kinds[i]&kinds != 0 {
			visit(&t.slots[i+1])
		}
	}
}

// Roots is the rest of the VM, as the collector sees it.
type Roots interface {
	// VisitRoots passes each reference slot outside the heap to visit, once. With youngOnly it may
	// leave out slots that are known not to refer to the young generation. A slot may be a copy, made only to be traced.
	VisitRoots(youngOnly bool, visit func(*Ref))
}

// visitStrongRoots passes on every slot that keeps an object alive if every Group is.
func (h *Heap) visitStrongRoots(roots Roots, visit func(*Ref)) {
	h.roots.visit(false, 1, visit)
	h.visitPinned(h.pinned.start, h.pinned.top, visit)
	roots.VisitRoots(false, visit)
}
