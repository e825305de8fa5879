// Package compiled owns generated code once it exists: its memory, the way in and out of it,
// and the tables by which the VM reads its frames.
//
// Generated code never calls Go. It leaves with a Reason and is entered again through a stub.
// A compiled frame has a fixed size and saves no registers. A call returns its result in one register
// with the carry flag clear, or an exception there with the flag set.
package compiled

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// EntriesOffset locates the table of each method's entry point, which calls go through.
// BodiesOffset locates the table of their bodies. Both are indexed by MethodID.
const (
	EntriesOffset = classloader.MethodTablesOffset
	BodiesOffset  = EntriesOffset + 8*classloader.MaxMethods
)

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

// Storage is the sort of place that holds a value.
type Storage uint8

// The sorts of place.
const (
	InRegister Storage = iota // Saved.Registers[At]
	InSlot                    // At bytes above the frame's stack pointer
	Constant                  // Code.Constants[At]
	InRoot                    // heap.Root(At)
	Virtual                   // Site.Objects[At], which has not been allocated
)

// Location is where a value is.
type Location struct {
	In Storage
	At int32
}

// Position is an instruction of a method that may be inlined into others.
type Position struct {
	Body   *regcode.Body
	Index  int
	Caller *Position
}

// Binding gives a register of an interpreted frame its value.
type Binding struct {
	Depth uint8 // of the frame: zero for the innermost
	Reg   regcode.Reg
	Location
}

// Object is an object whose allocation the compiler removed.
type Object struct {
	Class  *classloader.Class
	Length int32 // of an array
	Fields []ObjectField
	Locks  Location // how often the thread has entered its monitor
}

// ObjectField is a field of an Object that may not be zero.
type ObjectField struct {
	Offset heap.Offset
	Kind   byte
	Location
}

// Request is what a Site wants of the VM.
type Request uint8

// The requests. Unless it says otherwise, a site's bindings are the state before its instruction.
const (
	// Calling is no request: the site is a call, and its bindings are what outlasts the call.
	Calling Request = iota
	Poll
	// Hot says that quick code has counted another batch of calls or of loop turns.
	Hot
	// Allocate puts an instance of Class, or an array of LengthRegister elements, in ResultRegister.
	Allocate
	// Execute has the interpreter run the instruction, and puts its result in ResultRegister.
	Execute
	// Fault has the interpreter run an instruction that must fail, and puts the exception there.
	Fault
	// Retry turns the frame into interpreted ones, which run the instruction.
	Retry
	// Finish does the same after a call, which has returned or thrown.
	Finish
)

// Site is a place where a compiled frame can be seen.
type Site struct {
	Return  uint32 // the offset of its return address
	Request Request
	// Blame is what Retry or Finish notes at the instruction, as it retires the code. Zero keeps the code.
	Blame    regcode.Seen
	taken    uint16
	Position *Position
	Class    *classloader.Class
	Refs     []Location
	Bindings []Binding
	Objects  []Object
}

// Tally counts one more exit, roughly, and returns the count.
//
//go:norace
func (s *Site) Tally() uint16 {
	s.taken++
	return s.taken
}

// NoLoop is the Loop of code that is entered by a call.
const NoLoop = -1

// Code is a compiled method.
type Code struct {
	Body *regcode.Body
	// Loop is the instruction at which on-stack replacement enters. The one argument is then
	// the address of the interpreted frame's registers.
	Loop        int
	Tier        Tier
	Start       mem.Addr
	Size        int
	FrameSize   mem.Addr // without the return address
	Sites       []Site   // by Return
	Constants   []uint64
	Assumptions []classloader.Assumption
	// Roots and Unloadable are the objects and classes that the code stops with. Only its frames keep them alive.
	Roots      []heap.Root
	Unloadable []*classloader.Class
	// Mentioned ids are given to no new class while the code exists, which would take it for the old one.
	Mentioned []heap.ClassID

	stopped atomic.Bool
}

// Stopped implements classloader.Dependent.
func (c *Code) Stopped() bool { return c.stopped.Load() }

// MarkStopped reports whether this call is the one that stopped c.
func (c *Code) MarkStopped() bool { return !c.stopped.Swap(true) }

// SiteAt finds a site by its return address. A call that has been patched to leave
// returns from the patch, a little further on.
func (c *Code) SiteAt(pc mem.Addr) (site *Site, patched bool) {
	offset, i := uint32(pc-c.Start), 0
	for count := len(c.Sites); count > 1; count -= count / 2 {
		if c.Sites[i+count/2].Return <= offset {
			i += count / 2
		}
	}
	return &c.Sites[i], c.Sites[i].Return != offset
}

// SetEntry points the calls of a method at an address.
func SetEntry(b heap.Base, method classloader.MethodID, entry mem.Addr) {
	atomic.StoreUintptr(mem.At[uintptr](mem.Addr(b).Plus(EntriesOffset)+mem.Addr(method)*8), uintptr(entry))
}
