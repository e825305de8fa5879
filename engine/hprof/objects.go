package hprof

import (
	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// sizeOf is the size in the dump of a value with this descriptor letter.
func sizeOf(kind byte) int {
	if kind == 'L' {
		return idSize
	}
	return 1 << classloader.ShiftOf(kind)
}

func (d *dump) value(kind byte, at mem.Addr) {
	switch kind {
	case 'L':
		d.id(d.reach(*mem.At[heap.Ref](at)))
	case 'Z', 'B':
		d.u1(*mem.At[byte](at))
	case 'C', 'S':
		d.u2(*mem.At[uint16](at))
	case 'I', 'F':
		d.u4(*mem.At[uint32](at))
	default:
		d.u8(*mem.At[uint64](at))
	}
}

func (d *dump) object(object heap.Ref) {
	class := d.Area.ClassOf(object)
	if class.IsArray() {
		kind, shift := class.Element.Kind(), class.Layout.ElementShift
		d.array(idOf(object), class, int(d.Heap.Length(object)), func(i int) {
			d.value(kind, d.Heap.Field(object, heap.ElementOffset(int32(i), shift)))
		})
		return
	}
	shape := d.shapeOf(class)
	d.entry(tagInstance)
	d.id(idOf(object))
	d.u4(noStack)
	d.id(idOf(class.Mirror))
	d.u4(uint32(shape.size))
	for _, f := range shape.fields {
		d.value(f.Kind(), d.Heap.Field(object, f.Offset))
	}
}

// array cuts short an array of over 4 GB, for which the format has no room.
func (d *dump) array(array id, class *classloader.Class, length int, element func(i int)) {
	kind := class.Element.Kind()
	t, header := tagPrimitiveArray, 1+idSize+8+1
	if kind == 'L' {
		t, header = tagObjectArray, 1+idSize+8+idSize
	}
	length = min(length, (largestEntry-header)/sizeOf(kind))
	size := header + length*sizeOf(kind)
	write := func() {
		d.id(array)
		d.u4(noStack)
		d.u4(uint32(length))
		if kind == 'L' {
			d.id(idOf(class.Mirror))
		} else {
			d.u1(typeOf(kind))
		}
		for i := range length {
			if element(i); !d.segmented {
				d.spill()
			}
		}
	}
	if size > bufferSize {
		d.largeEntry(t, size, write)
	} else {
		d.entry(t)
		write()
	}
}
