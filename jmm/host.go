package jmm

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Host is the memory whose working memory is the processor's: each access is the one instruction
// to which its message reduces.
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
	if mode != Plain {
		h.Fence(Acquire)
	}
	return value
}

// Store implements Memory.
func (h Host) Store(at Location, mode Mode, value uint64) {
	if mode != Plain {
		h.Fence(Release)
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
		h.Fence(Volatile)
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

// Fence implements Memory. x86-64 needs an instruction only for a full fence, and any locked one will do.
func (Host) Fence(mode Mode) {
	if mode == Volatile {
		var word atomic.Uint32
		word.Add(0)
	}
}

// Copy implements Memory.
func (h Host) Copy(to, from Location, count int) {
	bytes := count << classloader.ShiftOf(to.Kind)
	target, source := h.address(to), h.address(from)
	if to.Kind == 'B' || to.Kind == 'Z' {
		mem.Move(target, source, bytes)
		return
	}
	mem.MoveUntorn(target, source, bytes)
	if to.Kind == 'L' {
		h.RememberRange(target, bytes)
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
