package compiled

import (
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// Supported is false: the compiler has no back end for this processor, so a VM only interprets.
const Supported = false

// Enter is never called, since there is no generated code.
func Enter(*threads.Context, heap.Base, mem.Addr) { panic("compiled: there is no code for arm64") }
