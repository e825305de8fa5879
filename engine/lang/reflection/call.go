package reflection

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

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
