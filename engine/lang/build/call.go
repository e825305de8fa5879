package build

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Argument is the value for a parameter.
type Argument struct {
	bits  uint64
	maker Maker
}

// Bits passes a primitive.
func Bits[T vm.Value](value T) Argument { return Argument{bits: vm.Bits(value)} }

// Ref passes an object.
func Ref(maker Maker) Argument { return Argument{maker: maker} }

// evaluate makes the arguments in order. The references among the values are stale after a safepoint.
func evaluate(t *vm.Thread, args []Argument) ([]uint64, error) {
	defer t.Release(t.Mark())
	kept, values := make([]vm.Handle, len(args)), make([]uint64, len(args))
	for i, arg := range args {
		if arg.maker != nil {
			object, err := arg.maker(t)
			if err != nil {
				return nil, err
			}
			kept[i] = t.Keep(object)
		}
	}
	for i, arg := range args {
		if values[i] = arg.bits; arg.maker != nil {
			values[i] = vm.Bits(kept[i].Get())
		}
	}
	return values, nil
}

// New makes an instance of a boot class with a constructor.
func New(class, descriptor string, args ...Argument) Maker {
	return calling(args, func(t *vm.Thread, values []uint64) (uint64, error) {
		object, err := t.Construct(class, descriptor, values...)
		return vm.Bits(object), err
	})
}

// Call is the result of a method of the first argument, which is not null.
func Call(name, descriptor string, args ...Argument) Maker {
	return calling(args, func(t *vm.Thread, values []uint64) (uint64, error) { return t.CallVirtual(name, descriptor, values...) })
}

// CallStatic is the result of a static method of a boot class.
func CallStatic(class, name, descriptor string, args ...Argument) Maker {
	return calling(args, func(t *vm.Thread, values []uint64) (uint64, error) {
		return t.CallStatic(class, name, descriptor, values...)
	})
}

func calling(args []Argument, call func(*vm.Thread, []uint64) (uint64, error)) Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		values, err := evaluate(t, args)
		if err != nil {
			return heap.Null, err
		}
		result, err := call(t, values)
		return heap.Ref(result), err
	}
}
