package jni

import "actorjvm/heap/mem"

// AAPCS64, as on Linux: variable arguments are passed like the others, and a va_list as a pointer to a copy.
const (
	wordRegisters = 8
	// entrySize is the distance between the entry points, each of which saves its return address and makes a call.
	entrySize = 8
)

// incoming is a call from C, as its entry point has laid it out on C's stack.
//
//nolint:unused // only the assembly names the registers
type incoming struct {
	// link is C's return address, and scratch its R27, which Go's assembler takes for its own.
	link, scratch uint64
	words         [wordRegisters]uint64
	floats        [floatRegisters][2]uint64
	// after is the end of the entry point that was called.
	after mem.Addr
	arguments
	result uint64
}

// entry is the number of the entry point.
func (in *incoming) entry() int { return int(in.after-entryPoint(1)) / entrySize }

// arguments is C's va_list. Reading takes the next argument.
type arguments struct {
	stack, wordsEnd, floatsEnd mem.Addr
	// These count up to zero, from the ends.
	wordAt, floatAt int32
}

func (a *arguments) word() uint64 { return a.take(&a.wordAt, 8, a.wordsEnd) }

func (a *arguments) float() uint64 { return a.take(&a.floatAt, 16, a.floatsEnd) }

func (a *arguments) take(at *int32, size int32, end mem.Addr) uint64 {
	if *at < 0 {
		*at += size
		return *mem.At[uint64](end.Plus(int(*at - size)))
	}
	return a.stacked()
}
