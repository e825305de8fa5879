// Package bytecode describes and decodes the JVM's instructions (JVMS chapter 6), and explains null dereferences.
package bytecode

import "fmt"

// Op is an opcode.
type Op uint8

// form is the layout of an instruction's operands.
type form uint8

const (
	undefined form = iota
	plain
	impliedValue
	impliedLocal
	byteValue
	shortValue
	local
	increment
	bytePool
	pool
	poolCount
	poolCountZero
	branch
	farBranch
	cases
	prefix
)

type row struct {
	name         string
	pops, pushes string
	form         form
	normal       Op   // what Decode turns it into; Nop if it stays
	implied      int8 // the operand that is part of the opcode
	varies       bool // the effect on the stack depends on the operands or on the stack
	ends         bool
}

// String is the mnemonic.
func (op Op) String() string {
	if table[op].form == undefined {
		return fmt.Sprintf("opcode 0x%02x", uint8(op))
	}
	return table[op].name
}

// Signature gives the values taken and left as letters of IJFDL, the bottom of the stack first.
// It is not fixed for ldc, field accesses, invocations, multianewarray, jsr and the stack shuffles.
func (op Op) Signature() (pops, pushes string, fixed bool) {
	r := &table[op]
	return r.pops, r.pushes, r.form != undefined && !r.varies
}

// FallsThrough reports whether control can pass straight to the next instruction. After jsr it gets there only by ret.
func (op Op) FallsThrough() bool { return !table[op].ends }

// HasTarget reports whether Instruction.Target is set: for branches, goto, jsr and the switches.
func (op Op) HasTarget() bool {
	f := table[op].form
	return f == branch || f == farBranch || f == cases
}

// Shuffle describes pop, swap and the dups in stack slots: each takes the top taken slots, numbered from the
// deepest as '0', and leaves those listed. For other opcodes taken is 0.
func (op Op) Shuffle() (taken int, left string) {
	switch op {
	case Pop:
		return 1, ""
	case Pop2:
		return 2, ""
	case Dup:
		return 1, "00"
	case DupX1:
		return 2, "101"
	case DupX2:
		return 3, "2012"
	case Dup2:
		return 2, "0101"
	case Dup2X1:
		return 3, "12012"
	case Dup2X2:
		return 4, "230123"
	case Swap:
		return 2, "10"
	default:
		return 0, ""
	}
}

// ArrayDescriptor is the type that newarray makes for an operand, such as "[I", or "" for an illegal operand.
func ArrayDescriptor(elementType int32) string {
	const first, descriptors = 4, "[Z[C[F[D[B[S[I[J"
	if elementType < first || elementType >= first+int32(len(descriptors)/2) {
		return ""
	}
	return descriptors[2*(elementType-first):][:2]
}
