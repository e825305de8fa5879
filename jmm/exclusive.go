package jmm

import "actorjvm/heap"

// Exclusive is the heap as it is, for threads that run one at a time. Other modelled memories build on it.
type Exclusive struct{ Host }

// Direct implements Memory.
func (Exclusive) Direct() bool { return false }

// Update implements Modelled.
func (e Exclusive) Update(at Location, _ Mode, compute Computation) uint64 {
	found := e.Load(at, Plain)
	if next, writes := compute(found); writes {
		e.Store(at, Plain, next)
	}
	return found
}

// Freeze implements Modelled.
func (Exclusive) Freeze(heap.Ref) {}
