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

func localAt(handle vm.Mark) reference { return reference(handle)<<typeBits | local }

// localFrame is where a frame of local references starts. Each of those is one of the thread's handles.
type localFrame struct{ handles, deleted int32 }

func (f localFrame) mark() vm.Mark { return vm.Mark(f.handles) }

func (e *env) resolve(r reference) heap.Ref {
	if r.kind() == local {
		return e.HandleAt(vm.Mark(r.index())).Get()
	}
	return e.base.Deref(heap.Root(r.index()))
}

// newLocal needs room for a handle. Each JNI function starts with that.
func (e *env) newLocal(object heap.Ref) reference {
	if object == heap.Null {
		return 0
	}
	handle := e.Mark()
	if last := len(e.deleted) - 1; last >= int(e.frame.deleted) {
		handle = e.deleted[last]
		e.deleted = e.deleted[:last]
	} else {
		e.KeepRoom(1)
	}
	e.HandleAt(handle).Set(object)
	return localAt(handle)
}

func (e *env) release(from localFrame) {
	e.deleted = e.deleted[:from.deleted]
	e.Release(from.mark())
}

func pushLocalFrame(e *env, a *arguments) (uint64, error) {
	if a.int() < 0 {
		return failed.bits(), nil
	}
	if err := push(e, &e.frames, e.frame); err != nil {
		return 0, err
	}
	e.frame = localFrame{int32(e.Mark()), int32(len(e.deleted))}
	return 0, nil
}

func popLocalFrame(e *env, a *arguments) (uint64, error) {
	result := e.object(a)
	if last := len(e.frames) - 1; last >= int(e.floor) {
		e.release(e.frame)
		e.frame = e.frames[last]
		e.frames = e.frames[:last]
	}
	return uint64(e.newLocal(result)), nil
}

func ensureLocalCapacity(_ *env, a *arguments) (uint64, error) {
	if a.int() < 0 {
		return failed.bits(), nil
	}
	return 0, nil
}

func newLocalRef(e *env, a *arguments) (uint64, error) { return uint64(e.newLocal(e.object(a))), nil }

// deleteLocalRef ignores a reference that is not of this call, or that has been deleted.
func deleteLocalRef(e *env, a *arguments) (uint64, error) {
	r := reference(a.word())
	handle := vm.Mark(r.index())
	if r.kind() != local || handle <= e.first.mark() || handle >= e.Mark() || e.resolve(r) == heap.Null {
		return 0, nil
	}
	if handle >= e.frame.mark() {
		if err := push(e, &e.deleted, handle); err != nil {
			return 0, err
		}
	}
	e.HandleAt(handle).Set(heap.Null)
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
