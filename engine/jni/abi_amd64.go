package jni

import "actorjvm/heap/mem"

// The System V ABI for x86-64.
const (
	wordRegisters = 6
	// entrySize is the distance between the entry points, each of which is one call instruction.
	entrySize = 5
)

// incoming is a call from C, as its entry point has laid it out on C's stack.
//
//nolint:unused // only the assembly names the registers
type incoming struct {
	words  [wordRegisters]uint64
	floats [floatRegisters][2]uint64
	// after is the end of the entry point that was called.
	after mem.Addr
	arguments
	result uint64
	_      uint64 // the stack stays aligned to 16 bytes
}

// arguments is C's va_list. Reading takes the next argument.
type arguments struct {
	wordAt, floatAt  uint32
	stack, registers mem.Addr
}

func (a *arguments) word() uint64 { return a.take(&a.wordAt, 8, 8*wordRegisters) }

func (a *arguments) float() uint64 { return a.take(&a.floatAt, 16, 8*wordRegisters+16*floatRegisters) }

func (a *arguments) take(at *uint32, size, end uint32) uint64 {
	if *at < end {
		*at += size
		return *mem.At[uint64](a.registers.Plus(int(*at - size)))
	}
	return a.stacked()
}
