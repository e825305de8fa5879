package dense

// Skip takes the first count ids of an empty table, and leaves their values zero.
func (t *Table[T]) Skip(count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	items := make([]T, 2*(count+1))
	t.items.Store(&items)
	t.last = count
}
