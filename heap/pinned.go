package heap

import (
	"cmp"
	"slices"
	"sync"

	"actorjvm/heap/mem"
)

// pinnedObjects never move, and die only with their Group. Class mirrors live here, so that
// static fields have fixed addresses.
type pinnedObjects struct {
	mu sync.Mutex
	space
	objects []pinnedObject  // by address
	vacant  map[Words][]int // the objects of released groups, by size
}

type pinnedObject struct {
	ref, end Ref
	extra    []Offset
	group    *Group
}

// NewPinned makes a pinned instance of size words in a group, which holds references at extra besides
// its class's own. It returns Null when the space is full. Its class may be set later, by InitInstance,
// but before the next collection.
func (h *Heap) NewPinned(g *Group, size Words, extra []Offset) Ref {
	p := &h.pinned
	p.mu.Lock()
	defer p.mu.Unlock()
	i := len(p.objects)
	if vacant := p.vacant[size]; len(vacant) > 0 {
		i, p.vacant[size] = vacant[len(vacant)-1], vacant[:len(vacant)-1]
		mem.Clear(h.Addr(p.objects[i].ref), size.Bytes())
	} else if size.Bytes() > p.free() {
		return Null
	} else {
		c := p.grant(size)
		p.objects = append(p.objects, pinnedObject{ref: c.Start, end: c.End})
	}
	o := &p.objects[i]
	if o.extra, o.group = extra, g; g != nil {
		g.pinned = append(g.pinned, i)
	}
	return o.ref
}

func (h *Heap) freePinned(indexes []int) {
	p := &h.pinned
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.vacant == nil {
		p.vacant = map[Words][]int{}
	}
	for _, i := range indexes {
		size := Words(p.objects[i].end - p.objects[i].ref)
		p.vacant[size] = append(p.vacant[size], i)
	}
}

// from lists the objects that end above r.
func (p *pinnedObjects) from(r Ref) []pinnedObject {
	first, _ := slices.BinarySearchFunc(p.objects, r+1, func(o pinnedObject, r Ref) int { return cmp.Compare(o.end, r) })
	return p.objects[first:]
}

// groupOf is the group of the pinned object that holds r.
func (h *Heap) groupOf(r Ref) *Group {
	h.pinned.mu.Lock()
	defer h.pinned.mu.Unlock()
	return h.pinned.from(r)[0].group
}

func (h *Heap) visitAllPinned(visit func(*Ref)) {
	for i := range h.pinned.objects {
		h.visitPinnedObject(&h.pinned.objects[i], visit)
	}
}

// visitPermanentPinned looks at up to count pinned objects after the first skip, and returns how many.
// It passes on the slots of those that belong to no group. The program may be running.
func (h *Heap) visitPermanentPinned(skip, count int, visit func(*Ref)) int {
	p := &h.pinned
	p.mu.Lock()
	defer p.mu.Unlock()
	some := p.objects[skip:min(skip+count, len(p.objects))]
	for i := range some {
		if some[i].group == nil {
			h.visitPinnedObject(&some[i], visit)
		}
	}
	return len(some)
}

func (h *Heap) visitPinnedObject(o *pinnedObject, visit func(*Ref)) {
	for _, offsets := range [...][]Offset{h.Layout(h.ClassOf(o.ref)).Refs, o.extra} {
		for _, at := range offsets {
			visit(h.slot(o.ref, at))
		}
	}
}

// visitPinned passes on the reference slots within [from, to), each with its group.
func (h *Heap) visitPinned(from, to Ref, visit func(*Group, *Ref)) {
	low, high := h.Addr(from), h.Addr(to)
	for objects := h.pinned.from(from); len(objects) > 0 && objects[0].ref < to; objects = objects[1:] {
		h.visitPinnedObject(&objects[0], func(slot *Ref) {
			if at := mem.Of(slot); at >= low && at < high {
				visit(objects[0].group, slot)
			}
		})
	}
}
