package threads

import (
	"sync/atomic"

	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Context is the part of a thread that the interpreter's loop and generated code use. It holds no Go pointers.
type Context struct {
	// Tripwire is the stack's limit, or the highest address while the thread is asked to poll.
	// So one comparison with the stack pointer checks for both.
	Tripwire mem.Addr
	TLAB     heap.TLAB
	// LockTop is the newest entry of the lock stack, and LockEnd its last place.
	LockTop, LockEnd mem.Addr
	BackOff          BackOff
	// Self is the java.lang.Thread.
	Self heap.Ref

	// Transfer carries the state of generated code to Go and back.
	Transfer Transfer
	// AccessFaulted is set, with the tripwire, when generated code has touched a mapped file beyond its end.
	AccessFaulted bool
	// Gate is the address of the JNIEnv while generated code runs as part of a call into C, and otherwise zero.
	Gate mem.Addr
}

// BackOff is how generated code waits for a held lock before it leaves for Go. It spins First times between
// its first two looks, and twice as often each time after, until that would be End.
type BackOff struct{ First, End uint32 }

// patient leaves the object's cache line with the owner, which then gets many turns done at full speed.
func patient() BackOff { return BackOff{32, 512} }

// eager is for a thread that has been in a wait set. It probably takes turns with the owner.
func eager() BackOff { return BackOff{2, 32} }

// RegisterArgs is how many arguments generated code passes in registers.
const RegisterArgs = 8

// Transfer is the hand-over between Go and generated code.
type Transfer struct {
	GoSP, SP mem.Addr // the two stack pointers
	Reason   uint64
	Value    uint64 // a result, an exception or a method id
	Args     [RegisterArgs]uint64
	MoreArgs mem.Addr // where further arguments are
}

// LockEntry is an entry of the lock stack: a locked object, and whether an older entry holds it too.
type LockEntry uint64

// Recursive marks an entry whose exit leaves the object locked.
const Recursive LockEntry = 1 << 32

// Object is the locked object.
func (e LockEntry) Object() heap.Ref { return heap.Ref(e) }

const raised = ^mem.Addr(0)

// Tripped reports whether a thread whose stack pointer is sp must poll or has overflowed.
func (c *Context) Tripped(sp mem.Addr) bool {
	return sp <= mem.Addr(atomic.LoadUintptr((*uintptr)(&c.Tripwire)))
}

func (c *Context) setTripwire(at mem.Addr) { atomic.StoreUintptr((*uintptr)(&c.Tripwire), uintptr(at)) }
