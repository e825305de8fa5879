package compiled

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"actorjvm/heap/mem"
)

const (
	// granuleShift aligns code, so that a granule belongs to one method at most.
	granuleShift = 6
	pageShift    = 16
)

type ownerPage [1 << (pageShift - granuleShift)]*Code

type extent struct{ start, end int }

// ErrCacheFull is the error of code that there is no room for.
const ErrCacheFull = cacheError("the code cache is full")

type cacheError string

func (e cacheError) Error() string { return string(e) }

// Cache is the memory of generated code. It is mapped twice, so that no page is writable and executable.
type Cache struct {
	writable, executable mem.Mapping

	mu     sync.Mutex
	free   []extent // by address, none touching another
	owners []atomic.Pointer[ownerPage]
}

// NewCache reserves size bytes. The memory is anonymous, or perf would not look at a perf map for it.
func NewCache(size int) (*Cache, error) {
	if err := mem.Afford(2 * size); err != nil {
		return nil, fmt.Errorf("cannot map the code cache: %w", err)
	}
	c := &Cache{free: []extent{{0, size}}, owners: make([]atomic.Pointer[ownerPage], size>>pageShift+1)}
	view := func(p unsafe.Pointer) mem.Mapping { return mem.Mapping{Start: mem.Addr(p), Size: size} }
	first, err := unix.MmapPtr(-1, 0, nil, uintptr(size), unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	var second unsafe.Pointer
	if err == nil {
		// With an old size of zero, mremap maps the same pages again.
		c.executable = view(first)
		second, err = unix.MremapPtr(first, 0, nil, uintptr(size), unix.MREMAP_MAYMOVE)
	}
	if err == nil {
		c.writable = view(second)
		err = unix.Mprotect(c.bytes(), unix.PROT_READ|unix.PROT_WRITE)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot map the code cache: %w", err), c.Close())
	}
	return c, nil
}

// Close unmaps the cache.
func (c *Cache) Close() (err error) {
	for _, mapping := range [...]mem.Mapping{c.writable, c.executable} {
		if mapping.Size != 0 {
			err = errors.Join(err, mapping.Release())
		}
	}
	c.writable, c.executable = mem.Mapping{}, mem.Mapping{}
	return err
}

func (c *Cache) start() mem.Addr { return c.executable.Start }

func (c *Cache) bytes() []byte { return mem.Slice[byte](c.writable.Start, c.writable.Size) }

// Size is the most that the cache holds.
func (c *Cache) Size() int { return c.writable.Size }

// roomFor allows for a return address just past the end.
func roomFor(size int) int { return mem.RoundUp(size+1, 1<<granuleShift) }

// Reserve finds room for code, or for stubs if code is nil.
func (c *Cache) Reserve(size int, code *Code) (mem.Addr, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size = roomFor(size)
	i := slices.IndexFunc(c.free, func(e extent) bool { return e.end-e.start >= size })
	if i < 0 {
		return 0, ErrCacheFull
	}
	start := c.free[i].start
	if c.free[i].start += size; c.free[i].start == c.free[i].end {
		c.free = slices.Delete(c.free, i, i+1)
	}
	c.assign(extent{start, start + size}, code)
	return c.start().Plus(start), nil
}

// Free takes back the room of code that nothing can enter or return to, and drops its tables.
func (c *Cache) Free(code *Code) {
	c.mu.Lock()
	defer c.mu.Unlock()
	start := int(code.Start - c.start())
	freed := extent{start, start + roomFor(code.Size)}
	c.assign(freed, nil)
	code.Sites, code.Constants = nil, nil
	from, _ := slices.BinarySearchFunc(c.free, start, func(e extent, at int) int { return e.start - at })
	to := from
	if to < len(c.free) && c.free[to].start == freed.end {
		freed.end, to = c.free[to].end, to+1
	}
	if from > 0 && c.free[from-1].end == freed.start {
		freed.start, from = c.free[from-1].start, from-1
	}
	c.free = slices.Replace(c.free, from, to, freed)
}

func (c *Cache) assign(e extent, code *Code) {
	for at := e.start; at < e.end; at += 1 << granuleShift {
		page := &c.owners[at>>pageShift]
		if page.Load() == nil {
			page.Store(new(ownerPage))
		}
		page.Load()[at%(1<<pageShift)>>granuleShift] = code
	}
}

// Write puts bytes at an executable address.
func (c *Cache) Write(at mem.Addr, bytes []byte) { copy(c.bytes()[at-c.start():], bytes) }

// CodeAt finds the method that holds an address.
func (c *Cache) CodeAt(pc mem.Addr) *Code {
	at := pc - c.start()
	return c.owners[at>>pageShift].Load()[at%(1<<pageShift)>>granuleShift]
}
