package vm

import (
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/threads"
)

func (t *Thread) valueAt(f *codeFrame, at compiled.Location) uint64 {
	switch at.In {
	case compiled.Constant:
		return f.code.Constants[at.At]
	case compiled.InRoot:
		return uint64(t.base.Deref(heap.Root(at.At)))
	}
	return *f.slot(at)
}

// deoptimizeAfter is deoptimize for a frame whose instruction has ended, with a result or an error.
func (t *Thread) deoptimizeAfter(f *codeFrame, result uint64, failure error) error {
	mark, at := t.Mark(), f.site.Position
	defer t.Release(mark)
	isRef := failure == nil && at.Body.Notes[at.Index].Result == 'L'
	kept := t.Keep(heap.Null)
	if isRef {
		kept.Set(heap.Ref(result))
	}
	locked := 0
	if op := at.Body.Code[at.Index].Base; failure == nil && op == rc.MonitorEnter {
		locked = 1
	} else if failure == nil && op == rc.MonitorExit {
		locked = -1
	}
	if err := t.replaceWithInterpreted(f, locked); err != nil {
		return err
	}
	if isRef {
		result = uint64(kept.Get())
	}
	if failure == nil {
		t.top.complete(result)
	}
	return failure
}

// deoptimize replaces the top compiled frame, which has left generated code, with interpreted frames.
// If there is no room for the objects that it had not allocated, the frame is lost with its locks,
// and the error is thrown at its caller.
func (t *Thread) deoptimize(f *codeFrame) error { return t.replaceWithInterpreted(f, 0) }

// replaceWithInterpreted is told how many more locks the frame has than before its instruction.
func (t *Thread) replaceWithInterpreted(f *codeFrame, locked int) error {
	mark := t.Mark()
	defer t.Release(mark)
	objects, err := t.materialize(f)
	if err != nil {
		t.releaseLocks(f, locked)
		err = errReallocation
	}
	// The new frames overwrite the old one, so read all of it first.
	values := t.scratch[:0]
	for i := 0; err == nil && i < len(f.site.Bindings); i++ {
		values = append(values, t.valueOrObject(f, f.site.Bindings[i].Location, objects))
	}
	t.scratch = values

	returnSlot := f.sp + f.code.FrameSize
	if t.top = frame(returnSlot); *mem.At[mem.Addr](returnSlot) == t.VM.tiers.stubs.Outermost {
		t.top += 8
	} else {
		t.push(t.VM.fromCode)
	}
	if err == nil {
		t.rebuild(f.site.Position, 0, f.site.Bindings, values)
	}
	return err
}

// releaseLocks exits the monitors of a frame that is lost. They are the newest on the lock stack.
func (t *Thread) releaseLocks(f *codeFrame, count int) {
	for at := f.site.Position; at != nil; at = at.Caller {
		count += at.Body.LocksHeld(at.Index)
	}
	for _, o := range f.site.Objects {
		count -= int(int32(t.valueAt(f, o.Locks)))
	}
	for range count {
		t.Unlock(mem.At[threads.LockEntry](t.LockTop).Object())
	}
}

func (t *Thread) rebuild(at *compiled.Position, depth uint8, bindings []compiled.Binding, values []uint64) {
	if at.Caller != nil {
		t.rebuild(at.Caller, depth+1, bindings, values)
	}
	f := t.push(at.Body)
	f.setInstr(&at.Body.Code[at.Index])
	// A local that compiled code had dropped may still count as a root.
	mem.Clear(mem.Of(f.reg(0)), int(at.Body.FrameSize)-rc.FrameHeader)
	for i, binding := range bindings {
		if binding.Depth == depth {
			*f.reg(binding.Reg) = values[i]
		}
	}
}

func (t *Thread) valueOrObject(f *codeFrame, at compiled.Location, objects []Handle) uint64 {
	if at.In == compiled.Virtual {
		return uint64(objects[at.At].Get())
	}
	return t.valueAt(f, at)
}

// materialize allocates and fills the objects whose allocation the compiler had removed.
func (t *Thread) materialize(f *codeFrame) (objects []Handle, err error) {
	for _, o := range f.site.Objects {
		var made heap.Ref
		if o.Class.IsArray() {
			made, err = t.NewArray(o.Class, o.Length)
		} else {
			made, err = t.New(o.Class)
		}
		if err != nil {
			return nil, err
		}
		objects = append(objects, t.Keep(made))
	}
	for i, o := range f.site.Objects {
		for _, field := range o.Fields {
			at := jmm.Location{Object: objects[i].Get(), Offset: field.Offset, Kind: field.Kind}
			t.Memory.Store(at, jmm.Plain, t.valueOrObject(f, field.Location, objects))
		}
		// No other thread knows the object, so this does not block.
		for range int32(t.valueAt(f, o.Locks)) {
			t.Lock(objects[i].Get())
		}
	}
	return objects, nil
}
