package adapter

import (
	"slices"
	"strings"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// RecordMethods links the equals, hashCode and toString that a record does not declare.
func RecordMethods() Bootstrap {
	return Bootstrap{"java/lang/runtime/ObjectMethods", "bootstrap", "(Ljava/lang/invoke/MethodHandles$Lookup;" + stringType +
		"Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;" + stringType + "[Ljava/lang/invoke/MethodHandle;)" + objectType}
}

// component is a field of a record.
type component struct {
	name, descriptor string
	field            uint16 // in the adapter's pool
}

// maxComponents keeps an adapter's code small enough for near jumps.
const maxComponents = 100

// Record gives the adapter of a site of RecordMethods, or nil.
func (s Site) Record() *Adapter {
	count := len(s.arguments) - 2
	if count < 0 || count > maxComponents ||
		!s.suits(append([]classfile.Tag{classfile.TagClass, classfile.TagString}, slices.Repeat([]classfile.Tag{classfile.TagMethodHandle}, count)...)...) {
		return nil
	}
	c, record := code{class: newClass(s.user.Name + "$$Record")}, s.user.Name
	components, plain := s.components(&c)
	if !plain {
		return nil
	}
	switch receiver := "(" + s.user.Descriptor(); s.name + s.descriptor {
	case "equals" + receiver + objectType + ")Z":
		c.equals(record, components)
	case "hashCode" + receiver + ")I":
		c.hashCode(components)
	case "toString" + receiver + ")" + stringType:
		c.toString(record, components)
	default:
		return nil
	}
	c.define(classfile.Static, Entry, s.descriptor, 0)
	return &Adapter{File: c.class.Bytes()}
}

// components reports false unless the site is about its own class, and reads its own fields under their own names.
func (s Site) components(c *code) (components []component, plain bool) {
	pool := &s.user.File.Pool
	var names []string
	for _, getter := range s.arguments[2:] {
		kind, member := pool.MethodHandle(getter)
		class, name, descriptor := pool.MemberRef(member)
		field := s.user.FieldNamed(name)
		if kind != classfile.RefGetField || pool.ClassName(class) != s.user.Name || field == nil || field.IsStatic() || field.Descriptor != descriptor {
			return nil, false
		}
		names = append(names, name)
		components = append(components, component{name, descriptor, c.class.Ref(classfile.TagFieldref, s.user.Name, name, descriptor)})
	}
	return components, pool.ClassName(s.arguments[0]) == s.user.Name && pool.String(s.arguments[1]) == strings.Join(names, ";")
}

func (c *code) get(from bytecode.Op, f component) {
	c.op(from)
	c.op(bytecode.Getfield, f.field)
}

// equals compares the last component first, as the library's does.
func (c *code) equals(record string, components []component) {
	c.op(bytecode.Aload1)
	c.op(bytecode.Instanceof, c.class.Class(record))
	c.jump(bytecode.Ifeq)
	c.op(bytecode.Aload1)
	c.op(bytecode.Checkcast, c.class.Class(record))
	c.op(bytecode.Astore1)
	for _, f := range slices.Backward(components) {
		c.get(bytecode.Aload0, f)
		c.get(bytecode.Aload1, f)
		switch letter := classfile.Letter(f.descriptor); letter {
		case 'L':
			c.call(bytecode.Invokestatic, "java/util/Objects", "equals", "("+objectType+objectType+")Z")
			c.jump(bytecode.Ifeq)
		case 'F', 'D':
			c.call(bytecode.Invokestatic, classfile.Wrapper(letter), "compare", "("+f.descriptor+f.descriptor+")I")
			c.jump(bytecode.Ifne)
		case 'J':
			c.op(bytecode.Lcmp)
			c.jump(bytecode.Ifne)
		default:
			c.jump(bytecode.IfIcmpne)
		}
	}
	c.op(bytecode.Iconst1)
	c.leave("Z")
	c.land()
	c.op(bytecode.Iconst0)
	c.leave("Z")
}

func (c *code) hashCode(components []component) {
	const multiplier = 31
	c.op(bytecode.Iconst0)
	for _, f := range components {
		c.op(bytecode.Sipush, multiplier)
		c.op(bytecode.Imul)
		c.get(bytecode.Aload0, f)
		if letter := classfile.Letter(f.descriptor); letter == 'L' {
			c.call(bytecode.Invokestatic, "java/util/Objects", "hashCode", "("+objectType+")I")
		} else {
			c.call(bytecode.Invokestatic, classfile.Wrapper(letter), "hashCode", "("+f.descriptor+")I")
		}
		c.op(bytecode.Iadd)
	}
	c.leave("I")
}

func (c *code) toString(record string, components []component) {
	c.newBuilder()
	c.op(bytecode.LdcW, c.class.Class(record))
	c.call(bytecode.Invokevirtual, "java/lang/Class", "getSimpleName", "()"+stringType)
	c.append(stringType)
	c.appendText("[")
	separator := ""
	for _, f := range components {
		c.appendText(separator + f.name + "=")
		c.get(bytecode.Aload0, f)
		c.append(f.descriptor)
		separator = ", "
	}
	c.appendText("]")
	c.call(bytecode.Invokevirtual, builderClass, "toString", "()"+stringType)
	c.leave(stringType)
}
