package strictmath

import "math"

// OneSided is where e^-x becomes too small to matter beside e^x.
const OneSided = 22

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < 0x1p-28 || math.IsNaN(x):
		return x
	case size >= OneSided:
		return math.Copysign(halfExp(size), x)
	}
	t, half := Expm1(size), math.Copysign(0.5, x)
	if size < 1 {
		return half * (mul(2, t) - t*t/(t+1))
	}
	return half * (t + t/(t+1))
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case high(x) < 0x3fd62e43: // 0.5 ln 2
		t := Expm1(size)
		return 1 + t*t/mul(2, 1+t)
	case size < OneSided:
		t := Exp(size)
		return mul(0.5, t) + 0.5/t
	default:
		return halfExp(size)
	}
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < 0x1p-55 || math.IsNaN(x):
		return x
	case size < 1:
		t := Expm1(mul(-2, size))
		return math.Copysign(-t/(t+2), x)
	case size < OneSided:
		return math.Copysign(1-2/(Expm1(mul(2, size))+2), x)
	default:
		return math.Copysign(1, x)
	}
}

// halfExp returns e^x / 2, even where e^x itself overflows.
func halfExp(x float64) float64 {
	if high(x) < 0x40862e42 { // ln MaxFloat64
		return 0.5 * Exp(x)
	}
	root := Exp(mul(0.5, x))
	return 0.5 * root * root
}
