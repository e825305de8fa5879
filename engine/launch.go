package engine

import (
	"cmp"
	"errors"
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
)

// Program is what to run: a main class on the class path, a jar that names one, or a module.
type Program struct {
	MainClass, Jar string
	// Module is "name", or "name/class" for another class than the module's main one.
	Module string
	Args   []string
	// DryRun starts the library and loads the main class, if there is one, but neither initialises nor runs it.
	DryRun bool

	// ShowSettings is a section of settings to print first, such as "properties" or "all".
	ShowSettings string
	// ListModules and DescribeModule print about modules instead of running anything.
	ListModules    bool
	DescribeModule string
}

// Target is the main class, the jar or the module.
func (p Program) Target() string { return cmp.Or(p.MainClass, p.Jar, p.Module) }

func (p Program) check() error {
	needsNone := p.DryRun || p.ShowSettings != "" || p.ListModules || p.DescribeModule != ""
	if p.Target() == "" && !needsNone || p.Target() != p.MainClass+p.Jar+p.Module {
		return errors.New("a program needs either a main class or a jar or a module")
	}
	return nil
}

const launcherHelper = "sun/launcher/LauncherHelper"

// inform has the JDK's launcher print what the program asks for.
func (v *VM) inform(t *vm.Thread, p Program) error {
	call := func(name, descriptor string, args ...build.Argument) error {
		_, err := build.CallStatic(launcherHelper, name, descriptor, args...)(t)
		return err
	}
	if o := &v.options; p.ShowSettings != "" {
		if err := call("showSettings", "(ZLjava/lang/String;JJJ)V", build.Bits(true), build.Ref(build.String("-XshowSettings:"+p.ShowSettings)),
			build.Bits(int64(o.InitialHeap)), build.Bits(int64(o.MaxHeap)), build.Bits(int64(o.StackSize))); err != nil {
			return err
		}
	}
	switch {
	case p.ListModules:
		return call("listModules", "()V")
	case p.DescribeModule != "":
		return call("describeModule", "(Ljava/lang/String;)V", build.Ref(build.String(p.DescribeModule)))
	}
	return nil
}

// launch lets the JDK's own launcher find and check the main class, and report what is wrong with it.
func (v *VM) launch(t *vm.Thread, p Program) error {
	if err := v.inform(t, p); err != nil || p.Target() == "" {
		return err
	}
	v.seekingMain.Store(true) // the launcher refuses by exiting
	class, err := loadMain(t, p)
	if err != nil {
		return err
	}
	if v.seekingMain.Store(false); p.DryRun {
		return nil
	}
	return runMain(t, class, p.Args)
}

// RefusedMain reports, after Run, whether the program did not start for want of a main class or method.
// The reason has been printed to Stderr.
func (v *VM) RefusedMain() bool { return v.seekingMain.Load() }

func loadMain(t *vm.Thread, p Program) (*classloader.Class, error) {
	mode := int32(1 + slices.Index([]string{p.MainClass, p.Jar, p.Module}, p.Target())) // as the launcher numbers them
	mirror, err := build.CallStatic(launcherHelper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;",
		build.Bits(true), build.Bits(mode), build.Ref(build.String(p.Target())))(t)
	if err != nil {
		return nil, err
	}
	return t.VM.Reflected(mirror), nil
}

func runMain(t *vm.Thread, class *classloader.Class, arguments []string) error {
	if err := class.Initialize(t); err != nil {
		return err
	}
	return callMain(t, class, arguments)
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
