package vm

import (
	"sync"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

type constantKey struct {
	class *classloader.Class
	index uint16
}

// constant is a resolved pool entry whose resolution runs Java code, and so must happen once.
type constant struct {
	value   heap.Root
	failure error
}

type constantTable struct {
	mu     sync.Mutex
	values map[constantKey]constant
}

func (t *Thread) loadConstant(b *rc.Body, in *rc.Instr) (uint64, error) {
	note := b.Note(in)
	value, err := t.Constant(b.Method.Class, note.Index)
	switch {
	case err != nil:
		return 0, err
	case note.Result != 'L':
		bits, _ := t.Unbox(value)
		quicken(in, rc.Const, int32(bits), int32(bits>>32))
		return bits, nil
	case value == heap.Null || t.VM.Heap.IsPinned(value):
		quicken(in, rc.Const, int32(value), 0)
	default:
		quicken(in, rc.LoadRoot, int32(t.VM.Heap.NewRootIn(b.Method.Class.Group(), value)), 0)
	}
	return uint64(value), nil
}

// Constant resolves a loadable entry of a class's pool, boxing a primitive.
func (t *Thread) Constant(c *classloader.Class, index uint16) (heap.Ref, error) {
	pool := &c.File.Pool
	switch tag := pool.Tag(index); tag {
	case classfile.TagInteger, classfile.TagFloat, classfile.TagLong, classfile.TagDouble:
		return t.Box("IFJD"[tag-classfile.TagInteger], pool.Bits(index))
	case classfile.TagString:
		return t.InternedString(pool.String(index))
	case classfile.TagClass:
		class, err := c.ResolveClass(t, index)
		if err != nil {
			return heap.Null, err
		}
		return class.Mirror, nil
	}
	if saved, found := findResult(t.VM.restored.constants, resultKey(c.ID, index)); found {
		return t.base.Deref(saved.value), nil
	}
	table, key := &t.VM.constants, constantKey{c, index}
	table.mu.Lock()
	resolved, found := table.values[key]
	table.mu.Unlock()
	if !found {
		mark := t.Mark()
		value, err := t.computeConstant(c, index)
		t.Release(mark)
		if err != nil {
			if resolved.failure, err = t.linkageFailure(err); resolved.failure == nil {
				return heap.Null, err
			}
		}
		table.mu.Lock()
		defer table.mu.Unlock()
		if first, raced := table.values[key]; raced {
			resolved = first
		} else {
			resolved.value = t.VM.Heap.NewRootIn(c.Group(), value)
			if table.values[key] = resolved; err != nil {
				return heap.Null, err
			}
		}
	}
	return t.base.Deref(resolved.value), resolved.failure
}

// linkageFailure raises err. If it is a LinkageError, it also describes it for later attempts to throw.
func (t *Thread) linkageFailure(err error) (again, now error) {
	if t.raise(err); t.Is(t.pending, "java/lang/LinkageError") && t.ClassOf(t.pending).Loader.IsBoot() {
		again = t.summary(t.pending)
	}
	return again, ErrThrown
}
