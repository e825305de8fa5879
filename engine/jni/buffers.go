package jni

import (
	"math"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// directBuffers is what the functions on them need of the library. Drivers call those for every value that they pass.
type directBuffers struct {
	direct            *classloader.Class
	constructor       *classloader.Method
	address, capacity heap.Offset
}

// buffers is a safepoint the first time.
func (e *env) buffers() (_ *directBuffers, err error) {
	if e.runtime.buffers.Load() == nil {
		err = e.inGo(e.learnBuffers)
	}
	return e.runtime.buffers.Load(), err
}

// learnBuffers keeps the first result, since quick code may be reading that.
func (e *env) learnBuffers() error {
	class, err := e.BootClass("java/nio/DirectByteBuffer")
	if err != nil {
		return err
	}
	e.runtime.buffers.CompareAndSwap(nil, &directBuffers{
		e.VM.Area.Boot.Loaded("sun/nio/ch/DirectBuffer"), class.DeclaredMethod("<init>", e.VM.Release().AddressBuffer),
		class.FieldNamed("address").Offset, class.FieldNamed("capacity").Offset,
	})
	return nil
}

func newDirectByteBuffer(e *env, a *arguments) (heap.Ref, error) {
	address, capacity := a.word(), a.word()
	if capacity > math.MaxInt32 {
		return heap.Null, vm.Throw("IllegalArgumentException", "a direct buffer cannot have the capacity %d", int64(capacity))
	}
	known, err := e.buffers()
	if err != nil {
		return heap.Null, err
	}
	buffer, err := e.New(known.constructor.Class)
	if err != nil {
		return heap.Null, err
	}
	kept := e.Keep(buffer)
	_, err = e.Call(known.constructor, vm.Bits(buffer), address, capacity)
	return kept.Get(), err
}

// directBuffer is null for any other argument.
func (e *env) directBuffer(a *arguments) (heap.Ref, *directBuffers, error) {
	known, err := e.buffers()
	buffer, isDirect := e.object(a), false
	if err == nil && buffer != heap.Null {
		isDirect, err = e.belongs(buffer, known.direct.ID)
	}
	if !isDirect {
		return heap.Null, nil, err
	}
	return buffer, known, nil
}

func getDirectBufferAddress(e *env, a *arguments) (uint64, error) {
	buffer, known, err := e.directBuffer(a)
	if buffer == heap.Null {
		return 0, err
	}
	return vm.Bits(vm.Get[int64](e.Thread, buffer, known.address)), nil
}

func getDirectBufferCapacity(e *env, a *arguments) (uint64, error) {
	buffer, known, err := e.directBuffer(a)
	if buffer == heap.Null {
		return failed.bits(), err
	}
	return vm.Bits(vm.Get[int32](e.Thread, buffer, known.capacity)), nil
}
