package amd64

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// remember is the write barrier of an access whose address is still good. It uses RCX.
func (e *emitter) remember(v *ir.Value, location operand) {
	switch {
	case v.Kind != 'L' || v.Unremembered:
		return
	case location.base == heapBase && location.index == none: // in the pinned space
		e.storeImm(1, at(heapBase, heap.CardTableOffset+int(location.disp)>>(heap.CardShift+heap.WordShift)), heap.Dirty)
		return
	case location.base == heapBase && !v.Args[0].IsConst():
		e.op(opLea, false, rcx, at(location.index, int(location.disp)>>heap.WordShift))
		e.shift(shr, false, rcx, heap.CardShift)
	default:
		e.op(opLea, true, rcx, location)
		e.op(opSub, true, rcx, direct(heapBase))
		e.shift(shr, true, rcx, heap.CardShift+heap.WordShift)
	}
	done := e.newLabel()
	e.testCard(rcx)
	e.jump(equal, e.detour(done, func() { e.dirtyCard(rcx) }))
	e.bind(done)
}

// rememberRange is the write barrier for the bytes at RAX. For none it may dirty one card.
func (w *stubWriter) rememberRange() {
	w.op(opSub, true, rax, direct(heapBase))
	w.op(opLea, true, rcx, at(rax, -1))
	w.op(opAdd, true, rcx, bulkCount())
	w.shift(shr, true, rax, heap.CardShift+heap.WordShift)
	w.shift(shr, true, rcx, heap.CardShift+heap.WordShift)
	next, dirty := w.here(), w.newLabel()
	w.testCard(rax)
	w.jump(notEqual, dirty)
	w.push(rax)
	w.dirtyCard(rax)
	w.pop(rax)
	w.bind(dirty)
	w.opImm(opAdd, true, direct(rax), 1)
	w.op(opCmp, true, rax, direct(rcx))
	w.jump(belowEq, next)
	w.ret()
}

// testCard gives equal if the card is clean.
func (a *assembler) testCard(card reg) {
	const compareByte = 0x80
	a.op(compareByte, false, reg(opCmp>>3), indexed(heapBase, card, 0, heap.CardTableOffset))
	a.bytes(0)
}

// dirtyCard leaves the deck's number in the register.
func (a *assembler) dirtyCard(card reg) {
	a.storeImm(1, indexed(heapBase, card, 0, heap.CardTableOffset), heap.Dirty)
	a.shift(shr, false, card, heap.DeckShift)
	a.storeImm(1, indexed(heapBase, card, 0, heap.DeckTableOffset), heap.Dirty)
}
