package jni

import (
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func newString(e *env, a *arguments) (heap.Ref, error) {
	units, length := a.address(), a.int()
	return e.NewStringOfUnits(mem.Slice[uint16](units, int(max(length, 0))))
}

func newStringUTF(e *env, a *arguments) (heap.Ref, error) {
	if at := a.address(); at != 0 {
		return e.NewString(text(at))
	}
	return heap.Null, nil
}

func getStringLength(e *env, a *arguments) (uint64, error) {
	return uint64(e.StringLength(e.object(a))), nil
}

func getStringUTFLength(e *env, a *arguments) (uint64, error) {
	return uint64(len(e.Symbol(e.object(a)))), nil
}

// lend allocates a copy for C to release, and takes the isCopy argument.
func (e *env) lend(size int, a *arguments) (mem.Addr, error) {
	report(a.address(), true)
	if block := e.runtime.copies.Allocate(size); block != 0 {
		return block, nil
	}
	return 0, vm.Throw("OutOfMemoryError", "no room to copy %d bytes for native code", size)
}

func terminated(to mem.Addr, text string) {
	copied := mem.Slice[byte](to, len(text)+1)
	copied[copy(copied, text)] = 0
}

func getStringChars(e *env, a *arguments) (uint64, error) {
	s := e.object(a)
	length := e.StringLength(s)
	block, err := e.lend(2*length+2, a)
	if err == nil {
		units := mem.Slice[uint16](block, length+1)
		e.ReadUnits(units[:length], s, 0)
		units[length] = 0
	}
	return uint64(block), err
}

func getStringUTFChars(e *env, a *arguments) (uint64, error) {
	s := e.object(a)
	if s == heap.Null {
		return 0, nil
	}
	symbol := e.Symbol(s)
	block, err := e.lend(len(symbol)+1, a)
	if err == nil {
		terminated(block, symbol)
	}
	return uint64(block), err
}

func releaseString(e *env, a *arguments) (uint64, error) {
	if _, block := a.word(), a.address(); block != 0 {
		return 0, e.runtime.copies.Free(block)
	}
	return 0, nil
}

func (e *env) stringRegion(a *arguments) (s heap.Ref, start, count int, err error) {
	s, start, count = e.object(a), int(a.int()), int(a.int())
	if start|count < 0 || start+count > e.StringLength(s) {
		err = vm.Throw("StringIndexOutOfBoundsException", "")
	}
	return s, start, count, err
}

func getStringRegion(e *env, a *arguments) (uint64, error) {
	s, start, count, err := e.stringRegion(a)
	if err == nil {
		e.ReadUnits(mem.Slice[uint16](a.address(), count), s, start)
	}
	return 0, err
}

func getStringUTFRegion(e *env, a *arguments) (uint64, error) {
	s, start, count, err := e.stringRegion(a)
	if to := a.address(); err == nil && to != 0 {
		units := make([]uint16, count)
		e.ReadUnits(units, s, start)
		terminated(to, classfile.EncodeUTF16(units))
	}
	return 0, err
}
