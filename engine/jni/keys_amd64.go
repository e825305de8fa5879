//go:build !race

package jni

import (
	"runtime"
	"sync/atomic"

	"github.com/ebitengine/purego"

	"actorjvm/heap/mem"
)

// Two pthread keys serve all the VMs of a process.
//
// Go's runtime lends a thread of C's an M for each callback, which takes several system calls. It leaves the M with
// the thread if it is told of a key whose destructor gives the M back. cgo makes that key when a function that
// it has exported is first called, and purego never does.
//
// The other key holds a thread's newest JNIEnv, so that GetEnv need not ask Go.

// keys lie in the assembly's data.
type keys struct {
	state                    atomic.Int32
	m, env                   uint32
	getSpecific, setSpecific mem.Addr
}

// The states of the keys.
const (
	noKeys = iota
	makingKeys
	keysMade
	keysRefused
)

// keyHooks are the addresses of the keys, of the C functions that use them, and of the runtime's two variables.
type keyHooks struct {
	*keys
	bindM, dropM, getEnv mem.Addr
	binder, keyExists    *atomic.Uintptr
}

func findKeyHooks(h *keyHooks)

// useKeys puts a faster GetEnv in JavaVM's table, and returns the function by which a thread tells that of its JNIEnv.
func useKeys(table []mem.Addr) (publish func(*env)) {
	var h keyHooks
	if findKeyHooks(&h); h.state.CompareAndSwap(noKeys, makingKeys) {
		h.state.Store(h.makeKeys())
	}
	for h.state.Load() == makingKeys {
		runtime.Gosched()
	}
	if h.state.Load() == keysRefused {
		return func(*env) {}
	}
	table[getEnv] = h.getEnv
	// If this fails for want of memory, the key has never had a value in the thread.
	return func(e *env) { succeeds(h.setSpecific, mem.Addr(h.env), mem.Of(e)) }
}

func (h *keyHooks) makeKeys() (state int32) {
	create := process.Find("pthread_key_create")
	h.getSpecific, h.setSpecific = process.Find("pthread_getspecific"), process.Find("pthread_setspecific")
	if create == 0 || !succeeds(create, mem.Of(&h.env), 0) {
		return keysRefused
	}
	if h.keyExists.Load() == 0 && succeeds(create, mem.Of(&h.m), h.dropM) {
		h.binder.Store(uintptr(h.bindM))
		h.keyExists.Store(1)
	}
	return keysMade
}

func succeeds(function, first, second mem.Addr) bool {
	failure, _, _ := purego.SyscallN(uintptr(function), uintptr(first), uintptr(second))
	return int32(failure) == 0
}
