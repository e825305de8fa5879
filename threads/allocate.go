package threads

import (
	"time"

	"actorjvm/actors"
	"actorjvm/heap"
)

// A thread's TLABs start small and double, so that idle threads waste little of Eden.
const (
	firstTLAB heap.Words = 1 << 10 / heap.WordSize
	maxTLAB   heap.Words = 256 << 10 / heap.WordSize
)

// patience is how many collections an allocation may ask for before one must make room at any cost:
// to start a concurrent cycle, and to end its marking at a first or a second attempt.
const patience = 3

// MetadataCause is HotSpot's name for a collection that loading classes has brought about.
const MetadataCause = "Metadata GC Threshold"

// Allocate finds zeroed room for an object, or returns Null if even a full collection leaves none.
// It is a safepoint. The caller writes the header before the next one.
func (t *Thread) Allocate(size heap.Words) heap.Ref {
	if r := t.TLAB.Take(size); r != heap.Null {
		return r
	}
	if t.supervisor != nil {
		t.supervisor.Exhausted(size)
	}
	// A big object gets a chunk of its own, and the TLAB keeps what room it has.
	alone := size > maxTLAB/8
	if t.TLAB == (heap.TLAB{}) && !alone && t.mayWait() {
		t.services.Heap.NoteStack()
	}
	request := &t.allocation
	tlab := min(max(2*request.Want, firstTLAB), maxTLAB)
	for asked, stalled := 0, false; ; {
		request.Need, request.Want = size, tlab
		if alone {
			request.Want = 0
			t.pageInOld(size)
		}
		t.services.MainMemory.Send(request)
		t.awaitReply(allocated)
		request.Want = tlab
		if request.Granted && !t.pageIn(request) {
			continue
		}
		if request.Granted {
			chunk := t.services.Heap.Zeroed(request.Chunk)
			t.granted += int64(heap.Words(chunk.End - chunk.Top).Bytes())
			r := chunk.Take(size)
			if !alone {
				t.replaceTLAB(chunk)
			}
			return r
		}
		if stalled = !stalled && t.stall(size); stalled {
			continue
		}
		if asked++; !t.collect(heap.Request{Need: size, Patient: asked <= patience && t.mayWait()}, "", request.Collections) {
			return heap.Null
		}
	}
}

// mayWait is false where the order of threads must not depend on the collector's timing.
func (t *Thread) mayWait() bool { return t.ordering == nil && t.supervisor == nil }

// stall waits for the collector's concurrent work if that has fallen behind, and reports whether it has.
func (t *Thread) stall(need heap.Words) bool {
	wait := t.services.Heap.Stall(need)
	if wait == nil || !t.mayWait() {
		return false
	}
	var waited time.Duration
	start := time.Now()
	t.Outside(func() {
		wait()
		waited = time.Since(start)
	})
	t.services.Coordinator.Stalled(t, start, waited)
	return true
}

// pageIn takes a chunk's slow page faults where no pause has to wait for them.
// It returns false if a collection has taken the chunk back meanwhile.
func (t *Thread) pageIn(granted *actors.Allocate) bool {
	h := t.services.Heap
	if !t.mayWait() || !h.NeedsHugePage(granted.Chunk) {
		return true
	}
	t.Safely(func() { h.PageIn(granted.Chunk) })
	return h.Collections() == granted.Collections
}

func (t *Thread) pageInOld(size heap.Words) {
	if !t.mayWait() {
		return
	}
	if pageIn := t.services.Heap.PagingFor(size); pageIn != nil {
		t.Safely(pageIn)
	}
}

// CollectFully collects both generations. It is a safepoint. Nothing may move under a supervisor.
func (t *Thread) CollectFully(cause string) {
	if t.supervisor == nil {
		t.collect(heap.Request{Full: true}, cause, 0)
	}
}

// CollectClasses has the collector look for classes to unload, beside the program if it can. It is a safepoint.
func (t *Thread) CollectClasses() {
	if t.supervisor == nil {
		t.collect(heap.Request{Unload: true}, MetadataCause, 0)
	}
}

func (t *Thread) collect(request heap.Request, cause string, collections uint64) (fits bool) {
	message := &actors.Collect{From: t.address, Request: request, Cause: cause, Collections: collections}
	t.services.Coordinator.Send(message)
	t.block(done)
	return !message.OutOfMemory
}
