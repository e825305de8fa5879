package classfile

import "strings"

func (t Tag) firstVersion() uint16 {
	switch t {
	case TagMethodHandle, TagMethodType, TagInvokeDynamic:
		return Java7
	case TagDynamic:
		return Java11
	default:
		return Java1
	}
}

// checkConstant applies JVMS 4.4 to one entry.
func (c *checker) checkConstant(i uint16) {
	p := &c.Pool
	tag := p.Tag(i)
	if c.Major < tag.firstVersion() {
		c.fail("Class file version does not support constant tag %d", tag)
	}
	switch tag {
	case TagUTF8:
		if !validUTF8(p.UTF8(i), c.Major) {
			c.fail("Illegal UTF8 string in constant pool")
		}
	case TagString:
		c.entry(p.operand(i, tag, tag, 0), TagUTF8, "a string")
	case TagClass:
		c.entry(p.operand(i, tag, tag, 0), TagUTF8, "a class name")
		if name := p.ClassName(i); !ValidClassName(name) {
			c.fail("Illegal class name %q", name)
		}
	case TagMethodType:
		c.checkMethodType("type", p.MethodType(i))
	case TagNameAndType:
		if name, descriptor := p.NameAndType(i); strings.HasPrefix(descriptor, "(") {
			c.checkMethodType(name, descriptor)
		} else {
			c.checkFieldType(name, descriptor)
		}
	case TagFieldref, TagMethodref, TagInterfaceMethodref:
		class, nameAndType := p.pair(i, tag, tag)
		c.entry(class, TagClass, "a member's class")
		c.checkUse(nameAndType, tag)
	case TagDynamic, TagInvokeDynamic:
		bootstrap, nameAndType := p.pair(i, tag, tag)
		c.bootstrapsUsed = max(c.bootstrapsUsed, int(bootstrap)+1)
		c.checkUse(nameAndType, tag)
	case TagMethodHandle:
		c.checkMethodHandle(i)
	case TagModule, TagPackage:
		c.fail("Unknown constant tag %d", tag)
	default: // any bits make a number
	}
}

// checkUse checks that a NameAndType, which is checked on its own, suits the kind of entry that uses it.
func (c *checker) checkUse(nameAndType uint16, user Tag) {
	c.entry(nameAndType, TagNameAndType, "a name and type")
	name, descriptor := c.Pool.NameAndType(nameAndType)
	wantsField := user == TagFieldref || user == TagDynamic
	switch isMethod := strings.HasPrefix(descriptor, "("); {
	case wantsField && isMethod:
		c.checkFieldType(name, descriptor)
	case !wantsField && !isMethod:
		c.checkMethodType(name, descriptor)
	case user == TagMethodref && name == "<clinit>":
		c.fail("Bad method name at constant pool index %d", nameAndType)
	}
}

func (c *checker) checkMethodHandle(i uint16) {
	kind, member := c.Pool.MethodHandle(i)
	want := TagMethodref
	switch kind {
	case RefGetField, RefGetStatic, RefPutField, RefPutStatic:
		want = TagFieldref
	case RefInvokeStatic, RefInvokeSpecial:
		if c.Major >= Java8 && c.Pool.Tag(member) == TagInterfaceMethodref {
			want = TagInterfaceMethodref
		}
	case RefInvokeInterface:
		want = TagInterfaceMethodref
	case RefInvokeVirtual, RefNewInvokeSpecial:
	default:
		c.fail("Bad method handle kind at constant pool index %d", i)
	}
	c.entry(member, want, "a method handle")
	_, name, _ := c.Pool.MemberRef(member)
	if want != TagFieldref && (name == "<clinit>" || (name == "<init>") != (kind == RefNewInvokeSpecial)) {
		c.fail("Bad method name at constant pool index %d", member)
	}
}
