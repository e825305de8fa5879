package jni

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// env is a thread's JNIEnv.
type env struct {
	face // first, since C knows an env by its address
	*vm.Thread
	gateway
	// These are for the assembly.
	handles *[]heap.Ref
	claim   *atomic.Bool

	activation
	frames  []localFrame // those that PushLocalFrame has covered
	deleted []vm.Mark    // locals that can be used again, by frame
	// quick is set while a JNI function runs as quick code. served says that it has left receive only its result to deliver.
	quick, served bool
	// detach ends a thread that C has attached.
	detach func()
	out    outgoing
	// units is where NewStringUTF decodes a short text.
	units [512]uint16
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

// record is all that quick code may know of the class of an object.
func (e *env) record(object heap.Ref) *classloader.Record {
	return classloader.RecordOf(e.base, e.base.ClassOf(object))
}

// belongs reports whether an object that is not null is an instance of a class.
func (e *env) belongs(object heap.Ref, class heap.ClassID) (is bool, err error) {
	if answer, known := e.record(object).Recall(classloader.TypeQuestion(class)); known {
		return answer != 0, nil
	}
	err = e.inGo(func() error {
		is = vm.Belongs(e.ClassOf(object), e.VM.Area.Class(class))
		return nil
	})
	return is, err
}

func (e *env) reflected(a *arguments) *classloader.Class { return e.VM.Area.Class(e.classID(a)) }
