package race

import (
	"math/rand/v2"
	"slices"
	"testing"

	"actorjvm/jmm/model"
)

// The detector forgets accesses, and must still see the first race that a comparison of all pairs sees.
func TestTheFirstRaceIsThatOfAllPairs(t *testing.T) {
	const threads = 3
	random := rand.New(rand.NewPCG(1, 2))
	var d Detector[struct{}]
	for trial := range 5000 {
		d.Reset()
		var clocks [threads]model.Clock
		var all []Access[struct{}]
		for racing := false; !racing && len(all) < 30; {
			thread := random.IntN(threads)
			clock := &clocks[thread]
			for _, other := range clocks {
				for i, joins := 0, random.IntN(4) != 0; joins && i < threads; i++ {
					clock[i] = max(clock[i], other[i])
				}
			}
			clock[thread]++
			a := Access[struct{}]{Thread: uint8(thread), Count: clock[thread], Writes: random.IntN(3) == 0, Plain: random.IntN(2) == 0}
			racing = slices.ContainsFunc(all, func(old Access[struct{}]) bool {
				return clock[old.Thread] < old.Count && (a.Writes || old.Writes) && (a.Plain || old.Plain)
			})
			if all = append(all, a); len(d.Add(d.At(8), a, clock)) > 0 != racing {
				t.Fatalf("trial %d: want racing %v at the end of %+v", trial, racing, all)
			}
		}
	}
}
