package regcode

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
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

// Site is what does not fit in an instruction.
type Site struct {
	// Receivers is a virtual call's inline cache, and with Others its type profile.
	Receivers [2]Receiver
	Others    uint32
	Appendix  heap.Root
	Target    *Body
	Args      []Reg
	Cases     *Cases
	// Link is the result of resolution, for as long as the instruction stays Slow.
	Link atomic.Pointer[Link]
}

// Receiver is one entry of an inline cache. Class is written last.
type Receiver struct {
	Class  heap.ClassID
	Count  uint32
	Target *Body
}

// Link is a resolved call.
type Link struct {
	Op       Op // the quick form
	Target   *Body
	Appendix heap.Root
	Count    int   // of the arguments in Site.Args that the callee gets
	Failure  error // of a dynamic call site, which must fail alike each time
	// Interface is the one that an interface call names, if selecting Target does not prove that the receiver has it.
	Interface *classloader.Class
}

// Cases is a switch. The last of Jumps and of Hits is the default's.
type Cases struct {
	Keys  []int32 // ascending
	Dense bool    // Keys has no gaps
	Jumps []int32 // in bytes
	Hits  []uint32
}

// Note is what only slow paths need to know about an instruction.
type Note struct {
	BCI      uint16
	Index    uint16 // in the constant pool; for an array of primitives, zero
	Handlers uint16 // in Body.Handlers
	Result   byte   // I, J, F, D or L if the instruction writes A
	Seen     Seen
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

// Target is the index that a jump of so many bytes reaches.
func Target(index int, bytes int32) int { return index + int(bytes)/InstrSize }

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

// Choose is the position of a key in Keys, or for any other key the default's.
func (c *Cases) Choose(key int32) int {
	low, high := 0, len(c.Keys)
	if c.Dense {
		return int(min(uint32(key-c.Keys[0]), uint32(high)))
	}
	for low < high {
		if middle := (low + high) / 2; c.Keys[middle] < key {
			low = middle + 1
		} else if high = middle; c.Keys[middle] == key {
			return middle
		}
	}
	return len(c.Keys)
}

// HasReceiver reports whether the call's first argument must not be null.
func (l *Link) HasReceiver() bool {
	return l.Op != CallStatic && l.Op != CallAppendix && l.Op != CallLinked
}

// Mark notes an event. Of two threads' notes one may be lost, and is made again next time.
//
//go:norace
func (n *Note) Mark(event Seen) {
	if n.Seen&event != event {
		n.Seen |= event
	}
}

// Fill sets an entry that is still empty. Callers take turns.
//
//go:norace
func (r *Receiver) Fill(class heap.ClassID, target *Body) {
	if r.Class == 0 {
		r.Target = target
		atomic.StoreUint32((*uint32)(&r.Class), uint32(class))
	}
}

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

// Profile is the receivers that a virtual call has cached, the commoner first, and the count of calls on others.
//
//go:norace
func (s *Site) Profile() (receivers []Receiver, others uint32) {
	for i := range s.Receivers {
		if r := &s.Receivers[i]; atomic.LoadUint32((*uint32)(&r.Class)) != 0 {
			receivers = append(receivers, *r)
		}
	}
	if len(receivers) == 2 && receivers[0].Count < receivers[1].Count {
		receivers[0], receivers[1] = receivers[1], receivers[0]
	}
	return receivers, s.Others
}
