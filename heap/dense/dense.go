// Package dense has the append-only table behind every small integer id.
package dense

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Table maps ids from 1 to values. Readers take no lock. The zero Table is empty.
type Table[T any] struct {
	mu    sync.Mutex
	items atomic.Pointer[[]T]
	last  int
}

// Append adds count values, each made from its id, and returns the first id.
// It adds nothing and returns zero if an id would reach limit.
func (t *Table[T]) Append(count, limit int, value func(id int) T) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	first, end := t.last+1, t.last+1+count
	if end > limit {
		return 0
	}
	items := t.All()
	if end > len(items) {
		grown := make([]T, max(2*end, 1024))
		copy(grown, items)
		items = grown
		t.items.Store(&grown)
	}
	for id := first; id < end; id++ {
		items[id] = value(id)
	}
	t.last = end - 1
	return first
}

// All is indexed by id. It holds every id that the caller has seen, and zero values beyond.
func (t *Table[T]) All() []T {
	if p := t.items.Load(); p != nil {
		return *p
	}
	return nil
}

// Copy lists the values in use, in the order of their ids.
func (t *Table[T]) Copy() []T {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last == 0 {
		return nil
	}
	return slices.Clone(t.All()[1 : t.last+1])
}

// Drop zeroes the values that no reader will ask for again. Their ids stay taken.
func (t *Table[T]) Drop(unwanted func(T) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var zero T
	for id, items := 1, t.All(); id <= t.last; id++ {
		if unwanted(items[id]) {
			items[id] = zero
		}
	}
}

// Last is the highest id in use.
func (t *Table[T]) Last() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last
}
