package strictmath

// The compiler builds the common cases of Log, Sin and Cos from the same numbers.

// The constants of the reductions.
const (
	Ln2Head, Ln2Tail       = ln2Head, ln2Tail
	HalfPiHead, HalfPiRest = halfPi1, halfPi1Rest
	SinCubic               = sinCubic
)

// LogSeries is the coefficients of the odd and of the even powers of s² in Log.
func LogSeries() (odd, even []float64) {
	return []float64{log1, log3, log5, log7}, []float64{log2, log4, log6}
}

// SinSeries is the coefficients of (sin x - x - SinCubic*x³) / x⁵, in powers of x².
func SinSeries() []float64 {
	return []float64{
		8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10,
	}
}

// CosSeries is the coefficients of (cos x - 1 + x²/2) / x⁴, in powers of x².
func CosSeries() []float64 {
	return []float64{
		4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11,
	}
}
