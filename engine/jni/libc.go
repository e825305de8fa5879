package jni

import (
	"time"

	"github.com/ebitengine/purego"

	"actorjvm/engine/vm"
	"actorjvm/heap/mem"
)

// process finds the symbols of the C library.
const process = Handle(purego.RTLD_DEFAULT)

// libC is what JNI uses of the C library. Quick code can call it, so the copies that C gets come from its allocator.
type libC struct {
	malloc, free, strlen, atThreadExit mem.Addr
	stacks                             stackFinder
}

func findLibC() libC {
	return libC{process.Find("malloc"), process.Find("free"), process.Find("strlen"), process.Find("__cxa_thread_atexit_impl"), findStackFinder()}
}

// callLibC is no safepoint.
func (e *env) callLibC(function mem.Addr, argument uint64) uint64 {
	if e.out.begin(function, argument); e.quick {
		callInPlace(&e.out)
	} else {
		neverQuick(e.out.call)
	}
	return e.out.wordResult
}

// lend allocates a copy for C to release, and takes the isCopy argument.
func (e *env) lend(size int, a *arguments) (mem.Addr, error) {
	report(a.address(), true)
	if block := e.callLibC(e.runtime.libC.malloc, uint64(max(size, 1))); block != 0 {
		return mem.Addr(block), nil
	}
	return 0, e.inGo(func() error { return vm.Throw("OutOfMemoryError", "no room to copy %d bytes for native code", size) })
}

func (e *env) takeBack(block mem.Addr) { e.callLibC(e.runtime.libC.free, uint64(block)) }

// flushPatience is how long FlushStreams waits for a stream that a blocked thread may have locked for good, such as stdin.
const flushPatience = time.Second

// FlushStreams writes out what C code has left in its buffers, as its exit would. Go's does not.
func FlushStreams(t *vm.Thread) {
	flush, stdout := uintptr(process.Find("fflush")), *mem.At[uintptr](process.Find("stdout"))
	t.Outside(func() {
		flushed := make(chan struct{})
		go func() {
			purego.SyscallN(flush, 0)
			close(flushed)
		}()
		select {
		case <-flushed:
		case <-time.After(flushPatience):
			purego.SyscallN(flush, stdout) // its reader may be slow
		}
	})
}
