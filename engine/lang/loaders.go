package lang

import (
	"errors"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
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

func classBytes(t *vm.Thread, array heap.Ref, offset, length int32) ([]byte, error) {
	switch {
	case array == heap.Null:
		return nil, vm.NullPointer()
	case offset|length < 0 || length > t.Length(array)-offset:
		return nil, vm.Throw("ArrayIndexOutOfBoundsException", "Array region %d..%d out of bounds for length %d",
			offset, int64(offset)+int64(length), t.Length(array))
	}
	data := make([]byte, length)
	t.Memory.ReadBytes(data, t.Element(array, offset))
	return data, nil
}

func (l *Library) define(t *vm.Thread, loader, name, domain, classData heap.Ref, d classloader.Definition) (*classloader.Class, error) {
	h := t.VM.Heap
	d.Name, d.ProtectionDomain, d.ClassData = internalName(t, name), h.NewRoot(domain), h.NewRoot(classData)
	defer h.FreeRoot(d.ProtectionDomain)
	defer h.FreeRoot(d.ClassData)
	definer := l.LoaderOf(t, loader)
	if err := t.MakeRoomForClass(len(d.Data)); err != nil {
		return nil, err
	}
	class, err := definer.Define(t, &d)
	if t.VM.Area.WantsCollection() {
		t.CollectClasses()
	}
	return class, err
}

func (l *Library) defineFromArray(t *vm.Thread, loader, name, array heap.Ref, offset, length int32, domain, source heap.Ref) (heap.Ref, error) {
	data, err := classBytes(t, array, offset, length)
	if err != nil {
		return heap.Null, err
	}
	return build.MirrorOf(l.define(t, loader, name, domain, heap.Null, classloader.Definition{Data: data, Source: t.Text(source)}))
}

func (l *Library) defineUnchecked(t *vm.Thread, _, name, array heap.Ref, offset, length int32, loader, domain heap.Ref) (heap.Ref, error) {
	return l.defineFromArray(t, loader, name, array, offset, length, domain, heap.Null)
}

func (l *Library) defineFromBuffer(t *vm.Thread, loader, name, buffer heap.Ref, offset, length int32, domain, source heap.Ref) (heap.Ref, error) {
	data := make([]byte, length)
	t.Memory.ReadBytes(data, jmm.Location{Offset: heap.Offset(vm.Field[int64](t, buffer, "address") + int64(offset)), Kind: 'B'})
	return build.MirrorOf(l.define(t, loader, name, domain, heap.Null, classloader.Definition{Data: data, Source: t.Text(source)}))
}

// The flags of defineForLookup.
const (
	nestmate      = 0x1
	hidden        = 0x2
	strong        = 0x4
	vmAnnotations = 0x8
)

func (l *Library) defineForLookup(t *vm.Thread, loader, lookup, name, array heap.Ref, offset, length int32,
	domain heap.Ref, initialize bool, flags int32, classData heap.Ref,
) (heap.Ref, error) {
	data, err := classBytes(t, array, offset, length)
	if err != nil {
		return heap.Null, err
	}
	keptLoader, keptName, keptDomain, keptData := t.Keep(loader), t.Keep(name), t.Keep(domain), t.Keep(classData)
	d := classloader.Definition{Data: data, Hidden: flags&hidden != 0, Privileged: flags&vmAnnotations != 0}
	d.Weak = d.Hidden && flags&strong == 0
	if flags&nestmate != 0 {
		if d.NestHost, err = t.VM.Reflected(lookup).NestHost(t); err != nil {
			return heap.Null, err
		}
	}
	class, err := l.define(t, keptLoader.Get(), keptName.Get(), keptDomain.Get(), keptData.Get(), d)
	switch {
	case err != nil:
	case initialize:
		err = class.Initialize(t)
	default:
		err = class.Link(t)
	}
	return build.MirrorOf(class, err)
}
