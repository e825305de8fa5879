package compiled

import (
	"actorjvm/classloader"
	"actorjvm/engine/regcode"
	"actorjvm/heap"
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

// Location is where a value is.
type Location struct {
	In Storage
	At int32
}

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
