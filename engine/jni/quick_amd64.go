//go:build !race

package jni

import (
	"unsafe"

	"actorjvm/engine/compiled"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

const canBeQuick = true

//nolint:unused // only the assembly names these
const (
	// quickStack is more than any quick function's frames take.
	quickStack = 4 << 10

	contextGate    = unsafe.Offsetof(threads.Context{}.Gate)
	transfer       = unsafe.Offsetof(threads.Context{}.Transfer)
	transferGoSP   = transfer + unsafe.Offsetof(threads.Transfer{}.GoSP)
	transferSP     = transfer + unsafe.Offsetof(threads.Transfer{}.SP)
	transferReason = transfer + unsafe.Offsetof(threads.Transfer{}.Reason)
	transferValue  = transfer + unsafe.Offsetof(threads.Transfer{}.Value)
	transferArgs   = transfer + unsafe.Offsetof(threads.Transfer{}.Args)
	roots          = heap.RootTableOffset
	bodies         = compiled.BodiesOffset
	called         = compiled.Called
)

// The assembly takes the address of a Context for that of its thread.
var _ [0]struct{} = [unsafe.Offsetof(vm.Thread{}.Context)]struct{}{}

func findRoutines(q *quickRoutines)

// callInPlace is outgoing.call for quick code, which is on C's stack already.
//
//go:noescape
func callInPlace(o *outgoing)
