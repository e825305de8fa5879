package compiled

import (
	"errors"
	"fmt"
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

// Cache is the memory of generated code. It is mapped twice, so that no page is writable and executable.
type Cache struct {
	writable, executable []byte

	mu     sync.Mutex
	used   int
	owners []atomic.Pointer[ownerPage]
}

// NewCache reserves size bytes.
func NewCache(size int) (_ *Cache, err error) {
	c := &Cache{owners: make([]atomic.Pointer[ownerPage], size>>pageShift+1)}
	file, err := unix.MemfdCreate("ajvm code", unix.MFD_CLOEXEC)
	if err == nil {
		defer func() { err = errors.Join(err, unix.Close(file)) }()
		err = unix.Ftruncate(file, int64(size))
	}
	if err == nil {
		c.writable, err = unix.Mmap(file, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err == nil {
		c.executable, err = unix.Mmap(file, 0, size, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot map the code cache: %w", err), c.Close())
	}
	return c, nil
}

// Close unmaps the cache.
func (c *Cache) Close() (err error) {
	for _, mapping := range [...][]byte{c.writable, c.executable} {
		if mapping != nil {
			err = errors.Join(err, unix.Munmap(mapping))
		}
	}
	c.writable, c.executable = nil, nil
	return err
}

func (c *Cache) start() mem.Addr { return mem.Of(unsafe.SliceData(c.executable)) }

// Reserve finds room for code, or for stubs if code is nil. It returns zero if the cache is full.
func (c *Cache) Reserve(size int, code *Code) mem.Addr {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A return address may lie just past the end.
	start, end := c.used, c.used+mem.RoundUp(size+1, 1<<granuleShift)
	if end > len(c.writable) {
		return 0
	}
	c.used = end
	for at := start; at < end; at += 1 << granuleShift {
		page := &c.owners[at>>pageShift]
		if page.Load() == nil {
			page.Store(new(ownerPage))
		}
		page.Load()[at%(1<<pageShift)>>granuleShift] = code
	}
	return c.start().Plus(start)
}

// Write puts bytes at an executable address.
func (c *Cache) Write(at mem.Addr, bytes []byte) { copy(c.writable[at-c.start():], bytes) }

// CodeAt finds the method that holds an address.
func (c *Cache) CodeAt(pc mem.Addr) *Code {
	at := pc - c.start()
	return c.owners[at>>pageShift].Load()[at%(1<<pageShift)>>granuleShift]
}
