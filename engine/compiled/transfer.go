package compiled

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// EntriesOffset locates the table of each method's entry point, which calls go through.
// BodiesOffset locates the table of their bodies. Both are indexed by MethodID.
const (
	EntriesOffset = classloader.MethodTablesOffset
	BodiesOffset  = EntriesOffset + 8*classloader.MaxMethods
)

// SetEntry points the calls of a method at an address.
func SetEntry(b heap.Base, method classloader.MethodID, entry mem.Addr) {
	atomic.StoreUintptr(mem.At[uintptr](mem.Addr(b).Plus(EntriesOffset)+mem.Addr(method)*8), uintptr(entry))
}

// Reason is why generated code has left.
type Reason = uint64

// The reasons.
const (
	// Returned and Threw end a call that Go made. Value is the result or the exception.
	Returned Reason = iota
	Threw
	// Called is a call of the method Value, which has no code, or whose code found the tripwire raised.
	Called
	// Dispatched is a virtual call of Value that the receiver's class has no answer for yet.
	Dispatched
	// Asked is a type test that a class has no answer for yet. The registers are saved:
	// ClassRegister and QuestionRegister say what is asked, and ResultRegister takes the answer.
	Asked
	// Exited is a Site's request. The registers are saved.
	Exited
)

// Stubs are the ways into generated code.
type Stubs struct {
	Call   mem.Addr // calls the address Value with Args
	Return mem.Addr // returns Value to the compiled caller at SP
	Throw  mem.Addr // throws Value there
	Resume mem.Addr // restores the registers saved at SP, and returns
	// Interpret is the entry point of a method that has no code.
	Interpret mem.Addr
	// Outermost is the return address of the frame that Call called.
	Outermost mem.Addr
}

// Saved is the registers that generated code has saved on its stack. The return address follows.
type Saved struct {
	Registers [32]uint64
	Flags     uint64
}

// The registers of Saved that have fixed roles.
const (
	ResultRegister   = 0
	ClassRegister    = 0
	QuestionRegister = 1
	LengthRegister   = 1
)

// Threw reports whether the call that has just ended threw.
func (s *Saved) Threw() bool { return s.Flags&1 != 0 }
