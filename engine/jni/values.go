package jni

import (
	"golang.org/x/sys/unix"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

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

// classID takes an argument that is a Class.
func (e *env) classID(a *arguments) heap.ClassID {
	return *mem.At[heap.ClassID](e.base.Field(e.object(a), e.VM.Known.ClassID))
}

func (e *env) reflected(a *arguments) *classloader.Class { return e.VM.Area.Class(e.classID(a)) }

// text reads a C string. Null reads as empty.
func text(at mem.Addr) string {
	if at == 0 { // the compiler takes no result of mem.At for nil
		return ""
	}
	return unix.BytePtrToString(mem.At[byte](at))
}

func (a *arguments) text() string { return text(a.address()) }

// report writes an optional result.
func report[T vm.Value](at mem.Addr, value T) {
	if at != 0 {
		*mem.At[T](at) = value
	}
}
