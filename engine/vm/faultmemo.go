package vm

import (
	"unsafe"

	"actorjvm/engine/compiled"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// FaultMemoOffset leads from a thread's Context to its *compiled.FaultMemo, which may be nil.
const FaultMemoOffset = int(unsafe.Offsetof(Thread{}.faultMemo)) - int(unsafe.Offsetof(Thread{}.Context))

const (
	// memoInterval keeps the memo cheap for faults whose stacks never recur.
	memoInterval = 8
	maxMarks     = 2 * MaxTraceDepth
)

// forgetFaults empties every thread's memo. The world is stopped, and objects have moved, or code or classes are about to go.
func (vm *VM) forgetFaults() {
	vm.faults.era++
	clear(vm.faults.nullMessages[:])
}

// rememberFault lets compiled code raise the pending exception again by itself. It is no safepoint.
func (t *Thread) rememberFault(f *codeFrame, details [2]uint32) {
	t.faultsServed++
	if t.faultsServed%memoInterval != 0 || Get[heap.Ref](t, t.pending, t.VM.Known.Backtrace) == heap.Null {
		return
	}
	class := t.ClassOf(t.pending)
	original := t.TLAB.Take(class.Layout.Size)
	if original == heap.Null {
		return
	}
	t.base.InitInstance(original, class.ID)
	t.copyFields(original, t.pending)
	if class.Name == (fault{sort: nullFault}).class() {
		t.presetNullMessage(original)
	}
	if t.faultMemo == nil {
		t.faultMemo = t.newFaultMemo()
	}
	known := &t.faultMemo.Known[int(t.faultsServed/memoInterval)%len(t.faultMemo.Known)]
	known.ReturnSlot, known.Details, known.Original, known.Size = f.sp-8, details, original, class.Layout.Size
	known.OfIndex = uint32(Bits(class.Name == fault{sort: indexFault}.class()))
	known.SetMarks(func(marks []compiled.Mark) []compiled.Mark {
		if marks = t.appendMarks(marks); len(marks) >= maxMarks {
			known.ReturnSlot = 0
		}
		return marks
	})
}

func (t *Thread) newFaultMemo() *compiled.FaultMemo {
	known := &t.VM.Known
	return &compiled.FaultMemo{
		Message: t.OffsetOf(t.pending, "detailMessage"), Cause: t.OffsetOf(t.pending, "cause"), StringValue: known.StringValue,
		StringStatus: uint32(known.String.ID.Status()), BytesStatus: uint32(known.ByteArray.ID.Status()), StringSize: known.String.Layout.Size,
	}
}

// appendMarks notes the era, and the words that make up the shape of the stack from its newest compiled frame on.
func (t *Thread) appendMarks(marks []compiled.Mark) []compiled.Mark {
	mark := func(at mem.Addr) bool {
		if len(marks) == 0 || marks[len(marks)-1].At != at {
			marks = append(marks, compiled.Mark{At: at, Word: *mem.At[uint64](at)})
		}
		return len(marks) < maxMarks
	}
	mark(mem.Of(&t.VM.faults.era))
	t.walkWithBoundaries(t.top,
		func(f frame, _ bool) bool { return f == t.top || mark(mem.Addr(f)) },
		func(f codeFrame) bool { return mark(f.sp-8) && mark(f.sp+f.code.FrameSize) })
	return marks
}
