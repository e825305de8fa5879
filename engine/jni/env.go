package jni

import (
	"sync/atomic"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// env is a thread's JNIEnv.
type env struct {
	face // first, since C knows an env by its address
	*vm.Thread
	gateway
	// These are for the assembly.
	handles *[]heap.Ref
	claim   *atomic.Bool

	stackEnd  stackEnd
	callbacks int // that have not returned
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
