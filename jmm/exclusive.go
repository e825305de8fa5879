package jmm

import "actorjvm/heap"

// Modelled is a Memory that is not Direct. It is told what the hardware would need no telling of.
type Modelled interface {
	Memory
	// Update reads a value of any kind and replaces it in one step, unless compute declines. It gives what it read.
	Update(at Location, mode Mode, compute Computation) uint64
	// Freeze is the end of a constructor of a class that declares final fields.
	Freeze(object heap.Ref)
}

// Computation is what an update makes of the value that it finds.
type Computation = func(found uint64) (next uint64, writes bool)

// Exchange is the Computation of a compare-and-exchange.
func Exchange(expected, value uint64) Computation {
	return func(found uint64) (uint64, bool) { return value, found == expected }
}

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

// Narrow is the bits of a register that a location of a kind keeps.
func Narrow(kind byte, value uint64) uint64 {
	switch kind {
	case 'Z':
		return value & 1
	case 'B':
		return uint64(uint8(value))
	case 'C', 'S':
		return uint64(uint16(value))
	case 'J', 'D':
		return value
	}
	return uint64(uint32(value))
}

// Widen is what a register holds after loading such bits.
func Widen(kind byte, bits uint64) uint64 {
	switch kind {
	case 'B':
		return uint64(uint32(int8(bits)))
	case 'S':
		return uint64(uint32(int16(bits)))
	}
	return bits
}
