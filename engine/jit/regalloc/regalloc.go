// Package regalloc gives each value of a graph its registers and stack slot.
//
// It walks the blocks once, in order, keeping values in registers and giving up the one whose next use is
// farthest away (Belady's rule, with uses beyond the current loop counted as far). A value that is ever
// out of a register while it lives is stored once, where it is defined, so giving a register up costs
// nothing. Where paths meet, the most frequent one keeps its registers and the others move to match.
// Constants get no register unless an operation needs one.
package regalloc

import "actorjvm/engine/jit/ir"

// Reg is a machine register: the general ones, and from FirstFloat the floating-point ones.
type Reg int8

// The bounds of Reg.
const (
	None       Reg = -1
	FirstFloat Reg = 16
	NumRegs        = 32
)

// RegSet is a set of registers.
type RegSet uint32

// Has reports whether r, which may be None, is in the set.
func (s RegSet) Has(r Reg) bool { return r >= 0 && s>>r&1 != 0 }

// Need is where an operation can take an argument.
type Need uint8

// The needs.
const (
	// Anywhere takes a register, a slot or a constant.
	Anywhere Need = iota
	// Rather is Anywhere, but loads a value if a register is free.
	Rather
	// RegisterOrConstant takes no slot.
	RegisterOrConstant
	// Register loads even a constant.
	Register
)

// Machine is what the allocator knows of a processor. An operation that has no exit
// must read all its arguments before it writes its result, which may take the register of any.
type Machine struct {
	General, Float RegSet
	Args           []Reg
	Need           func(v *ir.Value, arg int) Need
}

// Place is where a value is at some point: in a register, or else in its slot or in the code.
type Place struct {
	Value *ir.Value
	Reg   Reg
}

// Move copies a value into a register or, with None, into the slot of a phi.
type Move struct{ To, From Place }

// Assignment is how one value runs.
type Assignment struct {
	Loads []Move // come first
	Args  []Reg  // None where an argument is not in a register
	// Reg takes the result. It is None for no result, and for a phi that lives in its slot.
	Reg Reg
	// Slot is a word of the frame, or -1. The result is stored there at once.
	Slot int32
	// For a value with an exit: what the registers hold, and which references are live.
	File *[NumRegs]*ir.Value
	Refs []*ir.Value
}

// Allocation is the allocator's result.
type Allocation struct {
	Values []Assignment // by id
	// Moves happen all at once at the end of a block, by its index.
	Moves [][]Move
	Slots int
}

// RegOf finds a value among the registers of an exit.
func (a *Assignment) RegOf(v *ir.Value) Reg {
	for r, held := range a.File {
		if held == v {
			return Reg(r)
		}
	}
	return None
}
