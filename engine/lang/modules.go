package lang

import (
	"maps"
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (l *Library) moduleNatives() []vm.Native {
	return []vm.Native{
		vm.Proc5("defineModule0", l.defineModule),
		vm.Proc2("addReads0", func(t *vm.Thread, from, to heap.Ref) error {
			l.moduleOf(t, from).AddReads(l.moduleOf(t, to))
			return nil
		}),
		vm.Proc3("addExports0", func(t *vm.Thread, from, name, to heap.Ref) error {
			return l.export(t, from, name, func(p *classloader.Package) { p.ExportTo(l.moduleOf(t, to)) })
		}),
		vm.Proc2("addExportsToAll0", func(t *vm.Thread, from, name heap.Ref) error {
			return l.export(t, from, name, (*classloader.Package).ExportToAll)
		}),
		vm.Proc2("addExportsToAllUnnamed0", func(t *vm.Thread, from, name heap.Ref) error {
			return l.export(t, from, name, func(p *classloader.Package) { p.ExportTo(nil) })
		}),
	}
}

// moduleOf is the VM's record of a Module, or nil for null. It is no safepoint.
func (l *Library) moduleOf(t *vm.Thread, object heap.Ref) *classloader.Module {
	if object == heap.Null {
		return nil
	}
	if id := vm.Field[int32](t, object, "vmModule"); id != 0 {
		return t.VM.Area.Module(classloader.ModuleID(id))
	}
	return l.LoaderOf(t, vm.Field[heap.Ref](t, object, "loader")).Unnamed
}

func (l *Library) defineModule(t *vm.Thread, object heap.Ref, open bool, version, location, packageNames heap.Ref) error {
	module := &classloader.Module{
		Loader: l.LoaderOf(t, vm.Field[heap.Ref](t, object, "loader")), Open: open,
		Name: t.Symbol(vm.Field[heap.Ref](t, object, "name")), Version: t.Symbol(version), Location: t.Symbol(location),
	}
	packages := make([]string, t.Length(packageNames))
	for i := range packages {
		packages[i] = internalName(t, vm.GetElement[heap.Ref](t, packageNames, int32(i)))
		if p := module.Loader.Package(packages[i]); p != nil {
			return vm.Throw("IllegalStateException", "Package %s for module %s is already in another module, %s, defined to the class loader",
				classloader.Dotted(packages[i]), module.Name, p.Module.Name)
		}
	}
	// The boot loader's classes come before their modules.
	if !module.Loader.IsBoot() {
		if name, used := module.Loader.UsedPackage(packages); used {
			return vm.Throw("IllegalStateException", "Package %s for module %s is already in the unnamed module defined to the class loader",
				classloader.Dotted(name), module.Name)
		}
	}
	module.Object = t.VM.Heap.NewRootIn(module.Loader.Group, object)
	vm.SetField(t, object, "vmModule", int32(t.VM.Area.NewModule(module, packages...).ID))
	if module.Name == "java.base" {
		t.RefreshModules()
	}
	return nil
}

func (l *Library) export(t *vm.Thread, from, name heap.Ref, open func(*classloader.Package)) error {
	module := l.moduleOf(t, from)
	if module.Name == "" {
		return nil // it exports everything
	}
	p := module.Loader.Package(internalName(t, name))
	if p == nil || p.Module != module {
		return vm.Throw("IllegalArgumentException", "Package %s not found in from_module %s", t.Symbol(name), module.Name)
	}
	open(p)
	return nil
}

func bootLoaderNatives() []vm.Native {
	return []vm.Native{
		vm.Proc1("setBootLoaderUnnamedModule0", func(t *vm.Thread, module heap.Ref) error {
			t.VM.Area.Boot.Unnamed.Object = t.VM.Heap.NewRoot(module)
			return nil
		}),
		vm.Func0("getSystemPackageNames", func(t *vm.Thread) (heap.Ref, error) {
			return build.Strings(slices.Sorted(maps.Keys(bootPackages(t))))(t)
		}),
		vm.Func1("getSystemPackageLocation", func(t *vm.Thread, name heap.Ref) (heap.Ref, error) {
			c := bootPackages(t)[t.Symbol(name)]
			if c == nil {
				return heap.Null, nil
			}
			if location := c.Module().Location; location != "" {
				return t.NewString(location)
			}
			return build.Symbol(c.Source)(t)
		}),
	}
}

// bootPackages gives a class for each package in which the boot loader has defined any.
func bootPackages(t *vm.Thread) map[string]*classloader.Class {
	packages := map[string]*classloader.Class{}
	for _, c := range t.VM.Area.Classes() {
		if c.File != nil && c.Loader.IsBoot() && c.Package() != "" {
			packages[c.Package()] = c
		}
	}
	return packages
}
