package snapshot

import (
	"encoding/binary"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// A variable is one element, so accesses of any other width are split.

func sizeOf(kind byte) heap.Offset { return 1 << classloader.ShiftOf(kind) }

// elementKind is zero for what is no array.
func (t *thread) elementKind(object heap.Ref) byte {
	if object != heap.Null {
		if class := t.java.ClassOf(object); class.IsArray() {
			return class.Element.Kind()
		}
	}
	return 0
}

func (t *thread) straddles(at jmm.Location) bool {
	kind := t.elementKind(at.Object)
	return kind != 0 && (sizeOf(kind) != sizeOf(at.Kind) || at.Offset%sizeOf(kind) != 0)
}

func (t *thread) loadPieces(at jmm.Location) uint64 {
	var bytes [8]byte
	t.ReadBytes(bytes[:sizeOf(at.Kind)], at)
	return jmm.Widen(at.Kind, binary.LittleEndian.Uint64(bytes[:]))
}

func (t *thread) storePieces(at jmm.Location, value uint64) {
	t.WriteBytes(at, binary.LittleEndian.AppendUint64(nil, value)[:sizeOf(at.Kind)])
}

// eachElement passes on the elements that some bytes overlap, with the bytes that lie in each and where they start there.
func (t *thread) eachElement(at jmm.Location, data []byte, visit func(element jmm.Location, part []byte, skip heap.Offset)) {
	kind := t.elementKind(at.Object)
	if kind == 0 {
		kind = 'B'
	}
	for size := sizeOf(kind); len(data) > 0; {
		skip := at.Offset % size
		length := min(size-skip, heap.Offset(len(data)))
		visit(jmm.Location{Object: at.Object, Offset: at.Offset - skip, Kind: kind}, data[:length], skip)
		at.Offset, data = at.Offset+length, data[length:]
	}
}

// ReadBytes implements jmm.Memory.
func (t *thread) ReadBytes(to []byte, from jmm.Location) {
	if t.inVM() {
		t.Host.ReadBytes(to, from)
		return
	}
	t.eachElement(from, to, func(element jmm.Location, part []byte, skip heap.Offset) {
		var bytes [8]byte
		binary.LittleEndian.PutUint64(bytes[:], t.Load(element, jmm.Plain))
		copy(part, bytes[skip:])
	})
}

// WriteBytes implements jmm.Memory.
func (t *thread) WriteBytes(to jmm.Location, from []byte) {
	t.eachElement(to, from, func(element jmm.Location, part []byte, skip heap.Offset) {
		var bytes [8]byte
		if len(part) < int(sizeOf(element.Kind)) {
			binary.LittleEndian.PutUint64(bytes[:], t.Load(element, jmm.Plain))
		}
		copy(bytes[skip:], part)
		t.Store(element, jmm.Plain, binary.LittleEndian.Uint64(bytes[:]))
	})
}

// Copy implements jmm.Memory.
func (t *thread) Copy(to, from jmm.Location, count int) {
	size := sizeOf(to.Kind)
	first, step := heap.Offset(0), size
	if to.Object == from.Object && to.Offset > from.Offset {
		first, step = heap.Offset(count-1)*size, -size
	}
	source := jmm.Location{Object: from.Object, Offset: from.Offset + first, Kind: to.Kind}
	target := jmm.Location{Object: to.Object, Offset: to.Offset + first, Kind: to.Kind}
	for range count {
		t.Store(target, jmm.Plain, t.Load(source, jmm.Plain))
		source.Offset += step
		target.Offset += step
	}
}
