package adapter

import (
	"actorjvm/classloader"
	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// unboxed is the primitive that a wrapper class holds.
func unboxed(descriptor string) (primitive byte, is bool) {
	name := classfile.ClassNameOf(descriptor)
	for _, letter := range []byte("ZBCSIJFD") {
		if classfile.Wrapper(letter) == name {
			return letter, true
		}
	}
	return 0, false
}

func isReference(c *classloader.Class) bool { return c.Primitive == 0 }

// cast narrows a reference, unless its type is narrow enough.
func (c *code) cast(from, to *classloader.Class) {
	if !from.IsSubtypeOf(to) {
		c.op(bytecode.Checkcast, c.class.Class(to.Name))
	}
}

// convert widens, boxes or unboxes a value. It reports false if that is not enough, or it takes more than one of them.
func (c *code) convert(from, to *classloader.Class) bool {
	switch {
	case from == to:
		return true
	case isReference(from) && isReference(to):
		return from.IsSubtypeOf(to)
	case isReference(from):
		primitive, boxed := unboxed(from.Descriptor())
		c.call(bytecode.Invokevirtual, from.Name, classfile.SourceName(to.Descriptor())+"Value", "()"+to.Descriptor())
		return boxed && primitive == to.Primitive
	case from.Primitive == 'V':
		return false
	case isReference(to):
		wrapper := classfile.Wrapper(from.Primitive)
		c.call(bytecode.Invokestatic, wrapper, "valueOf", "("+from.Descriptor()+")L"+wrapper+";")
		return to.Name == wrapper || to.Name == "java/lang/Object"
	case from.Primitive == 'I' && to.Primitive == 'J':
		c.op(bytecode.I2l)
		return true
	case from.Primitive == 'I' && to.Primitive == 'D':
		c.op(bytecode.I2d)
		return true
	}
	return false
}
