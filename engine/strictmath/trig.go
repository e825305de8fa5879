package strictmath

import "math"

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-27:
		return x
	case high(x) <= highQuarterPi:
		square := mul(x, x)
		return x + mul(square*x, SinCubic+mul(square, sinSeries(square)))
	case !isFinite(x):
		return math.NaN()
	}
	return negateIf(x < 0, sinInQuadrant(reduce(math.Abs(x))))
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	switch {
	case high(x) <= highQuarterPi:
		return angle{head: x}.cos()
	case !isFinite(x):
		return math.NaN()
	}
	quadrant, a := reduce(math.Abs(x))
	return sinInQuadrant(quadrant+1, a)
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	switch {
	case high(x) <= highQuarterPi:
		return angle{head: x}.tan(false)
	case !isFinite(x):
		return math.NaN()
	}
	quadrant, a := reduce(math.Abs(x))
	return negateIf(x < 0, a.tan(quadrant&1 != 0))
}

func sinInQuadrant(quadrant int, a angle) float64 {
	if quadrant&1 == 0 {
		return negateIf(quadrant&2 != 0, a.sin())
	}
	return negateIf(quadrant&2 != 0, a.cos())
}

// sinSeries approximates (sin x - x - SinCubic*x³) / x⁵.
func sinSeries(square float64) float64 { return Polynomial(square, SinSeries()...) }

func (a angle) sin() float64 {
	x := a.head
	if math.Abs(x) < 0x1p-27 {
		return x
	}
	square := mul(x, x)
	cube := mul(square, x)
	return x - (mul(square, mul(0.5, a.tail)-mul(cube, sinSeries(square))) - a.tail - mul(cube, SinCubic))
}

func (a angle) cos() float64 {
	x := a.head
	if math.Abs(x) < 0x1p-27 {
		return 1
	}
	square := mul(x, x)
	series := square * Polynomial(square, CosSeries()...)

	// Taking the same short number from both 1 and x²/2 is exact, and leaves less to round.
	var shift float64
	switch h := high(x); {
	case h > 0x3fe90000: // 0.78125
		shift = 0.28125
	case h >= 0x3fd33333: // 0.3
		shift = truncate(math.Abs(x) / 4)
	}
	return (1 - shift) - (mul(0.5, square) - shift - (mul(square, series) - mul(x, a.tail)))
}

// tan returns the tangent of a, or in an odd quadrant that of a + π/2, which is -1/tan a.
func (a angle) tan(oddQuadrant bool) float64 {
	x := a.head
	switch {
	case high(x) >= 0x3fe59428: // 0.6744
		return a.tanNearQuarterPi(oddQuadrant)
	case math.Abs(x) < 0x1p-28 && oddQuadrant:
		return negativeReciprocal(x, a.tail)
	case math.Abs(x) < 0x1p-28:
		return x
	case oddQuadrant:
		return negativeReciprocal(x, a.tanExcess())
	default:
		return x + a.tanExcess()
	}
}

// tanNearQuarterPi uses tan(π/4 - x) = (1 - tan x) / (1 + tan x), as the series converges badly here.
func (a angle) tanNearQuarterPi(oddQuadrant bool) float64 {
	negative := a.head < 0
	if negative {
		a = a.negated()
	}
	x := (math.Pi/4 - a.head) + (HalfPiTail/2 - a.tail)
	excess := angle{head: x}.tanExcess()
	tan, one := x+excess, negateIf(oddQuadrant, 1)
	return negateIf(negative, one-mul(2, x-(tan*tan/(tan+one)-excess)))
}

// tanExcess returns tan a - a.head.
func (a angle) tanExcess() float64 {
	square := mul(a.head, a.head)
	cube, fourth := mul(square, a.head), mul(square, square)
	odd, even := TanSeries()
	series := Polynomial(fourth, odd...) + mul(square, Polynomial(fourth, even...))
	return a.tail + mul(square, mul(cube, series)+a.tail) + mul(TanCubic, cube)
}

// negativeReciprocal returns -1/(x+y) for y small beside x, refining the quotient by one Newton step.
func negativeReciprocal(x, y float64) float64 {
	head, quotient := truncate(x+y), -1/(x+y)
	tail, estimate := y-(head-x), truncate(quotient)
	return estimate + mul(quotient, 1+mul(estimate, head)+mul(estimate, tail))
}
