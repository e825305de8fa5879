// Package invoke has the natives of java.lang.invoke.MethodHandleNatives, which tie a MemberName
// to a method or a field. The calls in the other direction are in package vm.
package invoke

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// memberFlags is MemberName.flags: the modifiers, these bits, and the reference kind.
type memberFlags int32

const (
	isMethod        memberFlags = 0x10000
	isConstructor   memberFlags = 0x20000
	isField         memberFlags = 0x40000
	callerSensitive memberFlags = 0x100000
	trustedFinal    memberFlags = 0x200000

	kindShift = 24
)

func flagsOf(t *vm.Thread, member heap.Ref) memberFlags {
	return memberFlags(vm.Field[int32](t, member, "flags"))
}

func (f memberFlags) kind() classfile.RefKind { return classfile.RefKind(f >> kindShift & 0xf) }

// Natives lists the class's natives.
func Natives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Nothing("clearCallSiteContext"), // no context holds anything
		vm.Proc2("init", initialize),
		vm.Proc1("expand", expand),
		vm.Func4("resolve", resolve),
		vm.Func1("objectFieldOffset", fieldOffset),
		vm.Func1("staticFieldOffset", fieldOffset),
		vm.Func1("staticFieldBase", staticFieldBase),
		vm.Func1("getMemberVMInfo", memberInfo),
		vm.Proc2("setCallSiteTargetNormal", setTarget),
		vm.Proc2("setCallSiteTargetVolatile", setTarget),
		// The library's assertions check its constants against those that the VM lists, and this one lists none.
		vm.Func2("getNamedCon", func(*vm.Thread, int32, heap.Ref) (int32, error) { return 0, nil }),
	}
}

// HandleNatives lists those of MethodHandle. Bytecode's calls of them are linked to other methods, so only reflection gets here.
func HandleNatives() []vm.Native {
	refusing := func(name string) vm.Native {
		return vm.Func2(name, func(*vm.Thread, heap.Ref, heap.Ref) (heap.Ref, error) {
			return heap.Null, vm.Throw("UnsupportedOperationException", "MethodHandle.%s cannot be invoked reflectively", name)
		})
	}
	return []vm.Native{refusing("invoke"), refusing("invokeExact")}
}

func bind(t *vm.Thread, member heap.Ref, holder *classloader.Class, flags memberFlags, kind classfile.RefKind, target int32) {
	vm.SetField(t, member, "clazz", holder.Mirror)
	vm.SetField(t, member, "flags", int32(flags)|int32(kind)<<kindShift)
	vm.Set(t, member, t.VM.Known.MemberTarget, target)
}

// BindMethod makes a MemberName stand for a method of a linked class. It is no safepoint.
func BindMethod(t *vm.Thread, member heap.Ref, m *classloader.Method) {
	bindCall(t, member, m.Class, m, m.IsBound())
}

// bindCall binds a method that was found through class named. A bound call selects nothing.
func bindCall(t *vm.Thread, member heap.Ref, named *classloader.Class, m *classloader.Method, bound bool) {
	holder, flags, kind := m.Class, memberFlags(m.Flags)|isMethod, classfile.RefInvokeVirtual
	switch {
	case m.Name == "<init>":
		flags, kind = flags&^isMethod|isConstructor, classfile.RefInvokeSpecial
	case m.IsStatic():
		kind = classfile.RefInvokeStatic
	case bound:
		kind = classfile.RefInvokeSpecial
	case holder.IsInterface() && named.IsInterface():
		kind = classfile.RefInvokeInterface
	case holder.IsInterface():
		holder = named // the library wants a class for a virtual call
	}
	if m.IsPolymorphic() {
		flags &^= memberFlags(classfile.Varargs)
	}
	if reflection.IsCallerSensitive(m) {
		flags |= callerSensitive
	}
	bind(t, member, holder, flags, kind, int32(t.VM.Routine(m).Method.ID))
}

func bindField(t *vm.Thread, member heap.Ref, f *classloader.Field, setter bool) {
	flags, kind := memberFlags(f.Flags)|isField, classfile.RefGetField
	if f.IsStatic() {
		kind = classfile.RefGetStatic
	}
	if setter {
		kind += classfile.RefPutField - classfile.RefGetField
	}
	if reflection.IsTrustedFinal(f) {
		flags |= trustedFinal
	}
	bind(t, member, f.Class, flags, kind, int32(f.Offset))
}

// methodOf is the method of a resolved MemberName. It is no safepoint.
func methodOf(t *vm.Thread, member heap.Ref) *classloader.Method {
	return t.VM.Area.Method(classloader.MethodID(vm.Get[int32](t, member, t.VM.Known.MemberTarget)))
}

// initialize binds a MemberName to a reflected member. A signature-polymorphic method
// stays unbound, which tells the library to make an invoker.
func initialize(t *vm.Thread, member, reflected heap.Ref) error {
	if t.ClassOf(reflected).Name == "java/lang/reflect/Field" {
		bindField(t, member, reflection.FieldOf(t, reflected), false)
		return nil
	}
	m, kept := reflection.MethodOf(t, reflected), t.Keep(member)
	err := m.Class.Link(t)
	if err == nil && !m.IsPolymorphic() {
		BindMethod(t, kept.Get(), m)
	}
	return err
}

// expand fills in the name and type, which only the methods of stack frames lack.
func expand(t *vm.Thread, member heap.Ref) error {
	if flagsOf(t, member)&(isMethod|isConstructor) == 0 || methodOf(t, member) == nil {
		return vm.Throw("InternalError", "nothing to expand")
	}
	m := methodOf(t, member)
	_, err := build.Fill(t, member, build.Made("name", build.Symbol(m.Name)), build.Made("type", build.Symbol(m.Descriptor)))
	return err
}

func fieldOffset(t *vm.Thread, member heap.Ref) (int64, error) {
	return int64(vm.Get[int32](t, member, t.VM.Known.MemberTarget)), nil
}

func staticFieldBase(t *vm.Thread, member heap.Ref) (heap.Ref, error) {
	return vm.Field[heap.Ref](t, member, "clazz"), nil
}

// memberInfo serves the library's assertions: an index that is negative for a bound call, and a target.
func memberInfo(t *vm.Thread, member heap.Ref) (heap.Ref, error) {
	index, target := int64(vm.Get[int32](t, member, t.VM.Known.MemberTarget)), t.Keep(member)
	switch flags := flagsOf(t, member); {
	case flags&isField != 0:
		target.Set(vm.Field[heap.Ref](t, member, "clazz"))
	case flags.kind() != classfile.RefInvokeVirtual && flags.kind() != classfile.RefInvokeInterface:
		index = -index
	}
	return build.Objects(func(t *vm.Thread) (heap.Ref, error) { return t.Box('J', vm.Bits(index)) }, build.Kept(target))(t)
}

func setTarget(t *vm.Thread, site, target heap.Ref) error {
	vm.SetVolatile(t, site, t.OffsetOf(site, "target"), target)
	return nil
}
