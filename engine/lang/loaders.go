package lang

import (
	"errors"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (l *Library) classLoaderNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Func10("defineClass0", l.defineForLookup),
		vm.Func7("defineClass1", l.defineFromArray),
		vm.Func7("defineClass2", l.defineFromBuffer),
		vm.Func1("findBootstrapClass", findBootClass),
		vm.Func2("findLoadedClass0", l.findLoadedClass),
		vm.Func0("retrieveDirectives", l.config.Assertions.directives),
	}
}

// LoaderOf finds or makes the VM's record of a ClassLoader. It is no safepoint.
func (l *Library) LoaderOf(t *vm.Thread, object heap.Ref) *classloader.Loader {
	area, idField := t.VM.Area, t.VM.Known.LoaderID
	if object == heap.Null {
		return area.Boot
	}
	if id := vm.GetVolatile[int32](t, object, idField); id != 0 {
		return area.Loader(classloader.LoaderID(id))
	}
	var resolver *classloader.Loader
	class := t.ClassOf(object)
	if class.Loader.IsBoot() && class.Name == "jdk/internal/reflect/DelegatingClassLoader" {
		resolver = l.LoaderOf(t, vm.Field[heap.Ref](t, object, "parent"))
	}
	l.newLoader.Lock()
	defer l.newLoader.Unlock()
	if id := vm.GetVolatile[int32](t, object, idField); id != 0 {
		return area.Loader(classloader.LoaderID(id))
	}
	var group *heap.Group
	if builtIn := class.Loader.IsBoot() && strings.HasPrefix(class.Name, "jdk/internal/loader/ClassLoaders$"); !builtIn {
		var anchor heap.Ref
		group, anchor = area.NewGroup()
		vm.Set(t, object, t.VM.Known.ClassLoader.FieldNamed("vmGroup").Offset, anchor)
	}
	loader := area.NewLoader(group, object, t.Symbol(vm.Field[heap.Ref](t, object, "nameAndId")))
	loader.Resolver = resolver
	loader.Privileged = class.Loader.IsBoot() && class.Name == "jdk/internal/loader/ClassLoaders$PlatformClassLoader"
	loader.Unnamed.Object = t.VM.Heap.NewRootIn(group, vm.Field[heap.Ref](t, object, "unnamedModule"))
	vm.SetVolatile(t, object, idField, int32(loader.ID))
	return loader
}

func internalName(t *vm.Thread, binaryName heap.Ref) string {
	return classloader.Slashed(t.Symbol(binaryName))
}

func (l *Library) forName(t *vm.Thread, binaryName heap.Ref, initialize bool, loader, _ heap.Ref) (heap.Ref, error) {
	if binaryName == heap.Null {
		return heap.Null, vm.NullPointer()
	}
	given := t.Symbol(binaryName)
	name := classloader.Slashed(given)
	if strings.Contains(given, "/") {
		return heap.Null, vm.Throw("ClassNotFoundException", "%s", given)
	}
	if !classfile.ValidClassName(name) {
		return heap.Null, vm.Throw("ClassNotFoundException", "%s", name)
	}
	class, err := l.LoaderOf(t, loader).Load(t, name)
	if missing, ok := errors.AsType[*classloader.Error](err); ok && missing.Class == classfile.NoClassDefFoundError {
		switch {
		case missing.Message != name && !strings.HasSuffix(name, "[L"+missing.Message+";"):
			// It is a supertype that is missing.
		case missing.Wraps:
			err = vm.ErrThrown // the loader's own exception
		default:
			err = vm.Throw("ClassNotFoundException", "%s", name)
		}
	}
	if err == nil && initialize {
		err = class.Initialize(t)
	}
	return build.MirrorOf(class, err)
}

func findBootClass(t *vm.Thread, binaryName heap.Ref) (heap.Ref, error) {
	name := internalName(t, binaryName)
	if !classfile.ValidClassName(name) {
		return heap.Null, nil
	}
	return build.MirrorOf(t.VM.Area.FindBootClass(t, name))
}

func (l *Library) findLoadedClass(t *vm.Thread, loader, binaryName heap.Ref) (heap.Ref, error) {
	return build.MirrorOf(l.LoaderOf(t, loader).Loaded(internalName(t, binaryName)), nil)
}
