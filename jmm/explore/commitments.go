package explore

import (
	"hash/maphash"

	"actorjvm/jmm/model"
)

// commitmentSet remembers sets of commitments, in whatever order they were made, by a 128-bit hash.
type commitmentSet struct {
	seeds [2]maphash.Seed
	seen  map[[2]uint64]bool
}

func newCommitmentSet() commitmentSet {
	return commitmentSet{[2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, map[[2]uint64]bool{}}
}

func (s commitmentSet) add(cs model.Commitments) (isNew bool) {
	var key [2]uint64
	for _, c := range cs {
		for i, seed := range s.seeds {
			key[i] += maphash.Comparable(seed, c)
		}
	}
	isNew, s.seen[key] = !s.seen[key], true
	return isNew
}
