package check

import (
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/bytecode"
)

// isPlainEnum reports whether initialising a class does nothing but make enum constants that hold only values.
// Such a class is initialised once, since parsed annotations and linked switches keep its constants for later executions.
func isPlainEnum(c *classloader.Class) bool {
	if c.Super == nil || c.Super.Name != "java/lang/Enum" || slices.ContainsFunc(c.Interfaces, runsCode) {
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
