package compiled

import (
	_ "unsafe" // for go:linkname

	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// Supported is true: the compiler has a back end for this processor.
const Supported = true

// Enter runs generated code from a stub until it leaves.
//
// Go cannot preempt generated code, and its collector would wait for ever on a long loop. So the
// runtime is told that the goroutine is in a system call, as cgo does. These two names are all that
// this package takes from Go's internals; TestGoCollectsBesideCompiledLoop fails if they change.
//
//go:nosplit
//go:norace
func Enter(context *threads.Context, base heap.Base, stub mem.Addr) {
	entersyscall()
	enter(context, base, stub)
	exitsyscall()
}

//go:noescape
func enter(context *threads.Context, base heap.Base, stub mem.Addr)

//go:linkname entersyscall runtime.entersyscall
func entersyscall()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()
