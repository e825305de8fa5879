package classtest

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Fuzz is f.Fuzz from some samples and seeded variations of them, so that a plain go test tries those too.
func Fuzz[T string | []byte](f *testing.F, check func(*testing.T, T), samples ...T) {
	const variations = 400
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() []byte { return slices.Clone([]byte(samples[random.IntN(len(samples))])) }
	for _, sample := range samples {
		f.Add(sample)
	}
	for range variations {
		data, other := pick(), pick()
		Damage(random, data)
		if at, from := random.IntN(len(data)), random.IntN(len(other)); random.IntN(2) == 0 {
			data = slices.Replace(data, at, min(len(data), at+random.IntN(8)), other[from:min(len(other), from+random.IntN(16))]...)
		}
		f.Add(T(data))
	}
	f.Fuzz(check)
}

// Damage changes one byte of data, mostly to a value nearby, which is likelier to get past the first checks.
func Damage(random *rand.Rand, data []byte) {
	switch b := &data[random.IntN(len(data))]; random.IntN(4) {
	case 0:
		*b = byte(random.Uint32())
	case 1:
		*b ^= 1 << random.IntN(8)
	case 2:
		*b += byte(1 + random.IntN(4))
	default:
		*b -= byte(1 + random.IntN(4))
	}
}
