package regcode

import (
	"iter"
	"math/bits"
)

// RegSet is a set of registers.
type RegSet []uint64

// Has reports whether r is in the set.
func (s RegSet) Has(r Reg) bool { return s[r/64]>>(r%64)&1 != 0 }

// Add puts r in the set.
func (s RegSet) Add(r Reg) { s[r/64] |= 1 << (r % 64) }

func (s RegSet) remove(r Reg) { s[r/64] &^= 1 << (r % 64) }

// Len counts the members.
func (s RegSet) Len() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// Union adds the members of other.
func (s RegSet) Union(other RegSet) {
	for i, word := range other {
		s[i] |= word
	}
}

// All yields the members in order.
func (s RegSet) All() iter.Seq[Reg] {
	return func(yield func(Reg) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Reg(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
