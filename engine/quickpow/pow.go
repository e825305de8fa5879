// Package quickpow is Math.pow. StrictMath's algorithm is one long chain with two divisions. This one looks
// most of log x and of the exponential up in tables, is several times faster, and errs by under 0.6 ulp.
//
// It uses no fused multiply-add, so every processor gives the same bits.
// The compiler builds the usual case, operation for operation.
package quickpow

import (
	"math"

	"actorjvm/engine/strictmath"
)

// The layout of the tables.
const (
	RowBits = 7
	Rows    = 1 << RowBits
	// RowShift leaves a row's bits of a fraction.
	RowShift = 52 - RowBits
	// Origin is the bits of the number, near √½, where the first row of logarithms starts. It puts 1 in the middle of a row.
	Origin = 0x3ff<<52 - 75<<RowShift - 1<<(RowShift-1)
)

// LogRow has a short number near the inverses of the row's numbers, and the logarithm of its inverse.
// Head's sums with multiples of strictmath.Ln2Head are exact.
type LogRow struct{ Inverse, Head, Tail float64 }

// PowerRow is 2 to the power of the row's number over Rows.
type PowerRow struct{ Head, Tail float64 }

// Tables gives the rows, which must not be changed.
func Tables() (*[Rows]LogRow, *[Rows]PowerRow) { return &logs, &powers }

const (
	// HeadMask keeps the 26 leading bits of a number, so that products of such heads are exact.
	HeadMask = -1 << 27
	// Rounder has no bits for a fraction, and its last bits count in ones.
	Rounder = 0x1.8p52
)

// LogSeries is the coefficients of (log(1+r) - r + r²/2) / r³, by turns, each in powers of r².
func LogSeries() (even, odd []float64) {
	return []float64{1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9}, []float64{-1.0 / 4, -1.0 / 6, -1.0 / 8}
}

// ExpSeries is the same for (exp r - 1 - r) / r².
func ExpSeries() (even, odd []float64) {
	return []float64{1.0 / 2, 1.0 / 24}, []float64{1.0 / 6, 1.0 / 120}
}

// Pow is x to the power y, with the special cases of Math.pow.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case math.IsNaN(y) || math.IsInf(y, 0) && math.Abs(x) == 1:
		return math.NaN()
	case x == 0 || math.IsNaN(x) || math.IsInf(x, 0) || math.IsInf(y, 0) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y) // 0, 1, infinite or NaN
	case y == 0.5:
		return math.Sqrt(x)
	}
	logHead, logTail := logarithm(math.Abs(x))
	yHead, yTail := split(y)
	power := exponential(mul(yHead, logHead), mul(yTail, logHead)+mul(y, logTail))
	if x < 0 && math.Mod(y, 2) != 0 {
		return -power
	}
	return power
}

// mul is the rounded product. The conversion forbids a fused multiply-add.
func mul(a, b float64) float64 { return float64(a * b) }

func split(x float64) (head, tail float64) {
	head = math.Float64frombits(uint64(int64(math.Float64bits(x)) & HeadMask))
	return head, x - head
}

// byTurns sums a series whose two halves the processor can work on at once.
func byTurns(r, square float64, even, odd []float64) float64 {
	return strictmath.Polynomial(square, even...) + mul(r, strictmath.Polynomial(square, odd...))
}

// logarithm is good to 65 bits. Its head has 26.
func logarithm(x float64) (head, tail float64) {
	bits := int64(math.Float64bits(x))
	if x < 0x1p-1022 {
		bits = int64(math.Float64bits(x*0x1p52)) - 52<<52
	}
	exponent, row := (bits-Origin)>>52, &logs[(bits-Origin)>>RowShift&(Rows-1)]
	zHead, zTail := split(math.Float64frombits(uint64(bits - exponent<<52)))
	k, r := float64(exponent), mul(zHead, row.Inverse)-1+mul(zTail, row.Inverse) // r is exact, and within ±1/128
	rHead, rTail := split(r)
	base, quadratic, square := mul(k, strictmath.Ln2Head)+row.Head, mul(mul(rHead, -0.5), rHead), mul(r, r)
	linear := base + r
	sum := linear + quadratic
	lost := (base - linear + r) + (linear - sum + quadratic)
	even, odd := LogSeries()
	rest := (mul(k, strictmath.Ln2Tail) + row.Tail + mul(mul(rTail, -0.5), r+rHead) + lost) + mul(mul(square, r), byTurns(r, square, even, odd))
	head, _ = split(sum + rest)
	return head, sum - head + rest
}

func exponential(head, tail float64) float64 {
	const certain = 800 // beyond which the result overflows or is zero
	if math.Abs(head) > certain {
		return max(0, math.Copysign(math.Inf(1), head))
	}
	steps := mul(head, Rows/math.Ln2) + Rounder - Rounder
	r := head - mul(steps, strictmath.Ln2Head/Rows) + (tail - mul(steps, strictmath.Ln2Tail/Rows))
	row, square := &powers[int(steps)&(Rows-1)], mul(r, r)
	even, odd := ExpSeries()
	return math.Ldexp(row.Head+(row.Tail+mul(row.Head, r+mul(square, byTurns(r, square, even, odd)))), int(steps)>>RowBits)
}
