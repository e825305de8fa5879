package jni

import (
	"unsafe"

	"actorjvm/heap/mem"
)

// C's calling convention, both ways. purego's own calls pass neither variable arguments nor
// as many as a Java method may have, and its callbacks allocate and return no floating-point result.
// So these use the two routines that cgo's calls are made of, cgocall and crosscall2, which purego sets up.

//go:linkname cgocall runtime.cgocall
//go:noescape
func cgocall(function mem.Addr, argument unsafe.Pointer) int32

// callbackAddress is what crosscall2 takes for a function that is no closure.
func callbackAddress(callback func(*incoming)) mem.Addr {
	return **(**mem.Addr)(unsafe.Pointer(&callback))
}

const floatRegisters = 8

// addresses are those of the routine that makes an outgoing call, and of the first entry point.
func addresses() (caller, entries mem.Addr)

// outgoing is a call into C. It must not be on Go's stack, which may move meanwhile.
// It can be used again by a nested call.
type outgoing struct {
	function                mem.Addr
	words                   [wordRegisters]uint64
	floats                  [floatRegisters]uint64
	stack                   []uint64
	wordsUsed, floatsUsed   int
	wordResult, floatResult uint64
}

func isFloat(kind byte) bool { return kind == 'F' || kind == 'D' }

func (o *outgoing) begin(function mem.Addr) {
	o.function, o.stack, o.wordsUsed, o.floatsUsed = function, o.stack[:0], 0, 0
}

func (o *outgoing) add(kind byte, bits uint64) {
	switch {
	case isFloat(kind) && o.floatsUsed < floatRegisters:
		o.floats[o.floatsUsed] = bits
		o.floatsUsed++
	case !isFloat(kind) && o.wordsUsed < wordRegisters:
		o.words[o.wordsUsed] = bits
		o.wordsUsed++
	default:
		o.stack = append(o.stack, bits)
	}
}

func (o *outgoing) call(result byte) uint64 {
	caller, _ := addresses()
	if cgocall(caller, unsafe.Pointer(o)); isFloat(result) {
		return o.floatResult
	}
	return o.wordResult
}

// entry is the number of the entry point.
func (in *incoming) entry() int {
	_, entries := addresses()
	return int(in.after-entries)/entrySize - 1
}

func entryPoint(number int) mem.Addr {
	_, entries := addresses()
	return entries.Plus(number * entrySize)
}

// stacked takes the next argument that did not fit in a register.
func (a *arguments) stacked() uint64 {
	a.stack += 8
	return *mem.At[uint64](a.stack - 8)
}

func (a *arguments) int() int32 { return int32(a.word()) }

func (a *arguments) address() mem.Addr { return mem.Addr(a.word()) }

// list takes an argument that is itself a va_list.
func (a *arguments) list() arguments { return *mem.At[arguments](a.address()) }
