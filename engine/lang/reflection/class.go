package reflection

import (
	"cmp"

	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

type class = classloader.Class

// property declares a native that only reads about a class.
func property[R vm.Value](name string, read func(*class) R) vm.Native {
	return vm.Func1(name, func(t *vm.Thread, mirror heap.Ref) (R, error) { return read(t.VM.Reflected(mirror)), nil })
}

// describing declares a native that makes an object about a class.
func describing(name string, describe func(*class) build.Maker) vm.Native {
	return vm.Func1(name, func(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) { return describe(t.VM.Reflected(mirror))(t) })
}

// fromFile is describing for what only a class file says. It gives null for arrays and primitives.
func fromFile(name string, describe func(*class) build.Maker) vm.Native {
	return describing(name, func(c *class) build.Maker {
		if c.File == nil {
			return build.Null
		}
		return describe(c)
	})
}

func classNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Func2("isInstance", isInstance),
		vm.Func2("isAssignableFrom", isAssignableFrom),
		property("isInterface", (*class).IsInterface),
		property("isArray", (*class).IsArray),
		property("isPrimitive", func(c *class) bool { return c.Primitive != 0 }),
		property("isHidden", func(c *class) bool { return c.Hidden }),
		property("isRecord0", (*class).IsRecord),
		vm.Func1("getModifiers", func(t *vm.Thread, mirror heap.Ref) (int32, error) {
			return int32(vm.Field[uint16](t, mirror, "modifiers")), nil
		}),
		property("getClassAccessFlagsRaw0", accessFlags),
		vm.Func1("getClassFileVersion0", fileVersion),
		vm.Func1("getSuperclass", func(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
			return vm.Field[heap.Ref](t, mirror, "vmSuper"), nil
		}),
		vm.Func1("initClassName", initClassName),
		vm.Func1("getPrimitiveClass", primitiveClass),
		vm.Func1("getSigners", signers),
		vm.Proc2("setSigners", setSigners),
		vm.Func1("getProtectionDomain0", ProtectionDomain),
		describing("getInterfaces0", func(c *class) build.Maker { return build.Classes(c.Interfaces, build.Mirror) }),
		describing("getDeclaredClasses0", declaredClasses),
		vm.Func1("getNestHost0", nestHost),
		vm.Func1("getNestMembers0", nestMembers),
		vm.Func1("getPermittedSubclasses0", permittedSubclasses),
		vm.Func1("getDeclaringClass0", declaringClass),
		fromFile("getEnclosingMethod0", enclosingMethod),
		fromFile("getSimpleBinaryName0", simpleName),
		fromFile("getGenericSignature0", func(c *class) build.Maker { return build.Symbol(c.File.Attributes.Signature()) }),
		fromFile("getRawAnnotations", func(c *class) build.Maker { return raw(c.File.Attributes, annotations) }),
		fromFile("getRawTypeAnnotations", func(c *class) build.Maker { return raw(c.File.Attributes, typeAnnotations) }),
		fromFile("getConstantPool", constantPool),
		fromFile("getRecordComponents0", recordComponents),
		vm.Func2("getDeclaredFields0", declaredFields),
		vm.Func2("getDeclaredMethods0", declaredMethods),
		vm.Func2("getDeclaredConstructors0", declaredConstructors),
	}
}

func isInstance(t *vm.Thread, mirror, object heap.Ref) (bool, error) {
	return object != heap.Null && vm.Belongs(t.ClassOf(object), t.VM.Reflected(mirror)), nil
}

func isAssignableFrom(t *vm.Thread, mirror, other heap.Ref) (bool, error) {
	if other == heap.Null {
		return false, vm.NullPointer()
	}
	return t.VM.Reflected(other).IsSubtypeOf(t.VM.Reflected(mirror)), nil
}

func accessFlags(c *class) int32 { return int32(c.Flags) }

// fileVersion has the minor version in its upper half. A primitive's is the newest.
func fileVersion(t *vm.Thread, mirror heap.Ref) (int32, error) {
	file := cmp.Or(t.VM.Reflected(mirror).Innermost().File, t.VM.Area.Object.File)
	return int32(file.Minor)<<16 | int32(file.Major), nil
}

func initClassName(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	name, err := t.InternedString(t.VM.Reflected(mirror).JavaName())
	if err == nil {
		vm.SetField(t, mirror, "name", name)
	}
	return name, err
}

func primitiveClass(t *vm.Thread, name heap.Ref) (heap.Ref, error) {
	wanted := t.Symbol(name)
	for _, letter := range []byte("ZBCSIJFDV") {
		if c := t.VM.Area.Primitive(letter); c.Name == wanted {
			return c.Mirror, nil
		}
	}
	return heap.Null, vm.Throw("ClassNotFoundException", "%s", wanted)
}

func signers(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	if array := vm.Field[heap.Ref](t, mirror, "signers"); array != heap.Null {
		return t.Clone(array)
	}
	return heap.Null, nil
}

func setSigners(t *vm.Thread, mirror, array heap.Ref) error {
	if t.VM.Reflected(mirror).File != nil {
		vm.SetField(t, mirror, "signers", array)
	}
	return nil
}

// ProtectionDomain is the domain of a class, or for an array that of its elements. It is no safepoint.
func ProtectionDomain(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	return vm.Get[heap.Ref](t, t.VM.Reflected(mirror).Innermost().Mirror, t.VM.Known.ClassDomain), nil
}

func poolClasses(c *class, indices []uint16) build.Maker {
	return build.Classes(indices, func(i uint16) build.Maker { return build.PoolClass(c, i) })
}
