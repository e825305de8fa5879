package strictmath

import "math"

// The compiler builds the common cases of some functions from the same numbers.

// The decimal logarithm of 2 in two parts, and the first coefficients of the tangent and the sine.
const (
	Log10Of2Head, Log10Of2Tail = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	SinCubic                   = -1.66666666666666324348e-01
	TanCubic                   = 3.33333333333334091986e-01
)

// LogSeries is the coefficients of the odd and of the even powers of s² in Log.
func LogSeries() (odd, even []float64) {
	return []float64{log1, log3, log5, log7}, []float64{log2, log4, log6}
}

// Log1pSeries is the same coefficients in one row.
func Log1pSeries() []float64 { return []float64{log1, log2, log3, log4, log5, log6, log7} }

// ExpSeries is the coefficients of (r * (e^r + 1) / (e^r - 1) - 2) / r², in powers of r².
func ExpSeries() []float64 {
	return []float64{
		1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
		-1.65339022054652515390e-06, 4.13813679705723846039e-08,
	}
}

// Expm1Series is those of six times that function, in powers of r²/2.
func Expm1Series() []float64 {
	return []float64{
		1, -3.33333333333331316428e-02, 1.58730158725481460165e-03,
		-7.93650757867487942473e-05, 4.00821782732936239552e-06, -2.01099218183624371326e-07,
	}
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

// TanSeries is the coefficients of (tan x - x - TanCubic*x³) / x⁵, by turns, each in powers of x⁴.
func TanSeries() (odd, even []float64) {
	return []float64{
			1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
			5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05,
		}, []float64{
			5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
			2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05,
		}
}

// AtanSeries is the coefficients of (x - atan x) / x³, by turns, each in powers of x⁴.
func AtanSeries() (even, odd []float64) {
	return []float64{
			3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
			6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02,
		}, []float64{
			-1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
			-5.83357013379057348645e-02, -3.65315727442169155270e-02,
		}
}

// AtanBases is the arc tangents of 1/2, 1, 3/2 and infinity, each with what rounding it lost.
func AtanBases() [4][2]float64 {
	return [...][2]float64{
		{4.63647609000806093515e-01, 2.26987774529616870924e-17}, {math.Pi / 4, HalfPiTail / 2},
		{9.82793723247329054082e-01, 1.39033110312309984516e-17}, {math.Pi / 2, HalfPiTail},
	}
}
