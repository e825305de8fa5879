package vm

import (
	rc "actorjvm/engine/regcode"
)

// Native is a native method, declared by the signature of its Go function. An instance method takes
// its receiver first. A returned error is the Java exception. Ref arguments are stale after a safepoint.
type Native struct {
	// Name is the method's name, followed by its descriptor if overloads differ only in reference types.
	Name string
	// shape is the letters of the parameters and then of the result. Empty fits any.
	shape string
	call  func(t *Thread, f frame) (uint64, error)
}

// Fits reports whether n implements a method.
func (n *Native) Fits(b *rc.Body) bool {
	name, descriptor := b.Method.Name, b.Method.Descriptor
	return (n.Name == name || len(n.Name) == len(name)+len(descriptor) && n.Name == name+descriptor) &&
		(n.shape == "" && b.Result == 'V' || n.shape == b.Params+string(b.Result))
}

// Nothing declares a void native that has nothing to do in this VM, such as one that caches JNI ids.
func Nothing(name string) Native {
	return Native{Name: name, call: func(*Thread, frame) (uint64, error) { return 0, nil }}
}

// Constant declares a static native with no arguments that states a fact.
func Constant[R Value](name string, value R) Native {
	return Func0(name, func(*Thread) (R, error) { return value, nil })
}

func (t *Thread) callNative(f frame) error {
	r := routineAt(t.base, f.body().Method.ID)
	native := r.native.Load()
	if native == nil {
		var err error
		if native, err = t.linkNative(r); err != nil {
			return err
		}
		if wrap := t.VM.config.WrapNative; wrap != nil {
			native = new(wrap(r.Method, *native))
		}
		r.native.Store(native)
	}
	result, err := t.apply(native, f)
	if err == nil {
		f.complete(result)
	}
	return err
}

func (t *Thread) apply(native *Native, f frame) (uint64, error) {
	mark := t.Mark()
	result, err := native.call(t, f)
	t.Release(mark)
	return result, err
}

func (vm *VM) findNative(r *Routine) *Native {
	class := r.Method.Class
	if !class.Loader.Privileged {
		return nil
	}
	vm.routines.Lock()
	defer vm.routines.Unlock()
	list, listed := vm.natives[class]
	if !listed {
		list = vm.config.Natives(class.Name)
		vm.natives[class] = list
	}
	return fitting(list, &r.Body)
}

func fitting(list []Native, b *rc.Body) *Native {
	for i := range list {
		if list[i].Fits(b) {
			return &list[i]
		}
	}
	return nil
}

func arg[T Value](f frame, i rc.Reg) T { return As[T](*f.reg(i)) }

func returned[T Value](value T, err error) (uint64, error) { return Bits(value), err }

func shape(kinds ...byte) string { return string(kinds) }

// PrecededBy is n with a call before it, which is given the arguments by their positions. An error takes its place.
func (n Native) PrecededBy(before func(argument func(int) uint64) error) Native {
	call := n.call
	n.call = func(t *Thread, f frame) (uint64, error) {
		if err := before(func(i int) uint64 { return *f.reg(rc.Reg(i)) }); err != nil {
			return 0, err
		}
		return call(t, f)
	}
	return n
}

// FollowedBy is n with a call after each that returns, which is given the result too.
func (n Native) FollowedBy(after func(argument func(int) uint64, result uint64)) Native {
	call := n.call
	n.call = func(t *Thread, f frame) (uint64, error) {
		result, err := call(t, f)
		if err == nil {
			after(func(i int) uint64 { return *f.reg(rc.Reg(i)) }, result)
		}
		return result, err
	}
	return n
}
