// Package malloc hands out memory that neither Go's collector nor the VM's manages.
package malloc

import (
	"errors"
	"math/bits"
	"sync"

	"actorjvm/heap/mem"
)

const (
	// header precedes each block and holds its capacity. It also is the alignment, as in C.
	header = 16
	// A larger block is a mapping of its own, which freeing gives back to the system.
	maxSmall  = 256 << 10
	chunkSize = 4 << 20
	// maxSize is beyond any address space, and keeps sums from overflowing.
	maxSize = 1 << 56
)

// Arena is a set of blocks. The zero value is ready, and any goroutine may use it.
type Arena struct {
	mu       sync.Mutex
	free     map[int][]mem.Addr // by capacity
	mappings map[mem.Addr]mem.Mapping
	rest     mem.Mapping // of the newest chunk
}

// capacityFor rounds up to one of four sizes for each power of two.
func capacityFor(size int) int {
	if size > maxSmall {
		return size
	}
	return mem.RoundUp(max(size, 1), max(header, 1<<bits.Len(uint(size))/8))
}

func capacityOf(block mem.Addr) *int { return mem.At[int](block - header) }

// Allocate returns a block with unspecified contents, or zero if the system has no room.
func (a *Arena) Allocate(size int) mem.Addr {
	if size < 0 || size > maxSize {
		return 0
	}
	capacity := capacityFor(size)
	a.mu.Lock()
	defer a.mu.Unlock()
	if free := a.free[capacity]; len(free) > 0 {
		a.free[capacity] = free[:len(free)-1]
		return free[len(free)-1]
	}
	start := a.carve(header + capacity)
	if start == 0 {
		return 0
	}
	*capacityOf(start + header) = capacity
	return start + header
}

func (a *Arena) carve(size int) mem.Addr {
	if size > header+maxSmall {
		return a.reserve(size).Start
	}
	if a.rest.Size < size {
		if a.rest = a.reserve(chunkSize); a.rest.Size == 0 {
			return 0
		}
	}
	start := a.rest.Start
	a.rest = mem.Mapping{Start: start.Plus(size), Size: a.rest.Size - size}
	return start
}

// reserve returns an empty mapping if it fails.
func (a *Arena) reserve(size int) mem.Mapping {
	m, err := mem.Reserve(size)
	if err != nil {
		return mem.Mapping{}
	}
	if a.mappings == nil {
		a.mappings, a.free = map[mem.Addr]mem.Mapping{}, map[int][]mem.Addr{}
	}
	a.mappings[m.Start] = m
	return m
}

// Free gives a block back.
func (a *Arena) Free(block mem.Addr) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if capacity := *capacityOf(block); capacity <= maxSmall {
		a.free[capacity] = append(a.free[capacity], block)
		return nil
	}
	m := a.mappings[block-header]
	delete(a.mappings, m.Start)
	return m.Release()
}

// Reallocate moves a block's contents into one of another size. If it returns zero, the block stays as it was.
func (a *Arena) Reallocate(block mem.Addr, size int) (mem.Addr, error) {
	capacity := *capacityOf(block)
	if capacityFor(size) == capacity {
		return block, nil
	}
	moved := a.Allocate(size)
	if moved == 0 {
		return 0, nil
	}
	mem.Move(moved, block, min(size, capacity))
	return moved, a.Free(block)
}

// Close frees every block.
func (a *Arena) Close() (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, m := range a.mappings {
		err = errors.Join(err, m.Release())
	}
	a.free, a.mappings, a.rest = nil, nil, mem.Mapping{}
	return err
}
