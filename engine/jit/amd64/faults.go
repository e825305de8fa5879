package amd64

import (
	"encoding/binary"
	"unsafe"

	"actorjvm/engine/compiled"
	"actorjvm/heap"
)

// The registers that the fault stub keeps its two records in.
const memo, known = rbx, rdx

func inMemo(offset uintptr) operand  { return at(memo, int(offset)) }
func inKnown(offset uintptr) operand { return at(known, int(offset)) }

// faultDetail is where a site leaves one of the numbers that its message depends on.
func faultDetail(i int) operand { return at(context, transferArgs+8*i) }

// messageRoom is more than the words of a bad index's String and its bytes.
const messageRoom = 20

// fault copies an exception from the thread's compiled.FaultMemo into RAX, or else leaves as exit does.
func (w *stubWriter) fault(s *Stubs, memoOffset int, exit label) {
	var m compiled.FaultMemo
	var k compiled.KnownFault
	saved := []reg{rdx, rbx, rsi, rdi, r8}
	const differs = r8
	missed, reword := w.newLabel(), w.newLabel()
	w.begin(&s.fault)
	w.push(saved...)
	w.op(opMov, true, memo, at(context, memoOffset))
	w.op(opTest, true, memo, direct(memo))
	w.jump(equal, missed)
	w.op(opLea, true, known, inMemo(unsafe.Offsetof(m.Known)+unsafe.Sizeof(m.Known)))
	w.op(opLea, true, rdi, at(rsp, 8*len(saved)))

	next := w.here()
	w.opImm(opSub, true, direct(known), int64(unsafe.Sizeof(k)))
	w.op(opLea, true, rax, inMemo(unsafe.Offsetof(m.Known)))
	w.op(opCmp, true, known, direct(rax))
	w.jump(below, missed)
	w.op(opCmp, true, rdi, inKnown(unsafe.Offsetof(k.ReturnSlot)))
	w.jump(notEqual, next)
	w.op(opMov, true, rsi, inKnown(unsafe.Offsetof(k.FirstMark)))
	mark := w.here()
	w.op(opMov, true, rax, at(rsi, int(unsafe.Offsetof(compiled.Mark{}.At))))
	w.op(opMov, true, rax, at(rax, 0))
	w.op(opCmp, true, rax, at(rsi, int(unsafe.Offsetof(compiled.Mark{}.Word))))
	w.jump(notEqual, next)
	w.opImm(opAdd, true, direct(rsi), int64(unsafe.Sizeof(compiled.Mark{})))
	w.op(opCmp, true, rsi, inKnown(unsafe.Offsetof(k.EndMark)))
	w.jump(below, mark)

	fits := w.newLabel()
	for i, r := range [...]reg{rax, differs} {
		w.op(opMov, false, r, faultDetail(i))
		w.op(opXor, false, r, inKnown(unsafe.Offsetof(k.Details)).plus(4*int32(i)))
	}
	w.op(opOr, false, differs, direct(rax))
	w.jump(equal, fits)
	w.opImm(opCmp, false, inKnown(unsafe.Offsetof(k.OfIndex)), 0)
	w.jump(equal, next)

	w.bind(fits)
	w.op(opMov, false, rax, at(context, tlabTop))
	w.op(opMov, false, rcx, inKnown(unsafe.Offsetof(k.Size)))
	w.op(opLea, true, rsi, indexed(rax, rcx, 0, messageRoom))
	w.op(opCmp, false, rsi, at(context, tlabEnd))
	w.jump(above, missed)
	w.op(opAddTo, false, rcx, at(context, tlabTop))
	w.op(opMov, false, rsi, inKnown(unsafe.Offsetof(k.Original)))
	w.op(opLea, true, rsi, header(rsi))
	w.op(opLea, true, rdi, header(rax))
	word := w.here()
	w.op(opMov, true, known, indexed(rsi, rcx, heap.WordShift, -heap.WordSize))
	w.op(opMovTo, true, known, indexed(rdi, rcx, heap.WordShift, -heap.WordSize))
	w.opImm(opSub, false, direct(rcx), 1)
	w.jump(notEqual, word)
	w.setField(rdi, unsafe.Offsetof(m.Cause), rax)
	w.op(opTest, false, differs, direct(differs))
	w.jump(notEqual, reword)
	w.restoreAndReturn(saved)

	w.bind(missed)
	w.restore(saved)
	w.jump(always, exit)

	w.bind(reword)
	w.push(rax)
	w.indexMessage()
	w.pop(rax)
	w.op(opLea, true, rdi, header(rax))
	w.setField(rdi, unsafe.Offsetof(m.Message), rsi)
	w.restoreAndReturn(saved)
}

