package lang

import (
	"math"

	"actorjvm/engine/strictmath"
	"actorjvm/engine/vm"
)

func reinterpret[From, To vm.Value](name string) vm.Native {
	return vm.Func1(name, func(_ *vm.Thread, value From) (To, error) { return vm.As[To](vm.Bits(value)), nil })
}

func strictMathNatives() []vm.Native {
	unary := func(name string, f func(float64) float64) vm.Native {
		return vm.Func1(name, func(_ *vm.Thread, x float64) (float64, error) { return f(x), nil })
	}
	binary := func(name string, f func(a, b float64) float64) vm.Native {
		return vm.Func2(name, func(_ *vm.Thread, a, b float64) (float64, error) { return f(a, b), nil })
	}
	return []vm.Native{
		unary("sin", strictmath.Sin), unary("cos", strictmath.Cos), unary("tan", strictmath.Tan),
		unary("asin", strictmath.Asin), unary("acos", strictmath.Acos), unary("atan", strictmath.Atan),
		unary("sinh", strictmath.Sinh), unary("cosh", strictmath.Cosh), unary("tanh", strictmath.Tanh),
		unary("log", strictmath.Log), unary("log10", strictmath.Log10), unary("log1p", strictmath.Log1p),
		unary("expm1", strictmath.Expm1), unary("sqrt", math.Sqrt),
		binary("atan2", strictmath.Atan2), binary("IEEEremainder", strictmath.Remainder),
	}
}
