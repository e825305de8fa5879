package jmm

import (
	"actorjvm/actors"
	"actorjvm/heap"
)

// Location is a field or an element. With a null Object, Offset is an address outside the heap.
type Location struct {
	Object heap.Ref
	Offset heap.Offset
	Kind   byte // a descriptor letter, with L for every reference
	Origin Origin
}

// Origin is who makes an access. Only a modelled memory cares.
type Origin uint8

// The origins.
const (
	ByVM         Origin = iota // the VM or a native method, for its own ends
	ByProgram                  // an instruction, or a native method that is given the program's data
	OfFinalField               // an instruction, on a final instance field
)

// Mode is the ordering of an access, as in java.lang.invoke.VarHandle.
type Mode = actors.Mode

// Access modes, weakest first.
const (
	Plain    = actors.Plain
	Opaque   = actors.Opaque
	Acquire  = actors.Acquire
	Release  = actors.Release
	Volatile = actors.Volatile
)

// Memory is one thread's way to the heap. Values are as in a frame's registers:
// a byte or short is sign-extended to 32 bits, and the upper half of any 32-bit value is zero.
// No call is a safepoint.
type Memory interface {
	// Direct reports whether the hardware's own loads and stores are right for this memory.
	// Only then are instructions quickened and methods compiled, which takes the seam out of their way.
	Direct() bool

	Load(at Location, mode Mode) uint64
	Store(at Location, mode Mode, value uint64)
	// CompareAndExchange works on kinds I, J and L. It returns the value that it found.
	CompareAndExchange(at Location, mode Mode, expected, value uint64) uint64
	// Fence is an acquire, a release or (with Volatile) a full fence.
	Fence(mode Mode)

	// Copy is a plain copy of count values of to's kind, between ranges that may overlap.
	Copy(to, from Location, count int)
	// ReadBytes and WriteBytes are plain accesses to primitive data.
	ReadBytes(to []byte, from Location)
	WriteBytes(to Location, from []byte)
}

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
