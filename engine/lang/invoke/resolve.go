package invoke

import (
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// unconditional is the mode of a public lookup, whose class is only a stand-in.
const unconditional = 0x20

// resolve binds a MemberName by its class, name and type, as the instruction of its kind would.
// A speculative search gives null instead of an exception. The library has checked access to the class.
func resolve(t *vm.Thread, member, callerMirror heap.Ref, mode int32, speculative bool) (heap.Ref, error) {
	if vm.Get[int32](t, member, t.VM.Known.MemberTarget) != 0 {
		return member, nil
	}
	var caller *classloader.Class
	if callerMirror != heap.Null && mode != unconditional {
		caller = t.VM.Reflected(callerMirror)
	}
	kept := t.Keep(member)
	err := link(t, kept, caller)
	if err != nil && speculative {
		t.TakePending()
		return heap.Null, nil
	}
	return kept.Get(), err
}

func link(t *vm.Thread, member vm.Handle, caller *classloader.Class) error {
	mirror, name, typ := vm.Field[heap.Ref](t, member.Get(), "clazz"), vm.Field[heap.Ref](t, member.Get(), "name"), vm.Field[heap.Ref](t, member.Get(), "type")
	if mirror == heap.Null || name == heap.Null || typ == heap.Null {
		return vm.Throw("IllegalArgumentException", "nothing to resolve")
	}
	named, flags := t.VM.Reflected(mirror), flagsOf(t, member.Get())
	symbol, descriptor := t.Symbol(name), descriptorOf(t, typ)
	if err := named.Link(t); err != nil {
		return err
	}
	if flags&isField != 0 {
		f, err := named.LinkField(t, nil, symbol, descriptor)
		if err == nil {
			bindField(t, member.Get(), f, flags.kind() > classfile.RefGetStatic)
		}
		return err
	}
	m, err := linkMethod(t, caller, named, flags.kind(), symbol, descriptor)
	if err == nil {
		bindCall(t, member.Get(), named, m, m.IsBound() || flags.kind() == classfile.RefInvokeSpecial)
	}
	return err
}

func linkMethod(t *vm.Thread, caller, named *classloader.Class, kind classfile.RefKind, name, descriptor string) (*classloader.Method, error) {
	const incompatible = "IncompatibleClassChangeError"
	switch {
	case kind == classfile.RefInvokeVirtual && named.IsInterface():
		return nil, vm.Throw(incompatible, "Found interface %s, but class was expected", named)
	case kind == classfile.RefInvokeInterface && !named.IsInterface():
		return nil, vm.Throw(incompatible, "Found class %s, but interface was expected", named)
	}
	m, err := named.LinkMethod(t, caller, name, descriptor)
	if err == nil {
		err = m.CheckStatic(kind == classfile.RefInvokeStatic)
	}
	if err != nil || kind != classfile.RefInvokeSpecial || caller == nil {
		return m, err
	}
	return caller.SelectSpecial(named, m)
}

// descriptorOf spells a Class or a MethodType.
func descriptorOf(t *vm.Thread, typ heap.Ref) string {
	switch t.ClassOf(typ) {
	case t.VM.Area.ClassClass:
		return t.VM.Reflected(typ).Descriptor()
	case t.VM.Known.String:
		return t.Symbol(typ)
	}
	var text strings.Builder
	text.WriteByte('(')
	params := vm.Field[heap.Ref](t, typ, "ptypes")
	for i := range t.Length(params) {
		text.WriteString(descriptorOf(t, vm.GetElement[heap.Ref](t, params, i)))
	}
	text.WriteByte(')')
	text.WriteString(descriptorOf(t, vm.Field[heap.Ref](t, typ, "rtype")))
	return text.String()
}
