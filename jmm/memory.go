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
