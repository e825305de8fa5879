package jni

import "actorjvm/heap/mem"

// A thread of Go's that ends leaves a stale goroutine in its thread-local storage. The C library then runs the
// destructors that libraries have registered for the thread, and many of those call GetEnv or attach.
// Such a callback would crash on that goroutine. So a destructor of ours clears it first, and the thread is C's from then on.

// goroutineClearer is the address of that destructor.
func goroutineClearer() mem.Addr

// End implements threads.ForeignEnv. The C library runs the newest of these destructors first, and all before those of keys.
func (e *env) End() {
	e.forget()
	if register := e.runtime.libC.atThreadExit; register != 0 {
		clearer := uint64(goroutineClearer())
		e.out.callWith(register, clearer, 0, clearer) // the last is any address in the destructor's library
	}
}
