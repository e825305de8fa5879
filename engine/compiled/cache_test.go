package compiled

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"actorjvm/heap/mem"
)

func TestCacheReusesAllThatIsFreed(t *testing.T) {
	const size = 256 << 10
	cache, err := NewCache(size)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 0))
	var live []*Code
	freeOne := func() {
		i := random.IntN(len(live))
		code := live[i]
		if end := code.Start.Plus(code.Size); cache.CodeAt(end) != code || *mem.At[byte](end - 1) != byte(code.Loop) {
			t.Fatalf("code at %#x was overwritten", code.Start)
		}
		cache.Free(code)
		live = slices.Delete(live, i, i+1)
	}
	for i := range 5000 {
		code := &Code{Size: 1 + random.IntN(9000), Loop: i}
		for code.Start, err = cache.Reserve(code.Size, code); errors.Is(err, ErrCacheFull); code.Start, err = cache.Reserve(code.Size, code) {
			freeOne()
		}
		cache.Write(code.Start, slices.Repeat([]byte{byte(i)}, code.Size))
		live = append(live, code)
	}
	for len(live) > 0 {
		freeOne()
	}
	if _, err := cache.Reserve(size-1, nil); err != nil {
		t.Error("the freed pieces did not join up:", err)
	}
	if err := cache.Close(); err != nil {
		t.Error(err)
	}
}
