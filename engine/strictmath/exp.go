package strictmath

import "math"

const (
	expOverflow  = 7.09782712893383973096e+02
	expUnderflow = -7.45133219101941108420e+02
)

// reduceByLn2 splits x into k * ln 2 + (head - tail), with the last within about ±(ln 2)/2.
func reduceByLn2(x float64) (k int, head, tail float64) {
	switch h := high(x); {
	case h <= 0x3fd62e42: // 0.5 ln 2
		return 0, x, 0
	case h < 0x3ff0a2b2: // 1.5 ln 2
		k = int(math.Copysign(1, x))
	default:
		k = int(mul(math.Log2E, x) + math.Copysign(0.5, x))
	}
	return k, x - mul(float64(k), Ln2Head), mul(float64(k), Ln2Tail)
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case x > expOverflow:
		return math.Inf(1)
	case x < expUnderflow:
		return 0
	case math.Abs(x) < 0x1p-28 || math.IsNaN(x):
		return 1 + x
	}
	k, head, tail := reduceByLn2(x)
	r := head - tail
	square := r * r
	c := r - mul(square, Polynomial(square, ExpSeries()...))
	y := 1 - (tail - r*c/(2-c) - head)
	if k < -1021 { // the result may be subnormal, and must be rounded
		return mul(scale(y, k+1000), 0x1p-1000)
	}
	return scale(y, k)
}

// Expm1 returns e to the power x, minus 1, accurately even for x near zero.
func Expm1(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-54 || math.IsNaN(x):
		return x
	case x > expOverflow:
		return math.Inf(1)
	case x < 0 && high(x) >= 0x4043687a: // 56 ln 2
		return -1
	}
	k, head, tail := reduceByLn2(x)
	r := head - tail
	half := mul(0.5, r)
	halfSquare := mul(r, half)
	series := Polynomial(halfSquare, Expm1Series()...)
	t := 3 - mul(series, half)
	e := mul(halfSquare, (series-t)/(6-mul(r, t)))
	if k == 0 {
		return r - (mul(r, e) - halfSquare)
	}
	lost := head - r - tail
	return rescaleExpm1(k, r, mul(r, e-lost)-lost-halfSquare)
}

// rescaleExpm1 returns 2^k * (1 + r - deficit) - 1, in whichever order loses least.
func rescaleExpm1(k int, r, deficit float64) float64 {
	switch {
	case k == -1:
		return mul(0.5, r-deficit) - 0.5
	case k == 1 && r < -0.25:
		return -2 * (deficit - (r + 0.5))
	case k == 1:
		return 1 + mul(2, r-deficit)
	case k < 0 || k > 56:
		return scale(1-(deficit-r), k) - 1
	case k < 20:
		return scale(1-scale(1, -k)-(deficit-r), k)
	default:
		return scale(r-(deficit+scale(1, -k))+1, k)
	}
}
