package reflection

import (
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func illegalArgument(message string) error {
	return vm.Throw("IllegalArgumentException", "%s", message)
}

// widen applies an identity or widening primitive conversion (JLS 5.1.2) to a value as a register holds it.
func widen(bits uint64, from, to byte) (uint64, error) {
	const widening = "BSIJFD"
	rank := strings.IndexByte(widening, from)
	if from == 'C' {
		rank = strings.IndexByte(widening, 'S')
	}
	whole := int64(int32(bits))
	if from == 'J' {
		whole = int64(bits)
	}
	switch {
	case from == to:
		return bits, nil
	case rank < 0 || strings.IndexByte(widening, to) <= rank:
		return 0, illegalArgument("argument type mismatch")
	case from == 'F':
		return vm.Bits(float64(vm.As[float32](bits))), nil
	case to == 'D':
		return vm.Bits(float64(whole)), nil
	case to == 'F':
		return vm.Bits(float32(whole)), nil
	case to == 'J':
		return vm.Bits(whole), nil
	}
	return bits, nil
}

// convert unboxes or checks a value for a variable of some type. It is no safepoint.
func convert(t *vm.Thread, value heap.Ref, to *class) (uint64, error) {
	if to.Primitive == 0 {
		if value != heap.Null && !vm.Belongs(t.ClassOf(value), to) {
			return 0, illegalArgument("argument type mismatch")
		}
		return vm.Bits(value), nil
	}
	if value == heap.Null {
		return 0, illegalArgument("")
	}
	bits, kind := t.Unbox(value)
	return widen(bits, kind, to.Primitive)
}

func box(t *vm.Thread, kind byte, bits uint64) (heap.Ref, error) {
	switch kind {
	case 'V':
		return heap.Null, nil
	case 'L':
		return heap.Ref(bits), nil
	}
	return t.Box(kind, bits)
}

// callWith runs m with the leading arguments and then the array's, and wraps what it throws.
func callWith(t *vm.Thread, m *classloader.Method, executable, array heap.Ref, args ...uint64) (uint64, error) {
	types, count := vm.Field[heap.Ref](t, executable, "parameterTypes"), int32(0)
	if array != heap.Null {
		count = t.Length(array)
	}
	if count != t.Length(types) {
		return 0, illegalArgument("wrong number of arguments")
	}
	for i := range count {
		bits, err := convert(t, vm.GetElement[heap.Ref](t, array, i), t.VM.Reflected(vm.GetElement[heap.Ref](t, types, i)))
		if err != nil {
			return 0, err
		}
		args = append(args, bits)
	}
	result, err := t.Call(m, args...)
	if err != nil {
		return 0, wrap(t, err)
	}
	return result, nil
}

func wrap(t *vm.Thread, failure error) error {
	wrapper, err := t.Construct("java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V", vm.Bits(t.Catch(failure)))
	if err != nil {
		return err
	}
	return t.ThrowObject(wrapper)
}

func invoke(t *vm.Thread, method, receiver, array heap.Ref) (heap.Ref, error) {
	m := MethodOf(t, method)
	keptMethod, keptReceiver, keptArray := t.Keep(method), t.Keep(receiver), t.Keep(array)
	if err := m.Class.Initialize(t); err != nil {
		return heap.Null, err
	}
	var leading []uint64
	if receiver = keptReceiver.Get(); !m.IsStatic() {
		if receiver == heap.Null {
			return heap.Null, vm.NullPointer()
		}
		if !vm.Belongs(t.ClassOf(receiver), m.Class) {
			return heap.Null, illegalArgument("object is not an instance of declaring class")
		}
		selected, err := t.VM.Select(t.ClassOf(receiver), m)
		if err != nil {
			return heap.Null, wrap(t, err)
		}
		m, leading = selected.Method, []uint64{vm.Bits(receiver)}
	}
	result, err := callWith(t, m, keptMethod.Get(), keptArray.Get(), leading...)
	if err != nil {
		return heap.Null, err
	}
	return box(t, t.VM.Routine(m).Result, result)
}

func newInstance(t *vm.Thread, constructor, array heap.Ref) (heap.Ref, error) {
	m := MethodOf(t, constructor)
	keptConstructor, keptArray := t.Keep(constructor), t.Keep(array)
	if err := m.Class.Initialize(t); err != nil {
		return heap.Null, err
	}
	if m.Class.Flags.Has(classfile.Abstract) {
		return heap.Null, vm.Throw("InstantiationException", "%s", m.Class)
	}
	object, err := t.New(m.Class)
	if err != nil {
		return heap.Null, err
	}
	kept := t.Keep(object)
	_, err = callWith(t, m, keptConstructor.Get(), keptArray.Get(), vm.Bits(object))
	return kept.Get(), err
}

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
