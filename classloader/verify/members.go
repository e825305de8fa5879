package verify

import (
	"slices"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// member is the field or method that an instruction names.
type member struct {
	owner            vtype
	name, descriptor string
}

func (v *verifier) member() member {
	if v.in.Op == bytecode.Invokedynamic {
		_, name, descriptor := v.pool.Dynamic(uint16(v.in.Index))
		return member{name: name, descriptor: descriptor}
	}
	class, name, descriptor := v.pool.MemberRef(uint16(v.in.Index))
	return member{v.classAt(class), name, descriptor}
}

func (v *verifier) accessField() {
	m := v.member()
	if m.owner.isArray() {
		v.fail("Expecting reference to class in class %s at constant pool index %d", v.file.Name, v.in.Index)
	}
	switch value := v.fieldType(m.descriptor); v.in.Op {
	case bytecode.Getstatic:
		v.push(value)
	case bytecode.Putstatic:
		v.pop(value)
	case bytecode.Getfield:
		v.checkProtected(m, v.pop(m.owner))
		v.push(value)
	default:
		v.pop(value)
		if n := len(v.frame.stack); n > 0 && v.frame.stack[n-1].kind == uninitializedThis && v.declaresField(m) {
			v.popAny() // a constructor may set its class's own fields before it calls super()
		} else {
			v.checkProtected(m, v.pop(m.owner))
		}
	}
}

func (v *verifier) declaresField(m member) bool {
	return m.owner == v.this && v.spend(len(v.file.Fields)) && slices.ContainsFunc(v.file.Fields, func(f classfile.Member) bool {
		return f.Name == m.name && f.Descriptor == m.descriptor
	})
}

func (v *verifier) invoke() {
	m := v.member()
	if v.in.Op == bytecode.Invokespecial && m.name != "<init>" {
		v.checkSpecialOwner(m.owner)
	}
	v.operands = v.operands[:0]
	result := classfile.EachParameter(m.descriptor, func(p string) { v.operands = append(v.operands, v.fieldType(p)) })
	for i := len(v.operands) - 1; i >= 0 && v.spend(8); i-- {
		v.pop(v.operands[i])
	}
	switch op := v.in.Op; {
	case m.name == "<init>":
		v.construct(m)
	case op == bytecode.Invokespecial:
		v.pop(v.this)
	case op == bytecode.Invokevirtual:
		v.checkProtected(m, v.pop(m.owner))
	case op == bytecode.Invokeinterface:
		v.pop(m.owner)
	}
	if result != "V" {
		v.push(v.fieldType(result))
	}
}

// allocate keeps an object from an earlier run of the same instruction from passing for the new one.
func (v *verifier) allocate() {
	fresh := vtype{kind: uninitialized, id: uint32(v.bci)}
	if slices.Contains(v.frame.stack, fresh) {
		v.fail("Uninitialized object exists on backward branch %d", v.bci)
	}
	v.replace(fresh, vtype{})
	v.push(fresh)
}

func (v *verifier) construct(m member) {
	switch receiver := v.popAny(); receiver.kind {
	case uninitializedThis:
		if m.owner != v.this && m.owner != v.classType(v.file.Super) {
			v.fail("Bad <init> method call")
		}
		v.replace(receiver, v.this)
		v.frame.thisUninitialized = false
	case uninitialized:
		allocation, _ := bytecode.Decode(v.code.Bytes, int(receiver.id)) // it has passed the static checks
		if m.owner != v.classAt(uint16(allocation.Index)) {
			v.fail("Call to wrong <init> method")
		}
		v.checkProtected(m, m.owner)
		v.replace(receiver, m.owner)
	default:
		v.fail("Bad operand type when invoking <init>")
	}
}
