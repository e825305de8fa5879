package jni

import "actorjvm/heap/mem"

// The System V ABI for x86-64.
const (
	wordRegisters = 6
	// entrySize is the distance between the entry points, each of which loads its number and jumps.
	entrySize = 10
)

// incoming is a call from C, as its entry point has laid it out on C's stack.
//
//nolint:unused // only the assembly names the registers
type incoming struct {
	words  [wordRegisters]uint64
	floats [floatRegisters][2]uint64
	// ordinal is one more than the number of the entry point.
	ordinal int
	arguments
	result uint64
}

// entry is the number of the entry point.
func (in *incoming) entry() int { return in.ordinal - 1 }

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
