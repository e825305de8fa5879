// Package ir is the compiler's graph: values in static single assignment form, in order within basic blocks.
//
// A value that can leave generated code has a State, from which the interpreter's frames can be rebuilt.
// There are no use lists. A pass replaces a value by forwarding it, and Func.Resolve then updates its users.
// No edge is critical: a block with several successors is the only predecessor of each.
package ir

import (
	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/regcode"
	"actorjvm/jmm"
)

// Type is the sort of a value.
type Type uint8

// The types.
const (
	Void Type = iota
	Int
	Long
	Float
	Double
	Ref
)

// TypeOf is the type of a descriptor letter's values. Zero and V are Void.
func TypeOf(kind byte) Type {
	switch regcode.StackKind(kind) {
	case 'I':
		return Int
	case 'J':
		return Long
	case 'F':
		return Float
	case 'D':
		return Double
	case 'L':
		return Ref
	}
	return Void
}

// IsFloat reports whether t is Float or Double.
func (t Type) IsFloat() bool { return t == Float || t == Double }

// IsInteger reports whether t is Int or Long.
func (t Type) IsInteger() bool { return t == Int || t == Long }

// OfBits is the integer type of the size of Float or Double.
func (t Type) OfBits() Type { return t - Float + Int }

// IsWide reports whether t has 64 bits.
func (t Type) IsWide() bool { return t == Long || t == Double }

func (t Type) String() string { return [...]string{"void", "int", "long", "float", "double", "ref"}[t] }

// Facts is what is known of a reference.
type Facts struct {
	// Class is a type that the object has, if it is not null.
	Class          *classloader.Class
	Exact, NonNull bool
}

// Access describes a memory operation.
type Access struct {
	Kind  byte
	Scale uint8
	Mode  jmm.Mode
	// Element accesses are to arrays. Raw ones may be to anything, and with Absolute the object may be null.
	Element, Raw, Absolute bool
	// InData says that a raw access is to the elements of an array, or outside the heap.
	InData bool
	// Unremembered stores of references need no barrier.
	Unremembered bool
}

// Value is an operation and its result.
type Value struct {
	Op       Op
	Type     Type
	Cond     Cond
	Blame    regcode.Seen
	Dispatch Dispatch
	Landing  Landing
	// StableDepth is how many dimensions of a constant array never change once they are set.
	StableDepth uint8
	// NotNegative is set on a loop's counter that is known to be so,
	// and Unwrapped on an integer that follows one without wrapping round.
	NotNegative, Unwrapped bool
	Access
	ID    int32
	Aux   int64
	Args  []*Value
	Block *Block
	Facts
	// Subject is the class that an operation makes or asks about.
	Subject *classloader.Class
	Vectors *VectorPlan
	*Exit

	forward *Value
	room    [2]*Value
}

// Exit is what a value needs in order to leave generated code.
type Exit struct {
	State *State
	// Snapshots has the contents, at this point, of each Virtual that State leads to.
	Snapshots []*Snapshot
}

// State is the live registers of an interpreted frame and its callers. Values may share it.
type State struct {
	Position *compiled.Position
	Regs     []regcode.Reg
	Values   []*Value
	Caller   *State
}

// Snapshot is the fields of a removed allocation.
type Snapshot struct {
	Of     *Value
	Fields []compiled.ObjectField
	// Values has one for each field, and then how often the object is locked.
	Values []*Value
}

// IsConst reports whether v is a Const.
func (v *Value) IsConst() bool { return v.Op == Const }

// Floats reports whether v is in no block and needs no register.
func (v *Value) Floats() bool { return v.Op <= Virtual }

// Is reports whether v is this integer constant, or with zero null.
func (v *Value) Is(n int64) bool { return v.Op == Const && v.Aux == n && !v.Type.IsFloat() }

// Bits is a Const as an interpreter's register holds it.
func (v *Value) Bits() uint64 {
	if v.Type.IsWide() {
		return uint64(v.Aux)
	}
	return uint64(uint32(v.Aux))
}

// IsRemovable reports whether v may go if nothing uses its result.
func (v *Value) IsRemovable() bool {
	if v.Op == NewArray {
		low, _ := v.Args[0].Range()
		return low >= 0 && v.Args[0].IsConst() && v.Args[0].Aux < 1<<16
	}
	return table[v.Op].traits&removable != 0 && v.Mode == jmm.Plain
}

// IsBarrier reports whether no load may be reused or hoisted across v.
func (v *Value) IsBarrier() bool {
	return table[v.Op].traits&barrier != 0 || v.Op == Load && v.Mode != jmm.Plain || v.Op == Store && v.Raw && !v.InData
}

// KeepsNoRegister reports whether v overwrites every register.
func (v *Value) KeepsNoRegister() bool { return v.Op == Call || v.Op == VectorLoop || v.Op == Clock }

// ReplaceWith forwards v to another value. Func.Resolve takes it out of its block.
func (v *Value) ReplaceWith(other *Value) { v.Op, v.forward = Invalid, other }

// Remove marks a value that nothing uses. Func.Resolve takes it out of its block.
func (v *Value) Remove() { v.Op = Invalid }

// Current is the value that stands for v now.
func (v *Value) Current() *Value {
	for v.forward != nil {
		v = v.forward
	}
	return v
}

// ResolveArgs brings v's arguments up to date.
func (v *Value) ResolveArgs() { resolve(v.Args) }

func resolve(values []*Value) {
	for i, v := range values {
		if v.forward != nil {
			values[i] = v.Current()
		}
	}
}

// SetArgs replaces the arguments.
func (v *Value) SetArgs(args ...*Value) { v.Args = append(v.room[:0], args...) }

// EachHeld passes on the lists of values that v's exit needs.
func (v *Value) EachHeld(visit func([]*Value)) {
	if v.Exit == nil {
		return
	}
	for s := v.State; s != nil; s = s.Caller {
		visit(s.Values)
	}
	for _, s := range v.Snapshots {
		visit(s.Values)
	}
}
