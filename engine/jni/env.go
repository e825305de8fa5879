package jni

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// maxDepth bounds the nesting of calls into C, so that C's stack does not overflow.
const maxDepth = 2000

// env is a thread's JNIEnv.
type env struct {
	face // first, since C knows an env by its address
	*vm.Thread

	activation
	depth    int
	out      outgoing
	locals   []vm.Handle
	frames   []localFrame
	deleted  []int // locals that can be used again, by frame
	critical int
	// detach ends a thread that C has attached.
	detach func()
}

// activation is the state of the newest call into C.
type activation struct {
	exception vm.Handle
	// class lends FindClass its loader. Nil means the system class loader.
	class *classloader.Class
	// floor is how many of the local frames PopLocalFrame must leave.
	floor int
}

func (e *env) enterC() {
	if e.critical == 0 {
		e.GoOutside()
	}
}

func (e *env) leaveC() {
	if e.critical == 0 {
		e.ComeInside()
	}
}

func (e *env) activate(class *classloader.Class) {
	e.pushFrame()
	e.activation = activation{e.Keep(heap.Null), class, len(e.frames)}
}

// callC calls a function on behalf of a class. prepare adds the arguments.
func (e *env) callC(class *classloader.Class, function mem.Addr, result byte, prepare func()) (bits uint64, err error) {
	if e.depth >= maxDepth {
		return 0, &classloader.Error{Class: "java/lang/StackOverflowError"}
	}
	outer, critical := e.activation, e.critical
	e.depth, e.critical = e.depth+1, 0
	e.activate(class)
	e.out.begin(function)
	prepare()
	e.enterC()
	bits = e.out.call(result)
	e.leaveC()
	if exception := e.exception.Get(); exception != heap.Null {
		bits, err = 0, e.ThrowObject(exception)
	} else {
		bits = e.fromC(result, bits)
	}
	e.popFramesTo(e.floor - 1)
	e.activation, e.critical, e.depth = outer, critical, e.depth-1
	return bits, err
}

// fromC turns a value from C, whose unused bits are undefined, into one for a register.
func (e *env) fromC(kind byte, bits uint64) uint64 {
	switch kind {
	case 'Z':
		return vm.Bits(uint8(bits) != 0)
	case 'B':
		return vm.Bits(int8(bits))
	case 'C':
		return vm.Bits(uint16(bits))
	case 'S':
		return vm.Bits(int16(bits))
	case 'I', 'F':
		return uint64(uint32(bits))
	case 'L':
		return vm.Bits(e.resolve(reference(bits)))
	}
	return bits
}

func (e *env) toC(kind byte, bits uint64) uint64 {
	if kind == 'L' {
		return uint64(e.newLocal(heap.Ref(bits)))
	}
	return bits
}

// object takes an argument that is a reference. The result is stale after a safepoint.
func (e *env) object(a *arguments) heap.Ref { return e.resolve(reference(a.word())) }

func (e *env) reflected(a *arguments) *classloader.Class { return e.VM.Reflected(e.object(a)) }
