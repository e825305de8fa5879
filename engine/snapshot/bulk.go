package snapshot

import (
	"encoding/binary"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Elements splits bulk accesses, and those of another width than an array's, since a variable is one element.
type Elements struct {
	Java *vm.Thread
	Each interface {
		Load(at jmm.Location, mode jmm.Mode) uint64
		Store(at jmm.Location, mode jmm.Mode, value uint64)
	}
}

func sizeOf(kind byte) heap.Offset { return 1 << classloader.ShiftOf(kind) }

// elementKind is zero for what is no array.
func (e Elements) elementKind(object heap.Ref) byte {
	if object != heap.Null {
		if class := e.Java.ClassOf(object); class.IsArray() {
			return class.Element.Kind()
		}
	}
	return 0
}

// Straddles reports whether an access to an array is not to exactly one element.
func (e Elements) Straddles(at jmm.Location) bool {
	kind := e.elementKind(at.Object)
	return kind != 0 && (sizeOf(kind) != sizeOf(at.Kind) || at.Offset%sizeOf(kind) != 0)
}

// LoadPieces is a plain read that straddles.
func (e Elements) LoadPieces(at jmm.Location) uint64 {
	var bytes [8]byte
	e.ReadBytes(bytes[:sizeOf(at.Kind)], at)
	return jmm.Widen(at.Kind, binary.LittleEndian.Uint64(bytes[:]))
}

// StorePieces is a plain write that straddles.
func (e Elements) StorePieces(at jmm.Location, value uint64) {
	e.WriteBytes(at, binary.LittleEndian.AppendUint64(nil, value)[:sizeOf(at.Kind)])
}

// eachElement passes on the elements that some bytes overlap, with the bytes that lie in each and where they start there.
func (e Elements) eachElement(at jmm.Location, data []byte, visit func(element jmm.Location, part []byte, skip heap.Offset)) {
	kind := e.elementKind(at.Object)
	if kind == 0 {
		kind = 'B'
	}
	for size := sizeOf(kind); len(data) > 0; {
		skip := at.Offset % size
		length := min(size-skip, heap.Offset(len(data)))
		visit(jmm.Location{Object: at.Object, Offset: at.Offset - skip, Kind: kind, Origin: at.Origin}, data[:length], skip)
		at.Offset, data = at.Offset+length, data[length:]
	}
}

// ReadBytes implements jmm.Memory.
func (e Elements) ReadBytes(to []byte, from jmm.Location) {
	e.eachElement(from, to, func(element jmm.Location, part []byte, skip heap.Offset) {
		var bytes [8]byte
		binary.LittleEndian.PutUint64(bytes[:], e.Each.Load(element, jmm.Plain))
		copy(part, bytes[skip:])
	})
}

// WriteBytes implements jmm.Memory.
func (e Elements) WriteBytes(to jmm.Location, from []byte) {
	e.eachElement(to, from, func(element jmm.Location, part []byte, skip heap.Offset) {
		var bytes [8]byte
		if len(part) < int(sizeOf(element.Kind)) {
			binary.LittleEndian.PutUint64(bytes[:], e.Each.Load(element, jmm.Plain))
		}
		copy(bytes[skip:], part)
		e.Each.Store(element, jmm.Plain, binary.LittleEndian.Uint64(bytes[:]))
	})
}

// Copy implements jmm.Memory.
func (e Elements) Copy(to, from jmm.Location, count int) {
	size := sizeOf(to.Kind)
	first, step := heap.Offset(0), size
	if to.Object == from.Object && to.Offset > from.Offset {
		first, step = heap.Offset(count-1)*size, -size
	}
	source := jmm.Location{Object: from.Object, Offset: from.Offset + first, Kind: to.Kind}
	target := jmm.Location{Object: to.Object, Offset: to.Offset + first, Kind: to.Kind}
	for range count {
		e.Each.Store(target, jmm.Plain, e.Each.Load(source, jmm.Plain))
		source.Offset += step
		target.Offset += step
	}
}
