package flat

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestWhatIsPutIsTaken(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var odd [][3]byte
		var wide []uint64
		index := map[string]Text{}
		var w Writer
		for range random.IntN(20) {
			odd, wide = append(odd, [3]byte{1, 2, byte(random.Uint32())}), append(wide, random.Uint64())
			key := strconv.Itoa(random.IntN(100))
			index[key] = w.Text(key + "é")
		}
		Put(&w, odd...)
		PutIndex(&w, index)
		Put(&w, wide...)

		r := NewReader(w.Bytes())
		gotOdd, gotIndex, gotWide := Take[[3]byte](r), TakeIndex[Text](r), Take[uint64](r)
		if !slices.Equal(gotOdd, odd) || !slices.Equal(gotWide, wide) {
			t.Fatalf("got %v and %v, want %v and %v", gotOdd, gotWide, odd, wide)
		}
		for n := range 101 {
			key := strconv.Itoa(n)
			_, want := index[key]
			if text, found := gotIndex.Find(key); found != want || found && r.String(text) != key+"é" {
				t.Fatalf("%s: got %q, %v", key, r.String(text), found)
			}
		}
	}
}

func TestAppendingToRowsLeavesTheirNeighboursAlone(t *testing.T) {
	var table []int
	first, second := Extend(&table, 1, 2), Extend(&table, 3)
	if grown := append(Rows(table, first), 9); !slices.Equal(grown, []int{1, 2, 9}) || !slices.Equal(Rows(table, second), []int{3}) {
		t.Error(grown, table)
	}
}
