package strictmath

import "math"

// Ln2Head is most of ln 2, and its multiples by an exponent are exact. Ln2Tail is the rest.
const Ln2Head, Ln2Tail = 6.93147180369123816490e-01, 1.90821492927058770002e-10

// With s = f/(2+f), log(1+f) = 2s + s*(log1*s² + log2*s⁴ + ...).
const (
	log1 = 6.666666666666735130e-01
	log2 = 3.999999999940941908e-01
	log3 = 2.857142874366239149e-01
	log4 = 2.222219843214978396e-01
	log5 = 1.818357216161805012e-01
	log6 = 1.531383769920937332e-01
	log7 = 1.479819860511658591e-01
)

// decompose returns m in [1, 2) and k such that x = m * 2^k, for a positive finite x.
func decompose(x float64) (m float64, k int) {
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	exponent := high(x).exponent()
	return scale(x, -exponent), k + exponent
}

func hasFiniteLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !hasFiniteLog(x) {
		return math.Log(x)
	}
	m, exponent := decompose(x)
	fraction := high(m).fraction()
	if fraction >= 0x6a09c { // √2
		m, exponent = scale(m, -1), exponent+1
	}
	f, k := m-1, float64(exponent)
	head, tail := mul(k, Ln2Head), mul(k, Ln2Tail)
	if fraction == 0 || fraction >= 0xffffe { // |f| < 2^-20
		return head - (mul(f*f, 0.5-mul(1.0/3, f)) - tail - f)
	}
	s := f / (2 + f)
	square := s * s
	fourth := square * square
	odd, even := LogSeries()
	series := mul(square, Polynomial(fourth, odd...)) + mul(fourth, Polynomial(fourth, even...))
	if fraction >= 0x6147a && fraction <= 0x6b851 { // f is at its largest
		halfSquare := mul(0.5*f, f)
		return head - (halfSquare - (mul(s, halfSquare+series) + tail) - f)
	}
	return head - (mul(s, f-series) - tail - f)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	if !hasFiniteLog(x) {
		return math.Log(x)
	}
	m, exponent := decompose(x)
	if exponent < 0 { // give both terms the same sign
		m, exponent = scale(m, -1), exponent+1
	}
	k := float64(exponent)
	return mul(k, Log10Of2Tail) + mul(math.Log10E, Log(m)) + mul(k, Log10Of2Head)
}

// Log1p returns the natural logarithm of 1+x, accurately even for x near zero.
func Log1p(x float64) float64 {
	switch size := math.Abs(x); {
	case !hasFiniteLog(1 + x):
		return math.Log(1 + x)
	case size < 0x1p-54:
		return x
	case size < 0x1p-29:
		return x - mul(x*x, 0.5)
	case x > 0 && high(x) < 0x3fda827a, x < 0 && high(x) <= 0x3fd2bec3: // 1+x is between √½ and √2
		return x - log1pDeficit(x, 0)
	}

	sum, lost := x, 0.0 // lost is the relative rounding error of 1+x
	if x < 0x1p53 {
		if sum = 1 + x; sum >= 2 {
			lost = (1 - (sum - x)) / sum
		} else {
			lost = (x - (sum - 1)) / sum
		}
	}
	m, exponent := decompose(sum)
	fraction := high(m).fraction()
	if fraction >= 0x6a09e { // √2
		m, exponent = scale(m, -1), exponent+1
	}
	f, k := m-1, float64(exponent)
	head, tail := mul(k, Ln2Head), mul(k, Ln2Tail)+lost
	switch {
	case exponent == 0:
		return f - log1pDeficit(f, 0)
	case fraction == 0 || fraction > 0xffffc: // |f| is about 2^-20 at most
		return head - (mul(0.5*f*f, 1-mul(2.0/3, f)) - tail - f)
	default:
		return head - (log1pDeficit(f, tail) - f)
	}
}

// log1pDeficit approximates f - log(1+f) - tail.
func log1pDeficit(f, tail float64) float64 {
	halfSquare := mul(0.5*f, f)
	s := f / (2 + f)
	square := s * s
	series := mul(square, Polynomial(square, Log1pSeries()...))
	return halfSquare - (mul(s, halfSquare+series) + tail)
}
