package quickpow

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

const precision = 160

func exact(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

func rounded(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

// exactExp squares the Taylor series of a small fraction of x.
func exactExp(x *big.Float) *big.Float {
	const halvings = 20
	small, sum, term := exact(0).SetMantExp(x, -halvings), exact(1), exact(1)
	for n := 1.0; n < 16; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, small), exact(n)))
	}
	for range halvings {
		sum.Mul(sum, sum)
	}
	return sum
}

// exactLog refines an estimate by Newton's method.
func exactLog(x float64) *big.Float {
	fraction, exponent := math.Frexp(x)
	log := exact(math.Log(fraction) + float64(exponent)*math.Ln2)
	for range 2 {
		ratio := exact(0).Quo(exact(x), exactExp(log))
		log.Add(log, ratio.Sub(ratio, exact(1)))
	}
	return log
}

func TestTables(t *testing.T) {
	near := func(head, tail float64, want *big.Float) bool {
		return math.Abs(rounded(want.Sub(want.Sub(want, exact(head)), exact(tail)))) < 0x1p-95
	}
	for i := range uint64(Rows) {
		middle, unit := math.Float64frombits(Origin+i<<RowShift+1<<(RowShift-1)), 256.0
		if middle < 1 {
			unit = 128
		}
		if row := logs[i]; row.Inverse != math.Round(unit/middle)/unit || math.Mod(row.Head, 0x1p-43) != 0 ||
			!near(-row.Head, -row.Tail, exactLog(row.Inverse)) {
			t.Errorf("logarithm %d is %v", i, row)
		}
		if row := powers[i]; !near(row.Head, row.Tail, exactExp(exact(0).Mul(exactLog(2), exact(float64(i)/Rows)))) {
			t.Errorf("power %d is %v", i, row)
		}
	}
}

func TestErrorIsSmall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 6000 {
		x := [...]float64{
			1 + math.Ldexp(math.Copysign(1+random.Float64(), random.Float64()-0.5), -2-random.IntN(50)), 0.97 + 0.06*random.Float64(),
			10 * random.Float64(), math.Ldexp(1+random.Float64(), random.IntN(2090)-1070),
		}[i%4]
		log := exactLog(x)
		y := (random.Float64() - 0.5) * 1400 / rounded(log)
		want := exactExp(log.Mul(log, exact(y)))
		got := Pow(x, y)
		ulp := math.Nextafter(got, math.Inf(1)) - got
		if off := rounded(want.Quo(want.Sub(want, exact(got)), exact(ulp))); math.Abs(off) >= 0.6 {
			t.Errorf("Pow(%v, %v) = %v is off by %.2f ulp", x, y, got, off)
		}
	}
}

func TestPowersOfIntegersAreExact(t *testing.T) {
	for base := -300.0; base <= 300; base++ {
		for y, want := 0.0, 1.0; math.Abs(want) < 0x1p53 && y < 60; y, want = y+1, want*base {
			if got := Pow(base, y); got != want {
				t.Errorf("Pow(%v, %v) = %v", base, y, got)
			}
		}
	}
	for y := -1080; y < 1030; y++ {
		if got := Pow(2, float64(y)); got != math.Ldexp(1, y) && y != -1075 { // which is a tie
			t.Errorf("Pow(2, %v) = %v", y, got)
		}
	}
}

func TestSpecialCases(t *testing.T) {
	inf, nan, negativeZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for _, c := range [][3]float64{
		{nan, 0, 1}, {1, nan, nan}, {1, inf, nan}, {-1, -inf, nan}, {-2, 0.5, nan}, {-inf, 0.5, inf}, {negativeZero, 0.5, 0},
		{negativeZero, 3, negativeZero}, {negativeZero, -3, -inf}, {-inf, -1, negativeZero}, {0.5, inf, 0}, {-1, 1e308, 1},
		{10, 1e308, inf}, {-10, -401, negativeZero}, {-10, 309, -inf}, {math.MaxFloat64, 1, math.MaxFloat64}, {5e-324, 1, 5e-324}, {3, 5e-324, 1},
	} {
		if got := Pow(c[0], c[1]); math.Float64bits(got) != math.Float64bits(c[2]) && (!math.IsNaN(got) || !math.IsNaN(c[2])) {
			t.Errorf("Pow(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
}
