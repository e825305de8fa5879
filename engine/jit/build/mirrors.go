package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

func (b *builder) classMethod(j *join, name string, args []*ir.Value) *ir.Value {
	if len(args) == 0 {
		return nil
	}
	class := b.reflected(args[0])
	switch {
	case name == "isInstance" && class != nil:
		b.instanceOf(j, args[1], class)
	case name == "isInstance":
		null := b.fork(ir.Ne, args[1], b.null(), 0.95)
		if b.block != nil {
			b.complete(j, b.op(ir.Answer, ir.Int, b.classOf(args[1]), b.questionAbout(args[0])))
		}
		b.goTo(null)
		b.complete(j, b.Int(0))
	case name == "isArray":
		return b.hasTag(b.classIn(args[0]), classloader.TagArray)
	case name == "isPrimitive":
		return b.hasTag(b.classIn(args[0]), classloader.TagPrimitive)
	case name == "isInterface":
		return b.hasTag(b.classIn(args[0]), classloader.TagInterface)
	case name == "isHidden":
		return b.hasTag(b.classIn(args[0]), classloader.TagHidden)
	case name == "isRecord0":
		return b.hasTag(b.classIn(args[0]), classloader.TagRecord)
	case name == "getModifiers" && class != nil:
		return b.Int(int64(class.Modifiers()))
	case name == "getModifiers":
		return b.mirrorField(args[0], "modifiers")
	case name == "getSuperclass":
		return b.mirrorField(args[0], "vmSuper")
	case name == "isAssignableFrom":
		if other := b.reflected(args[1]); class != nil && other != nil {
			return b.Bool(other.IsSubtypeOf(class))
		}
		null := b.fork(ir.Ne, args[1], b.null(), likely)
		if b.block != nil {
			b.complete(j, b.op(ir.Answer, ir.Int, b.classIn(args[1]), b.questionAbout(args[0])))
		}
		b.goTo(null)
	case class == nil:
	case name == "cast" && !b.scope.has(rc.SeenThrow):
		b.cast(args[1], class)
		return args[1]
	case (name == "getComponentType" || name == "componentType") && class.IsArray():
		return b.mirror(class.Element)
	}
	return nil
}

// hasTag is 1 or 0.
func (b *builder) hasTag(id *ir.Value, tag classloader.Tag) *ir.Value {
	return b.choose(ir.Ne, b.arithmetic(ir.And, b.record(id, ir.RecordTag), b.Int(int64(tag))), b.Int(0), b.Int(1), b.Int(0))
}

// classIn is the id of the class that a mirror stands for.
func (b *builder) classIn(mirror *ir.Value) *ir.Value {
	if class := b.reflected(mirror); class != nil {
		return b.Int(int64(class.ID))
	}
	return b.memory(ir.Load, ir.Access{Kind: 'I'}, int64(b.vm.Known.ClassID), mirror, b.Int(0))
}

func (b *builder) mirrorField(mirror *ir.Value, name string) *ir.Value {
	field := b.Area.ClassClass.FieldNamed(name)
	return b.memory(ir.Load, ir.Access{Kind: field.Kind()}, int64(field.Offset), mirror, b.Int(0))
}

func (b *builder) questionAbout(mirror *ir.Value) *ir.Value {
	return b.arithmetic(ir.Or, b.classIn(mirror), b.Int(int64(classloader.TypeQuestion(0))))
}

// callerClass is the caller of the current method, if that is inlined into it and surely counts as a caller.
func (b *builder) callerClass() *ir.Value {
	caller := b.scope.caller
	if caller == nil {
		return nil
	}
	m := caller.body.Method
	if b.vm.Routine(m).Hidden || m.Class.Package() == "java/lang/reflect" || m.Class.Package() == "jdk/internal/reflect" {
		return nil
	}
	return b.mirror(m.Class)
}
