package bridge

import "sync"

// Registry names Go values by the longs that the library takes for C pointers. The zero value is empty.
type Registry[T any] struct {
	mu     sync.Mutex
	last   Address
	values map[Address]*T
}

// Add gives a new name, which is not zero.
func (r *Registry[T]) Add(value *T) Address {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.values == nil {
		r.values = map[Address]*T{}
	}
	r.last++
	r.values[r.last] = value
	return r.last
}

// Get finds a value. The library never uses a name after it has freed it.
func (r *Registry[T]) Get(name Address) *T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.values[name]
}

// Remove forgets a value and returns it.
func (r *Registry[T]) Remove(name Address) *T {
	r.mu.Lock()
	defer r.mu.Unlock()
	value := r.values[name]
	delete(r.values, name)
	return value
}
