package strictmath

import "math"

// mul returns the rounded product. The conversion forbids a fused multiply-add.
func mul(a, b float64) float64 { return float64(a * b) }

// Polynomial returns c[0] + x*(c[1] + x*(c[2] + ...)).
func Polynomial(x float64, c ...float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = c[i] + mul(x, sum)
	}
	return sum
}

// A highWord is the upper half of a float64 without its sign: the exponent and 20 bits of the fraction.
// The algorithms choose their ranges by it, so thresholds that are not round numbers are given in this form.
type highWord uint32

const highFractionBits = 20

func high(x float64) highWord { return highWord(math.Float64bits(x)>>32) &^ (1 << 31) }

func (h highWord) fraction() highWord { return h & (1<<highFractionBits - 1) }

// exponent is unbiased, and meaningful for normal numbers only.
func (h highWord) exponent() int { return int(h>>highFractionBits) - 1023 }

// truncate keeps the leading 21 bits of x, so that the product of two such numbers is exact.
func truncate(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ math.MaxUint32) }

// scale returns x * 2^k. Both x and the result must be normal numbers.
func scale(x float64, k int) float64 {
	return math.Float64frombits(math.Float64bits(x) + uint64(k)<<52)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func negateIf(negate bool, x float64) float64 {
	if negate {
		return -x
	}
	return x
}
