package strictmath

import "math"

// HalfPiTail is what rounding π/2 to a float64 loses.
const HalfPiTail = 6.12323399573676603587e-17

// asinRatio approximates (asin x - x) / x for x² = square, up to 1/4.
func asinRatio(square float64) float64 {
	p := square * Polynomial(square, 1.66666666666666657415e-01, -3.25565818622400915405e-01,
		2.01212532134862925881e-01, -4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05)
	q := Polynomial(square, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
		-6.88283971605453293030e-01, 7.70381505559019352791e-02)
	return p / q
}

// halfAngle returns s = √((1-x)/2), for which acos x = 2 asin s, along with asin s - s.
func halfAngle(x float64) (s, excess float64) {
	square := mul(1-x, 0.5)
	s = math.Sqrt(square)
	return s, mul(s, asinRatio(square))
}

// splitHalfAngle returns halfAngle's s as a short head and a tail that holds more bits than s does.
func splitHalfAngle(x, s float64) (head, tail float64) {
	head = truncate(s)
	return head, (mul(1-x, 0.5) - mul(head, head)) / (s + head)
}

// Asin returns the arc sine of x.
func Asin(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !(size <= 1):
		return math.NaN()
	case size < 0x1p-27:
		return x
	case size < 0.5:
		return x + mul(x, asinRatio(x*x))
	}
	s, excess := halfAngle(size)
	if high(x) >= 0x3fef3333 { // 0.975
		return math.Copysign(math.Pi/2-(mul(2, s+excess)-HalfPiTail), x)
	}
	head, tail := splitHalfAngle(size, s)
	small := mul(2, excess) - (HalfPiTail - mul(2, tail))
	return math.Copysign(math.Pi/4-(small-(math.Pi/4-mul(2, head))), x)
}

// Acos returns the arc cosine of x.
func Acos(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !(size <= 1):
		return math.NaN()
	case x == 1:
		return 0
	case size < 0.5:
		return math.Pi/2 - (x - (HalfPiTail - mul(x, asinRatio(x*x))))
	}
	s, excess := halfAngle(size)
	if x < 0 {
		return math.Pi - mul(2, s+(excess-HalfPiTail))
	}
	head, tail := splitHalfAngle(x, s)
	return 2 * (head + (excess + tail))
}

// Atan returns the arc tangent of x.
func Atan(x float64) float64 {
	// Above 7/16, atan x = atan c + atan((x-c) / (1+cx)) for the nearest c of 1/2, 1, 3/2 and infinity.
	var base int
	var t float64
	switch size := math.Abs(x); {
	case size < 0x1p-29 || math.IsNaN(x):
		return x
	case size < 7.0/16:
		return x - atanDeficit(x)
	case size < 11.0/16:
		base, t = 0, (mul(2, size)-1)/(2+size)
	case size < 19.0/16:
		base, t = 1, (size-1)/(size+1)
	case size < 39.0/16:
		base, t = 2, (size-1.5)/(1+mul(1.5, size))
	default:
		base, t = 3, -1/size
	}
	head, tail := AtanBases()[base][0], AtanBases()[base][1]
	return math.Copysign(head-(atanDeficit(t)-tail-t), x)
}

// atanDeficit approximates x - atan x within ±7/16.
func atanDeficit(x float64) float64 {
	square := x * x
	fourth := square * square
	even, odd := AtanSeries()
	return mul(x, mul(square, Polynomial(fourth, even...))+mul(fourth, Polynomial(fourth, odd...)))
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	switch {
	case x == 0 || y == 0 || !isFinite(x) || !isFinite(y):
		return math.Atan2(y, x) // NaN, or a multiple of π/4
	case x == 1:
		return Atan(y)
	}
	var acute float64
	switch steepness := (int(high(y)) - int(high(x))) >> highFractionBits; {
	case steepness > 60:
		acute = math.Pi / 2
	case steepness >= -60 || x > 0:
		acute = Atan(math.Abs(y / x))
	}
	if x > 0 {
		return math.Copysign(acute, y)
	}
	return math.Copysign(math.Pi-(acute-2*HalfPiTail), y)
}