// setField stores a reference in a new object, at the offset that a field of the memo holds. It uses RCX.
func (w *stubWriter) setField(address reg, offsetIn uintptr, value reg) {
	w.op(opMov, false, rcx, inMemo(offsetIn))
	w.op(opMovTo, false, value, indexed(address, rcx, 0, 0))
}

// indexMessage makes the String of a bad index in the TLAB, which has room, and leaves it in ESI.
func (w *stubWriter) indexMessage() {
	var m compiled.FaultMemo
	const array, end = r8, rdi
	w.op(opMov, false, array, at(context, tlabTop))
	w.op(opLea, true, end, inObject(array, heap.ArrayBase))
	for i, text := range [...]string{compiled.IndexText, compiled.LengthText} {
		// The zeros that pad a text are overwritten, or else are what a TLAB holds anyway.
		padded := append([]byte(text), make([]byte, 7)...)
		for from := 0; from < len(text); from += 8 {
			w.movImm(rax, binary.LittleEndian.Uint64(padded[from:]))
			w.op(opMovTo, true, rax, at(end, from))
		}
		w.opImm(opAdd, true, direct(end), int64(len(text)))
		w.decimal(end, faultDetail(i))
	}
	w.op(opLea, true, rcx, inObject(array, heap.ArrayBase))
	w.op(opSub, true, end, direct(rcx))
	w.op(opMovTo, false, end, inObject(array, heap.LengthOffset))
	w.op(opMov, false, rcx, inMemo(unsafe.Offsetof(m.BytesStatus)))
	w.op(opMovTo, false, rcx, header(array))

	w.op(opLea, false, rsi, at(end, int(heap.ArrayBase+heap.WordSize-1)))
	w.shift(shr, false, rsi, heap.WordShift)
	w.op(opAdd, false, rsi, direct(array))
	w.op(opMov, false, rcx, inMemo(unsafe.Offsetof(m.StringStatus)))
	w.op(opMovTo, false, rcx, header(rsi))
	w.op(opLea, true, rdi, header(rsi))
	w.setField(rdi, unsafe.Offsetof(m.StringValue), array)
	w.op(opMov, false, rcx, inMemo(unsafe.Offsetof(m.StringSize)))
	w.op(opAdd, false, rcx, direct(rsi))
	w.op(opMovTo, false, rcx, at(context, tlabTop))
}

// decimal writes an int's digits at an address, and moves that on. It uses RAX, RCX, RDX and RSI.
func (w *stubWriter) decimal(to reg, number operand) {
	const tenth, tenthShift = 0xcccccccd, 35
	positive := w.newLabel()
	w.op(opMov, false, rax, number)
	w.op(opTest, false, rax, direct(rax))
	w.jump(negative^1, positive)
	w.storeImm(1, at(to, 0), '-')
	w.opImm(opAdd, true, direct(to), 1)
	w.unary(neg, false, direct(rax))
	w.bind(positive)

	// The digits come last first, so they go by way of the stack.
	w.mov(true, rsi, rsp)
	divide := w.here()
	w.op(opLea, false, rcx, at(rax, '0'))
	w.movImm(rdx, tenth)
	w.op(opImul, true, rax, direct(rdx))
	w.shift(shr, true, rax, tenthShift)
	w.mulImm(false, rdx, direct(rax), 10)
	w.op(opSub, false, rcx, direct(rdx))
	w.push(rcx)
	w.op(opTest, false, rax, direct(rax))
	w.jump(notEqual, divide)
	write := w.here()
	w.pop(rcx)
	w.op(opMovTo8, false, rcx, at(to, 0))
	w.opImm(opAdd, true, direct(to), 1)
	w.op(opCmp, true, rsp, direct(rsi))
	w.jump(notEqual, write)
}
