package strictmath

import "math"

// An angle is head + tail radians, where tail is what rounding head lost.
type angle struct{ head, tail float64 }

func (a angle) negated() angle { return angle{-a.head, -a.tail} }

// π/2 in three pieces of 33 bits, whose small multiples are exact, each with what remains of π/2 after it.
const (
	HalfPiHead, HalfPiRest = 1.57079632673412561417e+00, 6.07710050650619224932e-11
	halfPi2, halfPi2Rest   = 6.07710050630396597660e-11, 2.02226624879595063154e-21
	halfPi3, halfPi3Rest   = 2.02226624871116645580e-21, 8.47842766036889956997e-32
)

const (
	highQuarterPi      highWord = 0x3fe921fb
	highHalfPi         highWord = 0x3ff921fb
	highThreeQuarterPi highWord = 0x4002d97c
	highLargeAngle     highWord = 0x413921fb // 2^20 * π/2
)

// reduce splits a finite x above π/4 into quadrant * π/2 + a, with a within about ±π/4.
// Only the two lowest bits of quadrant are meaningful.
func reduce(x float64) (quadrant int, a angle) {
	switch h := high(x); {
	case h == highHalfPi:
		return 1, difference(x-HalfPiHead-halfPi2, halfPi2Rest)
	case h < highThreeQuarterPi:
		return 1, difference(x-HalfPiHead, HalfPiRest)
	case h <= highLargeAngle:
		return reduceMedium(x)
	default:
		return reduceLarge(x)
	}
}

func difference(x, y float64) angle {
	head := x - y
	return angle{head, x - head - y}
}

// reduceMedium is Cody and Waite's method. It takes further pieces of π/2 while too many bits cancel.
func reduceMedium(x float64) (quadrant int, a angle) {
	quadrant = int(mul(x, 2/math.Pi) + 0.5)
	n := float64(quadrant)
	rest, correction := x-mul(n, HalfPiHead), mul(n, HalfPiRest)

	cancelledBits := func() int { return high(x).exponent() - high(rest-correction).exponent() }
	subtract := func(piece, pieceRest float64) {
		d := difference(rest, mul(n, piece))
		rest, correction = d.head, mul(n, pieceRest)-d.tail
	}
	mayCancel := quadrant >= 32 || high(x) == high(n*(math.Pi/2))
	if mayCancel && cancelledBits() > 16 {
		subtract(halfPi2, halfPi2Rest)
		if cancelledBits() > 49 {
			subtract(halfPi3, halfPi3Rest)
		}
	}
	return quadrant, difference(rest, correction)
}
