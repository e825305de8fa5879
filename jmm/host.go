package jmm

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Host is the memory whose working memory is the processor's: each access is the one instruction
// to which its message reduces. References are stored with release and loaded with acquire in any mode,
// so that not even a data race shows an object before its header and its final fields.
type Host struct{ heap.Base }

// Direct implements Memory.
func (Host) Direct() bool { return true }

func (h Host) address(at Location) mem.Addr {
	if at.Object == heap.Null {
		return mem.Addr(at.Offset)
	}
	return h.Field(at.Object, at.Offset)
}

// Load implements Memory.
func (h Host) Load(at Location, mode Mode) (value uint64) {
	if mem.WeakOrder && mode == Volatile {
		mem.FullFence() // the interpreter's volatile store holds back only a load that acquires
	}
	a := h.address(at)
	switch at.Kind {
	case 'Z':
		value = uint64(*mem.At[uint8](a))
	case 'B':
		value = uint64(uint32(*mem.At[int8](a)))
	case 'C':
		value = uint64(*mem.At[uint16](a))
	case 'S':
		value = uint64(uint32(*mem.At[int16](a)))
	case 'J', 'D':
		value = *mem.At[uint64](a)
	default:
		value = uint64(*mem.At[uint32](a))
	}
	if mode != Plain || at.Kind == 'L' {
		mem.AcquireFence()
	}
	return value
}

// Store implements Memory.
func (h Host) Store(at Location, mode Mode, value uint64) {
	if mode != Plain || at.Kind == 'L' {
		mem.ReleaseFence()
	}
	switch a := h.address(at); at.Kind {
	case 'Z':
		*mem.At[uint8](a) = uint8(value & 1)
	case 'B':
		*mem.At[uint8](a) = uint8(value)
	case 'C', 'S':
		*mem.At[uint16](a) = uint16(value)
	case 'J', 'D':
		*mem.At[uint64](a) = value
	default:
		*mem.At[uint32](a) = uint32(value)
		h.remember(at)
	}
	if mode == Volatile {
		mem.FullFence()
	}
}

func (h Host) remember(at Location) {
	if at.Kind == 'L' && at.Object != heap.Null {
		h.Remember(h.address(at))
	}
}

// CompareAndExchange implements Memory.
func (h Host) CompareAndExchange(at Location, _ Mode, expected, value uint64) uint64 {
	for a := h.address(at); ; {
		if at.Kind == 'J' {
			if atomic.CompareAndSwapUint64(mem.At[uint64](a), expected, value) {
				return expected
			}
		} else if atomic.CompareAndSwapUint32(mem.At[uint32](a), uint32(expected), uint32(value)) {
			h.remember(at)
			return expected
		}
		if found := h.Load(at, Volatile); found != expected {
			return found
		}
	}
}

// Fence implements Memory.
func (Host) Fence(mode Mode) {
	switch mode {
	case Acquire:
		mem.AcquireFence()
	case Release:
		mem.ReleaseFence()
	case Volatile:
		mem.FullFence()
	}
}

// Copy implements Memory.
func (h Host) Copy(to, from Location, count int) {
	bytes := count << classloader.ShiftOf(to.Kind)
	target, source := h.address(to), h.address(from)
	switch to.Kind {
	case 'B', 'Z':
		mem.Move(target, source, bytes)
	case 'L':
		mem.ReleaseFence()
		mem.MoveUntorn(target, source, bytes)
		h.RememberRange(target, bytes)
	default:
		mem.MoveUntorn(target, source, bytes)
	}
}

// ReadBytes implements Memory.
func (h Host) ReadBytes(to []byte, from Location) {
	if len(to) > 0 {
		copy(to, mem.Slice[byte](h.address(from), len(to)))
	}
}

// WriteBytes implements Memory.
func (h Host) WriteBytes(to Location, from []byte) {
	if len(from) > 0 {
		copy(mem.Slice[byte](h.address(to), len(from)), from)
	}
}
