package vm

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// copyStride is the most bytes that a copy moves between two polls.
const copyStride = 256 << 10

// Copy is Memory.Copy for any length. A long one is a safepoint.
func (t *Thread) Copy(to, from jmm.Location, count int) {
	shift := classloader.ShiftOf(to.Kind)
	stride := copyStride >> shift
	if count <= stride {
		t.Memory.Copy(to, from, count)
		return
	}
	mark := t.Mark()
	target, source := t.Keep(to.Object), t.Keep(from.Object)
	backwards := to.Object == from.Object && to.Offset > from.Offset
	for done := 0; done < count; done += stride {
		first, length := done, min(stride, count-done)
		if backwards {
			first = count - done - length
		}
		skip := heap.Offset(first << shift)
		t.Memory.Copy(
			jmm.Location{Object: target.Get(), Offset: to.Offset + skip, Kind: to.Kind},
			jmm.Location{Object: source.Get(), Offset: from.Offset + skip, Kind: from.Kind}, length)
		t.Poll()
	}
	t.Release(mark)
}

// Buffer is room for a native to stage a few bytes in, until it next runs Java code or asks again.
func (t *Thread) Buffer(size int) []byte {
	t.buffer = slices.Grow(t.buffer[:0], size)
	return t.buffer[:size]
}
