package check

import (
	"cmp"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// currentConstant gives this execution's constant for one of an earlier execution, which a parsed annotation or a linked switch has kept.
// Any other object stands for itself.
func (t *thread) currentConstant(object heap.Ref) heap.Ref {
	java := t.checker.inspector()
	class := java.ClassOf(object)
	if !class.Flags.Has(classfile.Enum) || class.IsArray() || t.checker.world.IsNewborn(object) {
		return object
	}
	if !isEnum(class) {
		class = class.Super // of a constant with a body
	}
	if !isEnum(class) || !isOwn(class) || class.IsInitialized() {
		return object
	}
	field := class.FieldNamed(java.Text(vm.Field[heap.Ref](java, object, "name")))
	if field == nil || !field.IsStatic() {
		return object
	}
	if err := class.Initialize(t.Java); err != nil {
		t.Fail(err)
	}
	return cmp.Or(vm.Get[heap.Ref](java, class.Mirror, field.Offset), object)
}

func isEnum(c *classloader.Class) bool { return c.Super != nil && c.Super.Name == "java/lang/Enum" }

// isPlainEnum reports whether initialising a class does nothing but make enum constants that hold only values.
// Such a class is initialised once, which saves time and choices.
func isPlainEnum(c *classloader.Class) bool {
	if !isEnum(c) || slices.ContainsFunc(c.Interfaces, runsCode) {
		return false
	}
	for i := range c.Fields {
		if !isValue(c, c.Fields[i].Descriptor) {
			return false
		}
	}
	for i := range c.Methods {
		if m := &c.Methods[i]; makesConstants(m.Name) && !keepsToItself(m) {
			return false
		}
	}
	return true
}

func makesConstants(method string) bool {
	return method == "<clinit>" || method == "<init>" || method == "$values"
}

// isValue is false for a type in which the library would access mutable state, whose races must be the program's.
func isValue(enum *classloader.Class, descriptor string) bool {
	self := "L" + enum.Name + ";"
	return len(descriptor) == 1 || strings.TrimPrefix(descriptor, "[") == self ||
		slices.ContainsFunc([]string{"Ljava/lang/String;", "Ljava/lang/Class;", "Ljava/math/", "Ljava/time/", "Ljava/util/function/"},
			func(prefix string) bool { return strings.HasPrefix(descriptor, prefix) })
}

// keepsToItself reports whether a method of an enum uses only its fields and constructors, and the library's types of values.
func keepsToItself(m *classloader.Method) bool {
	code, pool, self := m.Code(), &m.Class.File.Pool, m.Class.Name
	for bci := 0; code != nil && bci < len(code.Bytes); {
		in, err := bytecode.Decode(code.Bytes, bci)
		if err != nil {
			return false
		}
		if bci += in.Length; in.Op < bytecode.Getstatic || in.Op > bytecode.Invokeinterface {
			continue
		}
		class, name, _ := pool.MemberRef(uint16(in.Index))
		switch owner := pool.ClassName(class); {
		case owner == self, strings.HasPrefix(owner, self+"$") && name == "<init>":
			if in.Op >= bytecode.Invokevirtual && !makesConstants(name) {
				return false
			}
		case owner != "java/lang/Enum" && !isValue(m.Class, "L"+owner+";"):
			return false
		}
	}
	return true
}
