package jni

import (
	"math"

	"actorjvm/classloader"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// A jmethodID is a MethodID.
func (e *env) method(a *arguments) *classloader.Method {
	return e.VM.Area.Method(classloader.MethodID(a.word()))
}

func getMethodID(static bool) function {
	return func(e *env, a *arguments) (uint64, error) {
		class, name, descriptor := e.reflected(a), a.text(), a.text()
		if err := class.Initialize(e.Thread); err != nil {
			return 0, err
		}
		m := class.LookUpMethod(name, descriptor)
		if m == nil || m.IsStatic() != static || name == "<init>" && m.Class != class {
			return 0, vm.Throw("NoSuchMethodError", "%s", name)
		}
		return uint64(m.ID), nil
	}
}

func fromReflectedMethod(e *env, a *arguments) (uint64, error) {
	m := reflection.MethodOf(e.Thread, e.object(a))
	return uint64(m.ID), m.Class.Initialize(e.Thread)
}

func toReflectedMethod(e *env, a *arguments) (heap.Ref, error) {
	a.word() // the class
	m, lister := e.method(a), "getDeclaredMethods0"
	if m.Name == "<init>" {
		lister = "getDeclaredConstructors0"
	}
	return e.findDeclared(m.Class, lister, func(member heap.Ref) bool { return reflection.MethodOf(e.Thread, member) == m })
}

// findDeclared picks a member from those that a method of Class lists.
func (e *env) findDeclared(class *classloader.Class, lister string, wanted func(heap.Ref) bool) (heap.Ref, error) {
	members, err := e.Call(methodNamed(e.VM.Area.ClassClass, lister), vm.Bits(class.Mirror), vm.Bits(false))
	for i := int32(0); err == nil && i < e.Length(heap.Ref(members)); i++ {
		if member := vm.GetElement[heap.Ref](e.Thread, heap.Ref(members), i); wanted(member) {
			return member, nil
		}
	}
	return heap.Null, err
}

// methodNamed finds a method of the library that has no overloads.
func methodNamed(class *classloader.Class, name string) *classloader.Method {
	for i := range class.Methods {
		if m := &class.Methods[i]; m.Name == name {
			return m
		}
	}
	panic("jni: " + class.Name + " has no method " + name)
}

// passing is how a function takes a method's arguments.
type passing func(*arguments) passed

func variadic(a *arguments) passed { return passed{list: *a} }
func inList(a *arguments) passed   { return passed{list: a.list()} }
func inArray(a *arguments) passed  { return passed{array: a.address()} }

// passed is the arguments that are still to be read, from an array of jvalue if there is one.
type passed struct {
	list  arguments
	array mem.Addr
}

func (p *passed) next(kind byte) uint64 {
	switch {
	case p.array != 0:
		p.array += 8
		return *mem.At[uint64](p.array - 8)
	case kind == 'F': // C has promoted it
		return vm.Bits(float32(math.Float64frombits(p.list.float())))
	}
	return p.list.next(kind)
}

// call runs exactly m. It reaches no safepoint before it has read the arguments.
func (e *env) call(m *classloader.Method, receiver heap.Ref, given passed) (uint64, error) {
	params, args := e.VM.Routine(m).Params, make([]uint64, 0, 8)
	if !m.IsStatic() {
		params, args = params[1:], append(args, vm.Bits(receiver))
	}
	for _, kind := range []byte(params) {
		args = append(args, e.fromC(kind, given.next(kind)))
	}
	mark := e.Mark()
	result, err := e.Call(m, args...)
	e.Release(mark)
	return result, err
}

// selection takes the arguments that say which method to call, and on what.
type selection func(*env, *arguments) (receiver heap.Ref, m *classloader.Method, err error)

func static(e *env, a *arguments) (heap.Ref, *classloader.Method, error) {
	a.word() // the class
	return heap.Null, e.method(a), nil
}

func nonvirtual(e *env, a *arguments) (heap.Ref, *classloader.Method, error) {
	receiver, _ := e.object(a), a.word()
	if receiver == heap.Null {
		return heap.Null, nil, vm.NullPointer()
	}
	return receiver, e.method(a), nil
}

func virtual(e *env, a *arguments) (heap.Ref, *classloader.Method, error) {
	receiver, m := e.object(a), e.method(a)
	switch {
	case receiver == heap.Null:
		return heap.Null, nil, vm.NullPointer()
	case m.IsBound():
		return receiver, m, nil
	}
	selected, err := e.VM.Select(e.ClassOf(receiver), m)
	if err != nil {
		return heap.Null, nil, err
	}
	return receiver, selected.Method, nil
}

// calls is a family of Call functions: three for each kind of result.
func calls(choose selection) (family []function) {
	for _, result := range []byte(results) {
		for _, pass := range [...]passing{variadic, inList, inArray} {
			family = append(family, func(e *env, a *arguments) (uint64, error) {
				receiver, m, err := choose(e, a)
				if err != nil {
					return 0, err
				}
				bits, err := e.call(m, receiver, pass(a))
				if err != nil {
					return 0, err
				}
				return e.toC(result, bits), nil
			})
		}
	}
	return family
}
