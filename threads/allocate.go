package threads

import (
	"actorjvm/actors"
	"actorjvm/heap"
)

// A thread's TLABs start small and double, so that idle threads waste little of Eden.
const (
	firstTLAB heap.Words = 1 << 10 / heap.WordSize
	maxTLAB   heap.Words = 256 << 10 / heap.WordSize
)

// Allocate finds zeroed room for an object, or returns Null if even a full collection leaves none.
// It is a safepoint. The caller writes the header before the next one.
func (t *Thread) Allocate(size heap.Words) heap.Ref {
	if r := t.TLAB.Take(size); r != heap.Null {
		return r
	}
	if t.supervisor != nil {
		t.supervisor.Exhausted(size)
	}
	request := &t.allocation
	tlab := min(max(2*request.Want, firstTLAB), maxTLAB)
	for {
		// A big object gets a chunk of its own, and the TLAB keeps what room it has.
		alone := size > maxTLAB/8
		request.Need, request.Want = size, tlab
		if alone {
			request.Want = 0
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
		if !t.collect(heap.Request{Need: size}, "", request.Collections) {
			return heap.Null
		}
	}
}

// pageIn takes a chunk's slow page faults where no pause has to wait for them.
// It returns false if a collection has taken the chunk back meanwhile.
func (t *Thread) pageIn(granted *actors.Allocate) bool {
	h := t.services.Heap
	if t.ordering != nil || t.supervisor != nil || !h.NeedsHugePage(granted.Chunk) {
		return true
	}
	t.becomeSafe()
	h.PageIn(granted.Chunk)
	t.becomeRunning()
	return h.Collections() == granted.Collections
}

// CollectFully collects both generations. It is a safepoint. Nothing may move under a supervisor.
func (t *Thread) CollectFully(cause string) {
	if t.supervisor == nil {
		t.collect(heap.Request{Full: true}, cause, 0)
	}
}

func (t *Thread) collect(request heap.Request, cause string, collections uint64) (fits bool) {
	message := &actors.Collect{From: t.address, Request: request, Cause: cause, Collections: collections}
	t.services.Coordinator.Send(message)
	t.block(done)
	return !message.OutOfMemory
}
