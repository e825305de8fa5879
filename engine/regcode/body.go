package regcode

import (
	"sync"
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap/mem"
)

// Handler is an exception handler. It finds the exception in Body.Caught.
type Handler struct {
	CatchType uint16 // a pool index, or zero for any
	Target    int
}

// Body is a method as the engine runs it. It exists from the first reference, and gets its Code at the first call.
type Body struct {
	// Budget counts calls and loop turns down. At zero the interpreter leaves its loop to ask what to do,
	// so it stays zero while there is no Code, or there is compiled code.
	Budget    int32
	FrameSize mem.Addr
	Start     *Instr

	Method *classloader.Method
	Params string // a letter for each, with the receiver
	Result byte
	// Intrinsic, if set before translation, makes the method native.
	Intrinsic bool

	Code     []Instr
	Notes    []Note
	Handlers [][]Handler // the first is empty
	Source   *classfile.Code
	Locals   int // registers below this are the bytecode's locals
	Regs     int
	Caught   Reg
	// Brief bodies have a few instructions and no jumps or calls.
	Brief bool

	translation sync.Once
	failure     error
	translated  atomic.Bool
	analysis    sync.Once
	flow        *Flow
}

// FrameHeader is the room before a frame's registers: its instruction and its Body.
const FrameHeader = 16

// Init makes b the body of a method.
func (b *Body) Init(m *classloader.Method) {
	b.Method = m
	if b.Params, b.Result = classfile.Shape(m.Descriptor); !m.IsStatic() {
		b.Params = "L" + b.Params
	}
}

// NewBoundary makes the body of a frame that stands between interpreted frames and their caller.
// It has one register, for the result, and returning to it runs Leave.
func NewBoundary() *Body {
	b := &Body{Code: []Instr{{}, {Base: Leave}}, Regs: 1, FrameSize: FrameHeader + 8}
	b.Start = &b.Code[0]
	return b
}

// Spend takes from the budget.
//
//go:norace
func (b *Body) Spend(cost int32) { b.Budget = max(0, b.Budget-cost) }

// Translated reports whether b has its Code.
func (b *Body) Translated() bool { return b.translated.Load() }

// IndexOf is the position of one of b's instructions.
func (b *Body) IndexOf(in *Instr) int { return int(mem.Of(in)-mem.Of(b.Start)) / InstrSize }

// Note is the note of one of b's instructions.
func (b *Body) Note(in *Instr) *Note { return &b.Notes[b.IndexOf(in)] }

// Line is the source line of an instruction: -1 if unknown, -2 in a native method.
func (b *Body) Line(index int) int {
	if b.Source == nil {
		return -2
	}
	return b.Source.Line(int(b.Notes[index].BCI))
}

// StackKind is the kind that a value has in a register: I for the narrow integers, zero for void.
func StackKind(kind byte) byte {
	switch kind {
	case 'Z', 'B', 'C', 'S':
		return 'I'
	case 'V':
		return 0
	case '[':
		return 'L'
	}
	return kind
}
