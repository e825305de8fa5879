package heap

// space is a range that fills from its start.
type space struct {
	start, top, end Ref
	touched         Ref // memory from here on is still zero
	populated       Ref // pages have been asked for up to here
}

func newSpace(start Ref, bytes int) space {
	return space{start: start, top: start, end: start + Ref(WordsFor(bytes)), touched: start}
}

func (s *space) used() int           { return Words(s.top - s.start).Bytes() }
func (s *space) capacity() int       { return Words(s.end - s.start).Bytes() }
func (s *space) free() int           { return s.capacity() - s.used() }
func (s *space) contains(r Ref) bool { return r >= s.start && r < s.top }
func (s *space) resize(bytes int)    { s.end = s.start + Ref(WordsFor(bytes)) }
