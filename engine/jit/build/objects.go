package build

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/jmm"
)

// requireInitialized lets only threads that may use a class go on.
func (b *builder) requireInitialized(class *classloader.Class) {
	if class.IsInitialized() {
		return
	}
	ready := b.add(ir.Ready, ir.Int)
	ready.Subject = class
	b.guard(ir.Ne, ready, b.Int(0), rc.SeenReached)
}

func (b *builder) field(in *rc.Instr) {
	s := b.scope
	field, err := b.vm.ResolveField(nil, s.body, in)
	if err != nil {
		b.unresolved()
		return
	}
	object := s.regs[in.B]
	if field.IsStatic() {
		b.requireInitialized(field.Class)
		object = b.mirror(field.Class)
	} else {
		b.checkNotNull(object)
	}
	access := ir.Access{Kind: field.Kind()}
	if field.Flags.Has(classfile.Volatile) {
		access.Mode = jmm.Volatile
	}
	if in.Base == rc.PutField || in.Base == rc.PutStatic {
		b.memory(ir.Store, access, int64(field.Offset), object, b.Int(0), b.narrow(access.Kind, s.regs[in.C]))
		return
	}
	value := b.constantField(object, field)
	if value == nil {
		value = b.memory(ir.Load, access, int64(field.Offset), object, b.Int(0))
		value.Facts = declared(field.Class, field.Descriptor)
	}
	b.set(value)
}

func (b *builder) classInstruction(in *rc.Instr) {
	s := b.scope
	class, err := b.vm.ResolveOperand(nil, s.body, in)
	if err != nil && (in.Base == rc.CheckCast || in.Base == rc.InstanceOf) {
		b.testUnresolvedType(in)
		return
	}
	if err != nil || in.Base == rc.New && (class.Flags.Has(classfile.Abstract|classfile.Interface) || class == b.Area.ClassClass) {
		b.unresolved()
		return
	}
	switch in.Base {
	case rc.New:
		b.requireInitialized(class)
		b.set(b.allocate(class))
	case rc.NewArray:
		b.check("NegativeArraySizeException", ir.Ge, s.regs[in.B], b.Int(0), s.regs[in.B])
		b.set(b.allocate(class, s.regs[in.B]))
	case rc.NewMultiArray:
		b.newMultiArray(class, in.Site.Args)
	case rc.CheckCast:
		b.cast(s.regs[in.B], class)
	default:
		j := b.newJoin()
		b.instanceOf(j, s.regs[in.B], class)
		b.finish(j)
	}
}

// allocate makes an instance, or with a length an array.
func (b *builder) allocate(class *classloader.Class, length ...*ir.Value) *ir.Value {
	op := ir.New
	if class.IsArray() {
		op = ir.NewArray
	}
	v := b.exiting(op, ir.Ref, length...)
	v.Subject, v.Facts = class, ir.Facts{Class: class, Exact: true, NonNull: true}
	return v
}
