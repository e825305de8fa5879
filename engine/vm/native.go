package vm

import (
	"unsafe"

	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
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

// Value is a Go type that stands for a Java one.
type Value interface {
	bool | int8 | uint16 | int16 | int32 | int64 | float32 | float64 | heap.Ref
}

// KindOf is the descriptor letter of a Value type.
func KindOf[T Value]() byte {
	var zero T
	switch any(zero).(type) {
	case bool:
		return 'Z'
	case int8:
		return 'B'
	case uint16:
		return 'C'
	case int16:
		return 'S'
	case int32:
		return 'I'
	case int64:
		return 'J'
	case float32:
		return 'F'
	case float64:
		return 'D'
	}
	return 'L'
}

// Bits is a value as a register holds it.
func Bits[T Value](value T) (bits uint64) {
	*(*T)(unsafe.Pointer(&bits)) = value
	if unsafe.Sizeof(value) < 4 {
		switch KindOf[T]() {
		case 'B':
			return uint64(uint32(int8(bits)))
		case 'S':
			return uint64(uint32(int16(bits)))
		}
	}
	return bits
}

// As is the value that a register holds.
func As[T Value](bits uint64) T { return *(*T)(unsafe.Pointer(&bits)) }

func arg[T Value](f frame, i rc.Reg) T { return As[T](*f.reg(i)) }

func returned[T Value](value T, err error) (uint64, error) { return Bits(value), err }

func shape(kinds ...byte) string { return string(kinds) }
