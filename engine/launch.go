package engine

import (
	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const launcherHelper = "sun/launcher/LauncherHelper"

// launch lets the JDK's own launcher find and check the main class, and report what is wrong with it.
func launch(t *vm.Thread, p Program) error {
	const classMode, jarMode = int32(1), int32(2)
	mode, target := classMode, p.MainClass
	if p.Jar != "" {
		mode, target = jarMode, p.Jar
	}
	name, err := t.NewString(target)
	if err != nil {
		return err
	}
	mirror, err := t.CallStatic(launcherHelper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;",
		vm.Bits(true), vm.Bits(mode), vm.Bits(name))
	if err != nil {
		return err
	}
	class := t.VM.Reflected(heap.Ref(mirror))
	if err := class.Initialize(t); err != nil {
		return err
	}
	return callMain(t, class, p.Args)
}

// chosenMain is what the launcher has found out about the main method.
func chosenMain(t *vm.Thread) (static, takesArguments bool) {
	helper, report := t.VM.Area.Boot.Loaded(launcherHelper), t.VM.Release().Main
	switch {
	case report.Bits != "":
		bits := vm.Get[int32](t, helper.Mirror, helper.FieldNamed(report.Bits).Offset)
		return bits&2 == 0, bits&1 == 0
	case report.IsStatic != "":
		return vm.Get[bool](t, helper.Mirror, helper.FieldNamed(report.IsStatic).Offset),
			!vm.Get[bool](t, helper.Mirror, helper.FieldNamed(report.NoArguments).Offset)
	}
	return true, true
}

func callMain(t *vm.Thread, class *classloader.Class, arguments []string) error {
	static, takesArguments := chosenMain(t)
	var kept []vm.Handle
	if !static {
		instance, err := t.New(class)
		if err != nil {
			return err
		}
		kept = append(kept, t.Keep(instance))
		if _, err := t.CallSpecial(class, "<init>", "()V", vm.Bits(instance)); err != nil {
			return err
		}
	}
	descriptor := "()V"
	if takesArguments {
		array, err := build.Strings(arguments)(t)
		if err != nil {
			return err
		}
		descriptor, kept = "([Ljava/lang/String;)V", append(kept, t.Keep(array))
	}
	var args []uint64
	for _, h := range kept {
		args = append(args, vm.Bits(h.Get()))
	}
	_, err := t.CallSpecial(class, "main", descriptor, args...)
	return err
}
