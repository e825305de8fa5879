package jni

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// reference is a jobject: an index, and below it a jobjectRefType. Null is zero.
type reference uint64

const (
	local reference = iota + 1
	global
	weakGlobal

	typeBits = 2
)

func (r reference) kind() reference { return r % (1 << typeBits) }
func (r reference) index() int      { return int(r >> typeBits) }

// localFrame is where a frame of local references starts.
type localFrame struct {
	locals, deleted int
	mark            vm.Mark
}

func (e *env) resolve(r reference) heap.Ref {
	if r.kind() == local {
		return e.locals[r.index()].Get()
	}
	return e.VM.Heap.Deref(heap.Root(r.index()))
}

func (e *env) newLocal(object heap.Ref) reference {
	if object == heap.Null {
		return 0
	}
	index := len(e.locals)
	if last := len(e.deleted) - 1; last >= e.frames[len(e.frames)-1].deleted {
		index, e.deleted = e.deleted[last], e.deleted[:last]
		e.locals[index].Set(object)
	} else {
		e.locals = append(e.locals, e.Keep(object))
	}
	return reference(index)<<typeBits | local
}

func (e *env) pushFrame() {
	e.frames = append(e.frames, localFrame{len(e.locals), len(e.deleted), e.Mark()})
}

func (e *env) popFramesTo(count int) {
	f := e.frames[count]
	e.frames, e.locals, e.deleted = e.frames[:count], e.locals[:f.locals], e.deleted[:f.deleted]
	e.Release(f.mark)
}

func pushLocalFrame(e *env, a *arguments) (uint64, error) {
	if a.int() < 0 {
		return failed.bits(), nil
	}
	e.pushFrame()
	return 0, nil
}

func popLocalFrame(e *env, a *arguments) (uint64, error) {
	result := e.object(a)
	if len(e.frames) > e.floor {
		e.popFramesTo(len(e.frames) - 1)
	}
	return uint64(e.newLocal(result)), nil
}

func ensureLocalCapacity(_ *env, a *arguments) (uint64, error) {
	if a.int() < 0 {
		return failed.bits(), nil
	}
	return 0, nil
}

func newLocalRef(e *env, a *arguments) (heap.Ref, error) { return e.object(a), nil }

func deleteLocalRef(e *env, a *arguments) (uint64, error) {
	if r := reference(a.word()); r.kind() == local && r.index() < len(e.locals) && e.resolve(r) != heap.Null {
		if e.locals[r.index()].Set(heap.Null); r.index() >= e.frames[len(e.frames)-1].locals {
			e.deleted = append(e.deleted, r.index())
		}
	}
	return 0, nil
}

func newGlobalRef(kind reference, newRoot func(*heap.Heap, heap.Ref) heap.Root) function {
	return func(e *env, a *arguments) (uint64, error) {
		object := e.object(a)
		if object == heap.Null {
			return 0, nil
		}
		return uint64(reference(newRoot(e.VM.Heap, object))<<typeBits | kind), nil
	}
}

func deleteGlobalRef(e *env, a *arguments) (uint64, error) {
	if r := reference(a.word()); r.kind() >= global {
		e.VM.Heap.FreeRoot(heap.Root(r.index()))
	}
	return 0, nil
}

func isSameObject(e *env, a *arguments) (uint64, error) {
	first, second := e.object(a), e.object(a)
	return vm.Bits(first == second), nil
}

func getObjectRefType(_ *env, a *arguments) (uint64, error) {
	return uint64(reference(a.word()).kind()), nil
}
