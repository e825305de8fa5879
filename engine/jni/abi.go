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

const (
	floatRegisters = 8
	// maxArguments is the JVMS's limit, and the JNIEnv and the class.
	maxArguments = 255 + 2
)

// addresses are those of the routine that makes an outgoing call, and of the first entry point.
func addresses() (caller, entries mem.Addr)

// outgoing is a call into C. It must not be on Go's stack, which may move meanwhile.
// It can be used again by a nested call.
type outgoing struct {
	function                mem.Addr
	floatsUsed, stackUsed   uint
	wordResult, floatResult uint64
	words                   [wordRegisters]uint64
	floats                  [floatRegisters]uint64
	stack                   [maxArguments]uint64
}

func isFloat(kind byte) bool { return kind == 'F' || kind == 'D' }

// begin takes the first argument, which is a word.
func (o *outgoing) begin(function mem.Addr, first uint64) {
	o.function, o.words[0], o.floatsUsed, o.stackUsed = function, first, 0, 0
}

// addBeyondWords takes an argument that does not go in words.
func (o *outgoing) addBeyondWords(kind byte, bits uint64) {
	if isFloat(kind) && o.floatsUsed < floatRegisters {
		o.floats[o.floatsUsed] = bits
		o.floatsUsed++
	} else {
		o.stack[o.stackUsed] = bits
		o.stackUsed++
	}
}

func (o *outgoing) call() {
	caller, _ := addresses()
	cgocall(caller, unsafe.Pointer(o))
}

// callWith calls a function of a few words.
func (o *outgoing) callWith(function mem.Addr, first uint64, rest ...uint64) uint64 {
	o.begin(function, first)
	copy(o.words[1:], rest)
	o.call()
	return o.wordResult
}

func (o *outgoing) result(kind byte) uint64 {
	if isFloat(kind) {
		return o.floatResult
	}
	return o.wordResult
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

func (a *arguments) next(kind byte) uint64 {
	if isFloat(kind) {
		return a.float()
	}
	return a.word()
}

func (a *arguments) int() int32 { return int32(a.word()) }

func (a *arguments) address() mem.Addr { return mem.Addr(a.word()) }

// list takes an argument that is itself a va_list.
func (a *arguments) list() arguments { return *mem.At[arguments](a.address()) }
