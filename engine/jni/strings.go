package jni

import (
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
	bytes := mem.Slice[byte](at, int(e.callLibC(e.runtime.libC.strlen, uint64(at))))
	if chars, isASCII := vm.ASCIIChars(bytes); isASCII {
		if s := e.TryNewString(chars); s != heap.Null {
			return uint64(e.newLocal(s)), nil
		}
	}
	return e.makeInGo(func() (heap.Ref, error) { return e.NewString(string(bytes)) })
}

// chars may be a view of the heap.
func (e *env) chars(s heap.Ref) (chars vm.Chars) {
	if e.runtime.direct {
		return e.ViewChars(s)
	}
	neverQuick(func() { chars = e.CharsIn(s) })
	return chars
}

// encode gives modified UTF-8, which may be a view of the heap.
func (e *env) encode(chars vm.Chars) (bytes []byte, err error) {
	bytes, isASCII := chars.ASCII()
	if !isASCII {
		err = e.inGo(func() error { bytes = []byte(chars.Symbol()); return nil })
	}
	return bytes, err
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
	bytes, err := e.encode(e.chars(e.object(a)))
	return uint64(len(bytes)), err
}

func terminated(to mem.Addr, bytes []byte) {
	copied := mem.Slice[byte](to, len(bytes)+1)
	copied[copy(copied, bytes)] = 0
}

func getStringUTFChars(e *env, a *arguments) (uint64, error) {
	s := e.object(a)
	bytes, err := e.encode(e.chars(s))
	if err != nil || s == heap.Null {
		return 0, err
	}
	block, err := e.lend(len(bytes)+1, a)
	if err == nil {
		terminated(block, bytes)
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
	to := a.address()
	if err != nil || to == 0 {
		return 0, err
	}
	bytes, err := e.encode(chars)
	if err == nil {
		terminated(to, bytes)
	}
	return 0, err
}
