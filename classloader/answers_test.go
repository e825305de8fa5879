package classloader

import (
	"math/rand/v2"
	"testing"

	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func TestForgettingTypesKeepsOtherAnswersAndFreesTheirRoom(t *testing.T) {
	h, err := heap.New(heap.Config{Max: heap.MinHeap})
	if err != nil {
		t.Fatal(err)
	}
	a := NewArea(h, Config{})
	c := &Class{ID: 1, area: a}
	c.Record().Table = mem.Of(a.noAnswers)
	const types, mostKnown = 5000, 200
	random, known := rand.New(rand.NewPCG(1, 2)), map[heap.ClassID]bool{}
	for range 300 {
		for len(known) < mostKnown {
			id := heap.ClassID(1 + random.IntN(types-1))
			c.LearnType(&Class{ID: id}, id%2 == 1)
			known[id] = true
		}
		gone := make(classSet, types)
		for id := 1; id < types; id++ {
			if gone[id] = random.IntN(3) > 0; gone[id] {
				delete(known, heap.ClassID(id))
			}
		}
		c.forgetTypes(gone)
		for id := heap.ClassID(1); id < types; id++ {
			if answer, found := c.Record().Recall(TypeQuestion(id)); found != known[id] || found && answer != uint32(id%2) {
				t.Fatalf("type %d has answer %d, %t", id, answer, found)
			}
		}
	}
	if slots := c.Record().Mask + 1; slots > 64*mostKnown {
		t.Errorf("%d answers take %d slots", mostKnown, slots)
	}
	if err := h.Close(); err != nil {
		t.Error(err)
	}
}
