package malloc

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"actorjvm/heap/mem"
)

func TestBlocksKeepTheirContents(t *testing.T) {
	var arena Arena
	random := rand.New(rand.NewPCG(1, 2))
	blocks := make([][]byte, 64)
	for range 5000 {
		i, size := random.IntN(len(blocks)), 1+random.IntN(1<<random.IntN(20))
		old, at, kept := blocks[i], mem.Addr(0), 0
		var err error
		switch {
		case old == nil:
			at = arena.Allocate(size)
		case random.IntN(2) == 0:
			err, blocks[i] = arena.Free(mem.Of(&old[0])), nil
		default:
			at, err = arena.Reallocate(mem.Of(&old[0]), size)
			kept = min(size, len(old))
		}
		if err != nil || at%header != 0 {
			t.Fatalf("a block at %#x: %v", at, err)
		}
		if at == 0 {
			continue
		}
		blocks[i] = mem.Slice[byte](at, size)
		if bytes.Count(blocks[i][:kept], []byte{byte(i)}) != kept {
			t.Fatalf("block %d lost its contents", i)
		}
		copy(blocks[i], bytes.Repeat([]byte{byte(i)}, size))
	}
	if err := arena.Close(); err != nil {
		t.Error(err)
	}
}

func TestImpossibleSizesFail(t *testing.T) {
	var arena Arena
	for _, size := range []int{-1, maxSize, math.MaxInt} {
		if at := arena.Allocate(size); at != 0 {
			t.Errorf("%d bytes at %#x", size, at)
		}
	}
}
