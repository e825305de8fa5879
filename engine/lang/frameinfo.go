package lang

import (
	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/invoke"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/release"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// fillMember stores a class, or binds the MemberName that a StackFrameInfo has brought.
func fillMember(t *vm.Thread, b batch, index int32, f vm.Frame) error {
	if b.mode&release.WalkClassesOnly != 0 {
		vm.SetElement(t, b.buffer.Get(), index, f.Method.Class.Mirror)
		return nil
	}
	info := vm.GetElement[heap.Ref](t, b.buffer.Get(), index)
	invoke.BindMethod(t, vm.Field[heap.Ref](t, info, t.VM.Release().FrameMember), f.Method)
	vm.SetField(t, info, "bci", int32(f.BCI()))
	return nil
}

// fillInfo gives a ClassFrameInfo its class, or a StackFrameInfo a new ResolvedMethodName.
func fillInfo(t *vm.Thread, b batch, index int32, f vm.Frame) error {
	const callerSensitive, hidden, walkersOwn = 0x100000, 0x400000, 0x7f000000
	info, m, member := vm.GetElement[heap.Ref](t, b.buffer.Get(), index), f.Method, t.VM.Release().FrameMember
	flags := vm.Field[int32](t, info, "flags")&walkersOwn | int32(m.Flags)
	if reflection.IsCallerSensitive(m) {
		flags |= callerSensitive
	}
	if f.Hidden {
		flags |= hidden
	}
	vm.SetField(t, info, "flags", flags)
	if b.mode&release.WalkClassesOnly != 0 {
		vm.SetField(t, info, member, m.Class.Mirror)
		return nil
	}
	_, err := build.Fill(t, info, build.Value("bci", int32(f.BCI())), build.Made(member,
		build.Object("java/lang/invoke/ResolvedMethodName", build.Value("vmholder", m.Class.Mirror), build.Value("vmTarget", int32(m.ID)))))
	return err
}

// frameMethod is the method of a StackFrameInfo.
func frameMethod(t *vm.Thread, info heap.Ref) *classloader.Method {
	return t.VM.Area.Method(classloader.MethodID(vm.Field[int32](t, vm.Field[heap.Ref](t, info, t.VM.Release().FrameMember), "vmTarget")))
}

func expandFrameInfo(t *vm.Thread, info heap.Ref) error {
	m := frameMethod(t, info)
	_, err := build.Fill(t, info, build.Made("name", build.Symbol(m.Name)), build.Made("type", build.Symbol(m.Descriptor)))
	return err
}

func initTraceElement(t *vm.Thread, element, frameInfo heap.Ref) error {
	const nativeLine = -2
	m, line := frameMethod(t, frameInfo), nativeLine
	if code := m.Code(); code != nil {
		line = code.Line(int(vm.Field[int32](t, frameInfo, "bci")))
	}
	_, err := new(build.TraceFiller).Fill(t, element, m, line)
	return err
}
