package heap

// A RefSet has a bit for each possible reference, in pages that are made when needed. It is good until objects move.
type RefSet [1 << 32 / refsInPage]*[refsInPage / 64]uint64

const refsInPage = 1 << 20

// Add reports whether r is new.
func (s *RefSet) Add(r Ref) bool {
	page := &s[r/refsInPage]
	if *page == nil {
		*page = new([refsInPage / 64]uint64)
	}
	word, bit := &(*page)[r%refsInPage/64], uint64(1)<<(r%64)
	added := *word&bit == 0
	*word |= bit
	return added
}
