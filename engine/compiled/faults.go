package compiled

import (
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// An instruction that fails often mostly fails on the same stack, and so with the same trace. A thread
// therefore keeps its last few such exceptions, and generated code copies one without leaving once it has
// seen that the stack is the same. The stack pointer and one word of each frame settle that: a frame's
// return address or instruction gives its size, and so the place of the next.

// The message of a bad index is these two texts, each followed by a number.
const IndexText, LengthText = "Index ", " out of bounds for length "

// Mark is a word of memory as it was.
type Mark struct {
	At   mem.Addr
	Word uint64
}

// KnownFault is an exception that generated code may copy.
type KnownFault struct {
	// ReturnSlot is where the return address into the failed instruction lay.
	ReturnSlot mem.Addr
	// FirstMark up to EndMark are the addresses of Marks that must all hold.
	FirstMark, EndMark mem.Addr
	// Details are the two numbers that the message depends on. If OfIndex is 1, code can write it for others.
	Details [2]uint32
	OfIndex uint32
	// Original is a copy that no program sees. It is no root, so a mark must fail after any collection.
	Original heap.Ref
	Size     heap.Words

	marks []Mark
}

// SetMarks replaces the marks with those that collect appends, at least one.
func (k *KnownFault) SetMarks(collect func([]Mark) []Mark) {
	k.marks = collect(k.marks[:0])
	k.FirstMark = mem.Of(&k.marks[0])
	k.EndMark = mem.Of(&k.marks[len(k.marks)-1]) + 1
}

// FaultMemo is a thread's known faults, with what it takes to make an exception and its message.
type FaultMemo struct {
	Known                       [8]KnownFault
	Message, Cause, StringValue heap.Offset
	// StringStatus and BytesStatus start the headers of a String and of its array.
	StringStatus, BytesStatus uint32
	StringSize                heap.Words
}
