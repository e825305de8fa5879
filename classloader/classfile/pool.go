package classfile

import (
	"encoding/binary"
	"unsafe"
)

// Tag is the kind of a constant pool entry.
type Tag uint8

// The tags of JVMS 4.4.
const (
	TagUTF8               Tag = 1
	TagInteger            Tag = 3
	TagFloat              Tag = 4
	TagLong               Tag = 5
	TagDouble             Tag = 6
	TagClass              Tag = 7
	TagString             Tag = 8
	TagFieldref           Tag = 9
	TagMethodref          Tag = 10
	TagInterfaceMethodref Tag = 11
	TagNameAndType        Tag = 12
	TagMethodHandle       Tag = 15
	TagMethodType         Tag = 16
	TagDynamic            Tag = 17
	TagInvokeDynamic      Tag = 18
	TagModule             Tag = 19
	TagPackage            Tag = 20
)

// Loadable reports whether ldc and bootstrap arguments may name such an entry.
func (t Tag) Loadable() bool {
	return TagInteger <= t && t <= TagString || TagMethodHandle <= t && t <= TagDynamic
}

// RefKind is the behaviour of a method handle.
type RefKind uint8

// The kinds of JVMS 5.4.3.5.
const (
	RefGetField RefKind = iota + 1
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// Pool is a constant pool. Each accessor gives zero values for an index that holds another kind of entry.
type Pool struct {
	data    []byte
	offsets []uint32 // of each entry's tag in data; 0 for an unusable index
	major   uint16
}

// Len is one more than the highest index.
func (p *Pool) Len() int { return len(p.offsets) }

// Tag is 0 for an index that is out of range or unusable.
func (p *Pool) Tag(i uint16) Tag {
	if int(i) >= len(p.offsets) || p.offsets[i] == 0 {
		return 0
	}
	return Tag(p.data[p.offsets[i]])
}

// operand is the two-byte item that lies skip bytes after the tag of entry i, if that tag is in first..last.
func (p *Pool) operand(i uint16, first, last Tag, skip uint32) uint16 {
	if tag := p.Tag(i); tag < first || tag > last {
		return 0
	}
	return binary.BigEndian.Uint16(p.data[p.offsets[i]+1+skip:])
}

// UTF8 is the text of a Utf8 entry.
func (p *Pool) UTF8(i uint16) string {
	length := p.operand(i, TagUTF8, TagUTF8, 0)
	if length == 0 {
		return ""
	}
	return unsafe.String(&p.data[p.offsets[i]+3], length)
}

// Bits is the value of an Integer, Float, Long or Double entry, zero-extended.
func (p *Pool) Bits(i uint16) uint64 {
	switch p.Tag(i) {
	case TagInteger, TagFloat:
		return uint64(binary.BigEndian.Uint32(p.data[p.offsets[i]+1:]))
	case TagLong, TagDouble:
		return binary.BigEndian.Uint64(p.data[p.offsets[i]+1:])
	default:
		return 0
	}
}

// ClassName is the internal name or array descriptor of a Class entry.
func (p *Pool) ClassName(i uint16) string { return p.UTF8(p.operand(i, TagClass, TagClass, 0)) }

// String is the text of a String entry.
func (p *Pool) String(i uint16) string { return p.UTF8(p.operand(i, TagString, TagString, 0)) }

// MethodType is the descriptor of a MethodType entry.
func (p *Pool) MethodType(i uint16) string {
	return p.UTF8(p.operand(i, TagMethodType, TagMethodType, 0))
}

func (p *Pool) pair(i uint16, first, last Tag) (uint16, uint16) {
	return p.operand(i, first, last, 0), p.operand(i, first, last, 2)
}

// NameAndType reads a NameAndType entry.
func (p *Pool) NameAndType(i uint16) (name, descriptor string) {
	n, d := p.pair(i, TagNameAndType, TagNameAndType)
	return p.UTF8(n), p.UTF8(d)
}

// MemberRef reads a Fieldref, Methodref or InterfaceMethodref entry.
func (p *Pool) MemberRef(i uint16) (class uint16, name, descriptor string) {
	class, nameAndType := p.pair(i, TagFieldref, TagInterfaceMethodref)
	name, descriptor = p.NameAndType(nameAndType)
	return class, name, descriptor
}

// MethodHandle reads a MethodHandle entry.
func (p *Pool) MethodHandle(i uint16) (kind RefKind, member uint16) {
	if p.Tag(i) != TagMethodHandle {
		return 0, 0
	}
	return RefKind(p.data[p.offsets[i]+1]), p.operand(i, TagMethodHandle, TagMethodHandle, 1)
}

// Dynamic reads a Dynamic or InvokeDynamic entry. Its first result is an argument for File.Bootstrap.
func (p *Pool) Dynamic(i uint16) (bootstrap uint16, name, descriptor string) {
	bootstrap, nameAndType := p.pair(i, TagDynamic, TagInvokeDynamic)
	name, descriptor = p.NameAndType(nameAndType)
	return bootstrap, name, descriptor
}
