// Package dense has the table behind every small integer id.
package dense

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Table maps ids from 1 to values. Readers take no lock. The zero Table is empty.
type Table[T any] struct {
	mu     sync.Mutex
	items  atomic.Pointer[[]T]
	last   int
	vacant map[int][]int // the first ids of vacated runs, by length
}

// Append adds count values under consecutive ids, each made from its id, and returns the first id.
// It adds nothing and returns zero if an id would reach limit.
func (t *Table[T]) Append(count, limit int, value func(id int) T) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	first := t.last + 1
	if runs := t.vacant[count]; len(runs) > 0 {
		first, t.vacant[count] = runs[len(runs)-1], runs[:len(runs)-1]
	}
	end := first + count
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
	t.last = max(t.last, end-1)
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

// Set replaces the value of an id that no reader has. It calls value with the table locked.
func (t *Table[T]) Set(id int, value func() T) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.All()[id] = value()
}

// Vacate zeroes count values that no reader will ask for again. Append may then give their ids
// to as many others.
func (t *Table[T]) Vacate(first, count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.All()[first : first+count])
	if t.vacant == nil {
		t.vacant = map[int][]int{}
	}
	t.vacant[count] = append(t.vacant[count], first)
}

// Last is the highest id in use.
func (t *Table[T]) Last() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last
}

// Skip takes the first count ids of an empty table, and leaves their values zero.
func (t *Table[T]) Skip(count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	items := make([]T, 2*(count+1))
	t.items.Store(&items)
	t.last = count
}
