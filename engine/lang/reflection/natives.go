// Package reflection has the natives of java.lang.Class, java.lang.reflect and jdk.internal.reflect.
// The slot of a reflected member is its position among its class's fields or methods.
package reflection

import "actorjvm/engine/vm"

// Natives lists the natives of a class. Those of Class that need a loader are not here.
func Natives(class string) []vm.Native {
	switch class {
	case "java/lang/Class":
		return classNatives()
	case "java/lang/reflect/Array":
		return arrayNatives()
	case "java/lang/reflect/Executable":
		return []vm.Native{vm.Func1("getParameters0", parameters), vm.Func1("getTypeAnnotationBytes0", methodTypeAnnotations)}
	case "java/lang/reflect/Field":
		return []vm.Native{vm.Func1("getTypeAnnotationBytes0", fieldTypeAnnotations)}
	case "jdk/internal/reflect/ConstantPool":
		return poolNatives()
	case "jdk/internal/reflect/NativeConstructorAccessorImpl":
		return []vm.Native{vm.Func2("newInstance0", newInstance)}
	case "jdk/internal/reflect/NativeMethodAccessorImpl":
		return []vm.Native{vm.Func3("invoke0", invoke)}
	case "jdk/internal/reflect/Reflection":
		return []vm.Native{
			vm.Func0("getCallerClass", callerClass),
			property("getClassAccessFlags", accessFlags),
			vm.Func2("areNestMates", areNestMates),
		}
	}
	return nil
}
