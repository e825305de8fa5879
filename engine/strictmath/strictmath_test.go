package strictmath

import (
	"bytes"
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

var seed = flag.Uint64("seed", 1, "seed of the random arguments")

type function struct {
	name string
	of   func(x, y float64) float64
}

// functions is in the order of testdata/Reference.java.
func functions() []function {
	unary := func(name string, f func(float64) float64) function {
		return function{name, func(x, _ float64) float64 { return f(x) }}
	}
	return []function{
		unary("Sin", Sin), unary("Cos", Cos), unary("Tan", Tan),
		unary("Asin", Asin), unary("Acos", Acos), unary("Atan", Atan),
		unary("Log", Log), unary("Log10", Log10), unary("Log1p", Log1p),
		unary("Exp", Exp), unary("Expm1", Expm1),
		unary("Sinh", Sinh), unary("Cosh", Cosh), unary("Tanh", Tanh),
		{"Atan2", Atan2}, {"Remainder", Remainder},
	}
}

// landmarks returns the places where an algorithm changes its method, or where many bits cancel.
func landmarks() []float64 {
	marks := []float64{
		0.3, 0.78125, math.Float64frombits(0x3fe59428 << 32), 0.975, 7.0 / 16, 11.0 / 16, 19.0 / 16, 39.0 / 16, 22,
		expOverflow, expUnderflow, 710.4758600739439, math.Pi / 2 * 0x1p20,
		6381956970095103 * 0x1p797, // the closest to a multiple of π/2
	}
	for k := -60; k <= 70; k++ {
		marks = append(marks, math.Ldexp(1, k), math.Pow10(k/3))
	}
	for k := -3; k <= 3; k++ {
		for _, m := range []float64{1, 1.38, math.Sqrt2, 1.42} {
			marks = append(marks, math.Ldexp(m, k), math.Ldexp(m, k)-1)
		}
	}
	for n := 1.0; n <= 140; n++ {
		marks = append(marks, n*math.Pi/4, n*math.Ln2/2)
	}
	return marks
}

func arguments(random *rand.Rand) (pairs [][2]float64) {
	specials := []float64{
		0, 0x1p-1074, 0x3p-1074, 0x1p-1022, 0x3p-1022, 0x1p-61, 0.5, 1, 1.5, 2, 3, 0x1p61, 0x1p1023,
		math.MaxFloat64, math.Inf(1), math.NaN(),
	}
	for _, x := range specials {
		for _, y := range specials {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	pairs = append(pairs, [2]float64{-math.Float64frombits(0x3fd2bec4 << 32)}) // Log1p halves 1+x back to exponent 0
	sign := func() float64 { return float64(1 - 2*random.IntN(2)) }
	scaled := func(low, high int) float64 { return math.Ldexp(1+random.Float64(), low+random.IntN(high-low+1)) }
	nudged := func(x float64, bits int) float64 {
		return math.Float64frombits(math.Float64bits(x) + uint64(random.Int64N(2<<bits+1)-1<<bits))
	}
	add := func(x float64) { pairs = append(pairs, [2]float64{sign() * x, sign() * x * scaled(-64, 64)}) }

	for _, mark := range landmarks() {
		add(mark)
		for range 50 {
			add(nudged(mark, random.IntN(32)))
			add(nudged(mark, 33)) // across the neighbouring high words
		}
	}
	for range 25000 {
		add(scaled(-1074, 1023))
		add(scaled(-60, 60))
		add(scaled(-4, 5))
		add(random.Float64())
		add(random.Float64() * 750)
		add(nudged(math.Floor(scaled(0, 45))*math.Pi/2, random.IntN(20)))
	}
	for range 1000 {
		pairs = append(pairs, [2]float64{math.Float64frombits(random.Uint64()), math.Float64frombits(random.Uint64())})
	}
	return pairs
}

func TestBitsEqualHotSpots(t *testing.T) {
	pairs, table := arguments(rand.New(rand.NewPCG(*seed, 0))), functions()
	input, err := binary.Append(nil, binary.BigEndian, pairs)
	if err != nil {
		t.Fatal(err)
	}
	output := []byte(classtest.Java(t, input, "testdata/Reference.java"))
	if len(output) != 8*len(pairs)*len(table) {
		t.Fatalf("the reference wrote %d bytes", len(output))
	}
	t.Logf("%d arguments for each function", len(pairs))

	for column, f := range table {
		mismatches := 0
		for row, pair := range pairs {
			want := math.Float64frombits(binary.BigEndian.Uint64(output[8*(row*len(table)+column):]))
			got := f.of(pair[0], pair[1])
			if math.Float64bits(got) == math.Float64bits(want) || math.IsNaN(got) && math.IsNaN(want) {
				continue
			}
			if mismatches++; mismatches <= 3 {
				t.Errorf("%s%x = %x, want %x", f.name, pair, got, want)
			}
		}
	}
}

func TestNothingIsFusedOnArm64(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", ".")
	build.Env = append(os.Environ(), "GOARCH=arm64")
	listing, err := build.CombinedOutput()
	if err != nil || !bytes.Contains(listing, []byte("FMULD")) {
		t.Fatalf("no arm64 listing: %v\n%s", err, listing)
	}
	for _, line := range regexp.MustCompile(`.*\tFN?M(ADD|SUB)D\t.*`).FindAll(listing, -1) {
		t.Errorf("fused: %s", line)
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions() {
		b.Run(f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.of(float64(i%1000)/500, 0.7)
			}
		})
	}
}
