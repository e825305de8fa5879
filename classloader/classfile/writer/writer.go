// Package writer writes class files.
package writer

import (
	"encoding/binary"
	"slices"

	"actorjvm/classloader/classfile"
)

// Builder writes a class file and checks nothing. Its methods that add a constant give its index.
type Builder struct {
	Minor, Major    uint16
	Flags           classfile.Flags
	This, Super     uint16
	Interfaces      []uint16
	Attributes      [][]byte
	pool            []byte
	count           uint16
	fields, methods [][]byte
	bootstraps      [][]byte
}

// NewClass starts a public class of version 52.
func NewClass(name, super string) *Builder {
	b := &Builder{Major: classfile.Java8, Flags: classfile.Public | classfile.Super}
	b.This, b.Super = b.Class(name), b.Class(super)
	return b
}

// U2 encodes two-byte items.
func U2(values ...uint16) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, v)
	}
	return data
}

// Table puts a count before rows.
func Table(rows ...[]byte) []byte { return append(U2(uint16(len(rows))), slices.Concat(rows...)...) }

func sized(data []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), data...)
}

// Constant adds any entry to the pool.
func (b *Builder) Constant(tag classfile.Tag, contents ...byte) uint16 {
	b.pool = append(append(b.pool, byte(tag)), contents...)
	b.count++
	index := b.count
	if tag == classfile.TagLong || tag == classfile.TagDouble {
		b.count++
	}
	return index
}

// UTF8 adds a text as it is.
func (b *Builder) UTF8(text string) uint16 {
	return b.Constant(classfile.TagUTF8, append(U2(uint16(len(text))), text...)...)
}

// Class adds a Class entry.
func (b *Builder) Class(name string) uint16 {
	return b.Constant(classfile.TagClass, U2(b.UTF8(name))...)
}

// NameAndType adds a NameAndType entry.
func (b *Builder) NameAndType(name, descriptor string) uint16 {
	return b.Constant(classfile.TagNameAndType, U2(b.UTF8(name), b.UTF8(descriptor))...)
}

// Ref adds a reference to a field or method.
func (b *Builder) Ref(tag classfile.Tag, class, name, descriptor string) uint16 {
	return b.Constant(tag, U2(b.Class(class), b.NameAndType(name, descriptor))...)
}

// String adds a String entry.
func (b *Builder) String(text string) uint16 {
	return b.Constant(classfile.TagString, U2(b.UTF8(text))...)
}

// StaticHandle adds a handle of a class's static method.
func (b *Builder) StaticHandle(class, name, descriptor string) uint16 {
	method := b.Ref(classfile.TagMethodref, class, name, descriptor)
	return b.Constant(classfile.TagMethodHandle, append([]byte{byte(classfile.RefInvokeStatic)}, U2(method)...)...)
}

// CallSite adds an InvokeDynamic entry, and its row of the BootstrapMethods attribute.
func (b *Builder) CallSite(name, descriptor string, bootstrap uint16, arguments ...uint16) uint16 {
	b.bootstraps = append(b.bootstraps, append(U2(bootstrap, uint16(len(arguments))), U2(arguments...)...))
	return b.Constant(classfile.TagInvokeDynamic, U2(uint16(len(b.bootstraps)-1), b.NameAndType(name, descriptor))...)
}

// Attribute encodes an attribute.
func (b *Builder) Attribute(name string, contents ...[]byte) []byte {
	return append(U2(b.UTF8(name)), sized(slices.Concat(contents...))...)
}

// Code encodes a Code attribute.
func (b *Builder) Code(code classfile.Code, attributes ...[]byte) []byte {
	var handlers [][]byte
	for _, h := range code.Handlers {
		handlers = append(handlers, U2(h.Start, h.End, h.Target, h.CatchType))
	}
	return b.Attribute("Code", U2(code.MaxStack, code.MaxLocals), sized(code.Bytes), Table(handlers...), Table(attributes...))
}

func (b *Builder) member(flags classfile.Flags, name, descriptor string, attributes [][]byte) []byte {
	return append(U2(uint16(flags), b.UTF8(name), b.UTF8(descriptor)), Table(attributes...)...)
}

// Field adds a field.
func (b *Builder) Field(flags classfile.Flags, name, descriptor string, attributes ...[]byte) {
	b.fields = append(b.fields, b.member(flags, name, descriptor, attributes))
}

// Method adds a method.
func (b *Builder) Method(flags classfile.Flags, name, descriptor string, attributes ...[]byte) {
	b.methods = append(b.methods, b.member(flags, name, descriptor, attributes))
}

// Bytes is the class file.
func (b *Builder) Bytes() []byte {
	attributes := slices.Clip(b.Attributes)
	if len(b.bootstraps) > 0 {
		attributes = append(attributes, b.Attribute("BootstrapMethods", Table(b.bootstraps...)))
	}
	return slices.Concat(U2(0xCAFE, 0xBABE, b.Minor, b.Major, b.count+1), b.pool,
		U2(uint16(b.Flags), b.This, b.Super, uint16(len(b.Interfaces))), U2(b.Interfaces...),
		Table(b.fields...), Table(b.methods...), Table(attributes...))
}
