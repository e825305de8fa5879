package heap

import "actorjvm/heap/mem"

// referenceFields are the fields of java.lang.ref.Reference that the collector knows.
type referenceFields struct{ referent, next, discovered Offset }

// SetReferenceFields names the fields of java.lang.ref.Reference.
func (h *Heap) SetReferenceFields(referent, next, discovered Offset) {
	h.references = referenceFields{referent, next, discovered}
}

// PendingReferences is the root of the cleared references that await the reference handler.
// They are linked through their discovered fields.
func (h *Heap) PendingReferences() Root { return h.pending }

// tracer is a collection in progress, as reference processing sees it.
type tracer interface {
	// survivor is where r is now, or Null if the trace has not reached it.
	survivor(r Ref) Ref
	// keepAlive traces from a slot.
	keepAlive(slot *Ref)
	// drain finishes tracing.
	drain()
}

// discoveries are the references that a trace met and did not follow.
type discoveries [strengths][]Ref

// note adds a reference, and returns the fields that the trace must still follow.
func (d *discoveries) note(r Ref, l *Layout) []Offset {
	d[l.Strength] = append(d[l.Strength], r)
	return l.strongRefs()
}

// adopt moves another worker's discoveries here.
func (d *discoveries) adopt(other *discoveries) {
	for strength, found := range other {
		d[strength], other[strength] = append(d[strength], found...), found[:0]
	}
}

// holdsWeakly reports whether a trace should skip the referent of r.
func (h *Heap) holdsWeakly(r Ref, strength Strength, softSince softTime) bool {
	switch strength {
	case Soft:
		return h.lastUse(r) < softSince
	case Final:
		// A final reference that has been queued once links to itself or to its queue.
		return *h.slot(r, h.references.next) == Null
	default:
		return true
	}
}

// processReferences clears and queues references in the order that java.lang.ref specifies.
func (h *Heap) processReferences(found *discoveries, t tracer) {
	h.clearDead(found, Soft, t)
	h.clearDead(found, Weak, t)
	for len(found[Final]) > 0 {
		// Judge them all before reviving any: one finalizable object may refer to another.
		var dead []Ref
		for _, r := range found[Final] {
			if !h.updateReferent(r, t) {
				dead = append(dead, r)
			}
		}
		found[Final] = nil
		for _, r := range dead {
			t.keepAlive(h.slot(r, h.references.referent))
			h.Remember(h.Field(r, h.references.referent))
			h.StoreRef(h.Field(r, h.references.next), r)
			h.enqueue(r)
		}
		t.drain()
	}
	// Revived objects may hold more soft and weak references.
	for _, strength := range [...]Strength{Soft, Weak, Phantom} {
		h.clearDead(found, strength, t)
	}
}

func (h *Heap) clearDead(found *discoveries, strength Strength, t tracer) {
	for _, r := range found[strength] {
		if !h.updateReferent(r, t) {
			*h.slot(r, h.references.referent) = Null
			h.enqueue(r)
		}
	}
	found[strength] = found[strength][:0]
}

// updateReferent points r at its referent's new place. It reports false if the referent is dead.
func (h *Heap) updateReferent(r Ref, t tracer) bool {
	slot := h.Field(r, h.references.referent)
	before := *mem.At[Ref](slot)
	if before == Null {
		return true // it has been cleared since a concurrent marker met it
	}
	now := t.survivor(before)
	if now != Null && now != before {
		h.StoreRef(slot, now)
	}
	return now != Null
}

func (h *Heap) enqueue(r Ref) {
	h.StoreRef(h.Field(r, h.references.discovered), h.Deref(h.pending))
	h.SetRoot(h.pending, r)
}
