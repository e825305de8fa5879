package regcode

import (
	"sync/atomic"
	"unsafe"

	"actorjvm/classloader"
	"actorjvm/heap/mem"
)

// Reg is a register of a frame. The parameters come first, one register each.
type Reg uint16

// Instr is an instruction.
type Instr struct {
	Op      Op // what the interpreter does now
	Base    Op // what translation made
	A, B, C Reg
	X, Y    int32
	Site    *Site
	// Counts is how often a branch was taken and was not. Updates race, so they are estimates.
	// A Loop counts its turns, and a CheckCast its nulls. A field instruction keeps its field here instead.
	Counts [2]uint32
}

// InstrSize is the distance between instructions.
const InstrSize = int(unsafe.Sizeof(Instr{}))

// Bits is the value of a Const.
func (in *Instr) Bits() uint64 { return *(*uint64)(unsafe.Pointer(&in.X)) }

// SetBits sets the value of a Const.
func (in *Instr) SetBits(bits uint64) { *(*uint64)(unsafe.Pointer(&in.X)) = bits }

// Field is the field that a field instruction has resolved to, or nil.
func (in *Instr) Field() *classloader.Field {
	if at := atomic.LoadUintptr((*uintptr)(unsafe.Pointer(&in.Counts))); at != 0 {
		return mem.At[classloader.Field](mem.Addr(at))
	}
	return nil
}

// SetField records a resolution. The method area keeps the field reachable.
func (in *Instr) SetField(f *classloader.Field) {
	atomic.StoreUintptr((*uintptr)(unsafe.Pointer(&in.Counts)), uintptr(mem.Of(f)))
}

// Jump is the instruction so many bytes away.
func (in *Instr) Jump(bytes int32) *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), bytes)) }

// Next is the following instruction.
func (in *Instr) Next() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), InstrSize)) }

// Quicken publishes op, and with it whatever was written to the instruction and its site before.
func (in *Instr) Quicken(op Op) {
	atomic.StoreUint32((*uint32)(unsafe.Pointer(in)), uint32(op)|uint32(in.Base)<<8|uint32(in.A)<<16)
}

// Current reads Op as Quicken published it.
func (in *Instr) Current() Op { return Op(atomic.LoadUint32((*uint32)(unsafe.Pointer(in)))) }

// Target is the index that a jump of so many bytes reaches.
func Target(index int, bytes int32) int { return index + int(bytes)/InstrSize }

// Note is what only slow paths need to know about an instruction.
type Note struct {
	BCI      uint16
	Index    uint16 // in the constant pool; for an array of primitives, zero
	Handlers uint16 // in Body.Handlers
	Result   byte   // I, J, F, D or L if the instruction writes A
	Seen     Seen
}

// Mark notes an event. Of two threads' notes one may be lost, and is made again next time.
//
//go:norace
func (n *Note) Mark(event Seen) {
	if n.Seen&event != event {
		n.Seen |= event
	}
}

// Seen is what has happened at an instruction, so that the compiler does not bet against it.
type Seen uint8

// The events of Seen.
const (
	SeenThrow     Seen = 1 << iota // it raised an exception, or one passed through it
	SeenOtherType                  // a guess about a class was wrong
	SeenReached                    // compiled code had left out the way on from here
	SeenHoistFail                  // a check that was moved ahead of this loop failed
)

func (s Seen) String() string {
	switch s {
	case SeenThrow:
		return "an exception"
	case SeenOtherType:
		return "another type"
	case SeenReached:
		return "an untaken path"
	}
	return "a hoisted check"
}
