package jni

import (
	"unsafe"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func newString(e *env, a *arguments) (heap.Ref, error) {
	units, length := a.address(), a.int()
	return e.NewStringOfUnits(mem.Slice[uint16](units, int(max(length, 0))))
}

func newStringUTF(e *env, a *arguments) (uint64, error) {
	at := a.address()
	if at == 0 {
		return 0, nil
	}
	text := unsafe.String(mem.At[byte](at), e.callLibC(e.runtime.libC.strlen, uint64(at)))
	if chars, fits := vm.DecodeModified(text, e.units[:]); fits {
		if s := e.TryNewString(chars); s != heap.Null {
			return uint64(e.newLocal(s)), nil
		}
	}
	return e.makeInGo(func() (heap.Ref, error) { return e.NewStringOfModified(text) })
}

// chars may be a view of the heap.
func (e *env) chars(s heap.Ref) (chars vm.Chars) {
	if e.runtime.direct {
		return e.ViewChars(s)
	}
	neverQuick(func() { chars = e.CharsIn(s) })
	return chars
}

func getStringLength(e *env, a *arguments) (uint64, error) {
	return uint64(e.StringLength(e.object(a))), nil
}

func getStringChars(e *env, a *arguments) (uint64, error) {
	chars := e.chars(e.object(a))
	block, err := e.lend(2*chars.Len()+2, a)
	if err == nil {
		units := mem.Slice[uint16](block, chars.Len()+1)
		chars.CopyTo(units)
		units[chars.Len()] = 0
	}
	return uint64(block), err
}

func getStringUTFLength(e *env, a *arguments) (uint64, error) {
	return uint64(e.chars(e.object(a)).EncodedLength()), nil
}

// writeUTF takes the encoded length, and adds a NUL.
func writeUTF(to mem.Addr, chars vm.Chars, length int) {
	chars.Encode(mem.Slice[byte](to, length))
	*mem.At[byte](to.Plus(length)) = 0
}

func getStringUTFChars(e *env, a *arguments) (uint64, error) {
	s := e.object(a)
	if s == heap.Null {
		return 0, nil
	}
	chars := e.chars(s)
	length := chars.EncodedLength()
	block, err := e.lend(length+1, a)
	if err == nil {
		writeUTF(block, chars, length)
	}
	return uint64(block), err
}

func releaseString(e *env, a *arguments) (uint64, error) {
	a.word() // the string
	e.takeBack(a.address())
	return 0, nil
}

func (e *env) stringRegion(a *arguments) (vm.Chars, error) {
	chars, start, count := e.chars(e.object(a)), int(a.int()), int(a.int())
	if start|count < 0 || start+count > chars.Len() {
		return vm.Chars{}, e.outOfBounds("StringIndexOutOfBoundsException", "")
	}
	return chars.Range(start, count), nil
}

func getStringRegion(e *env, a *arguments) (uint64, error) {
	chars, err := e.stringRegion(a)
	chars.CopyTo(mem.Slice[uint16](a.address(), chars.Len()))
	return 0, err
}

func getStringUTFRegion(e *env, a *arguments) (uint64, error) {
	chars, err := e.stringRegion(a)
	if to := a.address(); err == nil && to != 0 {
		writeUTF(to, chars, chars.EncodedLength())
	}
	return 0, err
}
