package heap

import (
	"cmp"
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
func (b Base) SetRoot(r Root, value Ref) {
	atomic.StoreUint32(mem.At[uint32](mem.Addr(b).Plus(r.Offset())), uint32(value))
}

type rootTable struct {
	mu    sync.Mutex
	slots []Ref
	weak  []bool // one for each slot in use, from slot 1
	free  []Root
}

// NewRoot keeps an object alive until FreeRoot.
func (h *Heap) NewRoot(value Ref) Root { return h.roots.add(value, false) }

// NewWeakRoot follows an object without keeping it alive: a full collection may set it to null.
func (h *Heap) NewWeakRoot(value Ref) Root { return h.roots.add(value, true) }

// FreeRoot gives a root back.
func (h *Heap) FreeRoot(r Root) {
	t := &h.roots
	t.mu.Lock()
	defer t.mu.Unlock()
	t.slots[r] = Null
	t.free = append(t.free, r)
}

func (t *rootTable) add(value Ref, weak bool) (r Root) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := len(t.free); n > 0 {
		r, t.free = t.free[n-1], t.free[:n-1]
	} else {
		t.weak = append(t.weak, false)
		r = Root(len(t.weak))
	}
	t.slots[r], t.weak[r-1] = value, weak
	return r
}

// visit passes on the roots of one kind that refer to floor or above.
func (t *rootTable) visit(weak bool, floor Ref, visit func(*Ref)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, r := range t.slots[1 : len(t.weak)+1] {
		if r >= floor && t.weak[i] == weak {
			visit(&t.slots[i+1])
		}
	}
}

// Roots is the rest of the VM, as the collector sees it.
type Roots interface {
	// VisitRoots passes each reference slot outside the heap to visit, once. With youngOnly it may
	// leave out slots that are known not to refer to the young generation.
	VisitRoots(youngOnly bool, visit func(*Ref))
}

// pinnedObjects never move and never die. Class mirrors live here, so that
// static fields have fixed addresses.
type pinnedObjects struct {
	mu sync.Mutex
	space
	objects []pinnedObject // by address
}

type pinnedObject struct {
	ref, end Ref
	extra    []Offset
}

// NewPinned makes a pinned instance of size words, which holds references at extra besides its
// class's own. It returns Null when the space is full. Its class may be set later, by InitInstance,
// but before the first collection.
func (h *Heap) NewPinned(size Words, extra []Offset) Ref {
	p := &h.pinned
	p.mu.Lock()
	defer p.mu.Unlock()
	if size.Bytes() > p.free() {
		return Null
	}
	c := p.grant(size)
	p.objects = append(p.objects, pinnedObject{c.Start, c.End, extra})
	return c.Start
}

// visitPinned passes on the reference slots of the pinned objects that lie within [from, to).
func (h *Heap) visitPinned(from, to Ref, visit func(*Ref)) {
	objects := h.pinned.objects
	first, _ := slices.BinarySearchFunc(objects, from+1, func(o pinnedObject, r Ref) int { return cmp.Compare(o.end, r) })
	low, high := h.Addr(from), h.Addr(to)
	for _, o := range objects[first:] {
		if o.ref >= to {
			break
		}
		for _, offsets := range [...][]Offset{h.Layout(h.ClassOf(o.ref)).Refs, o.extra} {
			for _, at := range offsets {
				if slot := h.Field(o.ref, at); slot >= low && slot < high {
					visit(mem.At[Ref](slot))
				}
			}
		}
	}
}

// visitStrongRoots passes on every slot that keeps an object alive in a full collection.
func (h *Heap) visitStrongRoots(roots Roots, visit func(*Ref)) {
	h.roots.visit(false, 1, visit)
	h.visitPinned(h.pinned.start, h.pinned.top, visit)
	roots.VisitRoots(false, visit)
}
