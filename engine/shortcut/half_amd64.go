package shortcut

import "actorjvm/engine/vm"

// The processor keeps other bits of a NaN than the bytecode does. Compiled code uses it, and so every tier must.
func halfShortcuts() []vm.Native {
	return []vm.Native{
		vm.Func1("floatToFloat16", func(_ *vm.Thread, x float32) (int16, error) { return toHalf(x), nil }),
		vm.Func1("float16ToFloat", func(_ *vm.Thread, x int16) (float32, error) { return fromHalf(x), nil }),
	}
}

func toHalf(x float32) int16

func fromHalf(x int16) float32
