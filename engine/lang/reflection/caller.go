package reflection

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// IsPlumbing reports whether a frame only passes on a reflective call or a method handle's,
// and so counts as nobody's caller.
func IsPlumbing(f vm.Frame) bool {
	m := f.Method
	if f.Hidden && m.Annotated("Ljava/lang/invoke/LambdaForm$Compiled;") || m.Name == "invoke" && m.Class.Name == "java/lang/reflect/Method" {
		return true
	}
	for c := m.Class.Super; c != nil; c = c.Super {
		if c.Name == "jdk/internal/reflect/MethodAccessorImpl" {
			return c.Loader.IsBoot()
		}
	}
	return false
}

// IsCallerSensitive reports whether a method may ask who called it.
func IsCallerSensitive(m *classloader.Method) bool {
	return m.Annotated("Ljdk/internal/reflect/CallerSensitive;")
}

func callerClass(t *vm.Thread) (heap.Ref, error) {
	depth := 0
	for f := range t.Frames() {
		// The first two are getCallerClass and the method that asks.
		if depth++; depth > 2 && !IsPlumbing(f) {
			return f.Method.Class.Mirror, nil
		}
	}
	return heap.Null, nil
}
