package descriptor

import (
	"errors"
	"maps"
	"slices"
)

// List gives the open descriptors in order, without the standard ones.
func (t *Table) List() []FD {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Sorted(maps.Keys(t.open))
}

// ReleaseAllBut closes the descriptors that are not in an earlier List.
func (t *Table) ReleaseAllBut(kept []FD) (err error) {
	for _, fd := range t.List() {
		if _, isKept := slices.BinarySearch(kept, fd); !isKept {
			err = errors.Join(err, t.Release(fd))
		}
	}
	return err
}
