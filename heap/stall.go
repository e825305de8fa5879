package heap

import (
	"slices"
	"sync"
)

// When concurrent work falls behind, a thread that needs a collection waits for it first. That is an allocation
// stall. The pause would otherwise have to do the same work, and would hold up the threads that do not allocate too.

// backlog is the pages that are still to be faulted in, and where stalled threads wait.
type backlog struct {
	mu      sync.Mutex
	changed sync.Cond
	// queued pages wait for a goroutine, and taken ones have one.
	queued, taken []extent
	// The next evacuation is not expected to touch the pages within spare.
	spare   extent
	working bool
}

// add queues pages for a goroutine that passes them to populate.
func (b *backlog) add(pages []extent, spare extent, populate func(extent)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.queued, b.spare = append(b.queued, pages...), spare; b.working || len(b.queued) == 0 {
		return
	}
	b.working = true
	go func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for len(b.queued) > 0 {
			b.work(max(0, slices.IndexFunc(b.queued, b.isUrgent)), populate)
		}
		b.working = false
	}()
}

func (b *backlog) isUrgent(pages extent) bool {
	return pages.start < b.spare.start || pages.start >= b.spare.end
}

// work populates one of the queued extents, and lets go of the lock meanwhile.
func (b *backlog) work(index int, populate func(extent)) {
	pages := b.queued[index]
	b.queued, b.taken = slices.Delete(b.queued, index, index+1), append(b.taken, pages)
	b.mu.Unlock()
	populate(pages)
	b.mu.Lock()
	index = slices.Index(b.taken, pages)
	b.taken = slices.Delete(b.taken, index, index+1)
	b.changed.Broadcast()
}

// drop returns once no page is being faulted in, and none will be.
func (b *backlog) drop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.queued = nil; len(b.taken) > 0; {
		b.changed.Wait()
	}
}

// progress has stalled threads look again.
func (b *backlog) progress() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changed.Broadcast()
}

// Stall tells a running thread whose allocation has been refused whether to wait before it asks for a collection.
// It returns nil, or a function that waits, which the thread calls while it is safe.
func (h *Heap) Stall(need Words) (wait func()) {
	if !h.plan.concurrent() {
		return nil
	}
	// Two more evacuations may come before the sweep frees anything.
	most, collections, b := h.old.limit-2*h.nextPromotion(), h.Collections(), &h.backlog
	if h.isLarge(need) {
		most -= h.old.rounded(need).Bytes()
	}
	behind := func() bool {
		// A cycle that wants a pause gets no further without one.
		cycle := h.cycling.Load() && !h.pauseWanted.Load() && h.old.used() > most
		return h.Collections() == collections && (cycle || slices.ContainsFunc(b.queued, b.isUrgent) || slices.ContainsFunc(b.taken, b.isUrgent))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !behind() {
		return nil
	}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for behind() {
			if i := slices.IndexFunc(b.queued, b.isUrgent); i >= 0 && len(b.taken) < len(h.evacuators) {
				b.work(i, h.populate)
			} else {
				b.changed.Wait()
			}
		}
	}
}
