package jni

import (
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func newString(e *env, a *arguments) (heap.Ref, error) {
	units, length := a.address(), a.int()
	return e.NewString(classfile.EncodeUTF16(mem.Slice[uint16](units, int(max(length, 0)))))
}

func newStringUTF(e *env, a *arguments) (heap.Ref, error) {
	if at := a.address(); at != 0 {
		return e.NewString(text(at))
	}
	return heap.Null, nil
}

func getStringLength(e *env, a *arguments) (uint64, error) {
	s, known := e.object(a), &e.VM.Known
	return vm.Bits(e.Length(vm.Get[heap.Ref](e.Thread, s, known.StringValue)) >> vm.Get[int8](e.Thread, s, known.StringCoder)), nil
}

func getStringUTFLength(e *env, a *arguments) (uint64, error) {
	return uint64(len(e.Symbol(e.object(a)))), nil
}

func (e *env) units(a *arguments) []uint16 { return classfile.DecodeUTF16(e.Symbol(e.object(a))) }

// lend allocates a copy for C to release, and takes the isCopy argument.
func (e *env) lend(size int, a *arguments) (mem.Addr, error) {
	report(a.address(), true)
	if block := e.runtime.copies.Allocate(size); block != 0 {
		return block, nil
	}
	return 0, vm.Throw("OutOfMemoryError", "no room to copy %d bytes for native code", size)
}

func terminated[T byte | uint16](to mem.Addr, items []T) {
	copied := mem.Slice[T](to, len(items)+1)
	copied[copy(copied, items)] = 0
}

func getStringChars(e *env, a *arguments) (uint64, error) {
	units := e.units(a)
	block, err := e.lend(2*len(units)+2, a)
	if err == nil {
		terminated(block, units)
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
		terminated(block, []byte(symbol))
	}
	return uint64(block), err
}

func releaseString(e *env, a *arguments) (uint64, error) {
	if _, block := a.word(), a.address(); block != 0 {
		return 0, e.runtime.copies.Free(block)
	}
	return 0, nil
}

func (e *env) stringRegion(a *arguments) ([]uint16, error) {
	units, start, count := e.units(a), int(a.int()), int(a.int())
	if start|count < 0 || start+count > len(units) {
		return nil, vm.Throw("StringIndexOutOfBoundsException", "")
	}
	return units[start : start+count], nil
}

func getStringRegion(e *env, a *arguments) (uint64, error) {
	units, err := e.stringRegion(a)
	copy(mem.Slice[uint16](a.address(), len(units)), units)
	return 0, err
}

func getStringUTFRegion(e *env, a *arguments) (uint64, error) {
	units, err := e.stringRegion(a)
	if to := a.address(); err == nil && to != 0 {
		terminated(to, []byte(classfile.EncodeUTF16(units)))
	}
	return 0, err
}
