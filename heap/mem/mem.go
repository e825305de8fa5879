// Package mem reads and writes memory that Go's collector does not manage:
// the Java heap, thread stacks, side tables and generated code.
package mem

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Addr is a machine address that Go's collector does not follow.
type Addr uintptr

// PageSize is a multiple of the page size of every supported kernel.
const PageSize = 64 << 10

// At views the memory at a as a T.
//
// Some addresses lie in Go objects that their owners keep alive, which the checks that come with -race would refuse.
//
//go:nocheckptr
func At[T any](a Addr) *T { return (*T)(unsafe.Add(nil, a)) }

// Slice views n elements at a.
func Slice[T any](a Addr, n int) []T { return unsafe.Slice(At[T](a), n) }

// Of is the address of p. If p is on Go's heap, the caller keeps it reachable.
func Of[T any](p *T) Addr { return Addr(unsafe.Pointer(p)) }

// Plus adds a signed byte offset.
func (a Addr) Plus(offset int) Addr { return a + Addr(offset) }

// Move copies n bytes between ranges that may overlap.
func Move(to, from Addr, n int) {
	if n > 0 {
		copy(Slice[byte](to, n), Slice[byte](from, n))
	}
}

// Clear zeroes n bytes.
func Clear(a Addr, n int) {
	if n > 0 {
		clear(Slice[byte](a, n))
	}
}

// RoundUp rounds n up to a multiple of unit, a power of two.
func RoundUp[T ~int | ~int32 | ~uint32 | ~uint64 | ~uintptr](n, unit T) T {
	return (n + unit - 1) &^ (unit - 1)
}

// Mapping is a reserved range of zeroed memory. A page costs nothing until it is touched.
type Mapping struct {
	Start Addr
	Size  int
}

// Reserve maps size bytes.
func Reserve(size int) (Mapping, error) {
	var p unsafe.Pointer
	err := Afford(size)
	if err == nil {
		p, err = unix.MmapPtr(-1, 0, nil, uintptr(size), unix.PROT_READ|unix.PROT_WRITE,
			unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	}
	if err != nil {
		return Mapping{}, fmt.Errorf("cannot reserve %d MiB of address space: %w", size>>20, err)
	}
	return Mapping{Addr(p), size}, nil
}

// Release unmaps m.
func (m Mapping) Release() error {
	return unix.MunmapPtr(unsafe.Add(nil, m.Start), uintptr(m.Size))
}

// Discard gives the whole pages within [from, to) back to the system. They read as zero afterwards.
func Discard(from, to Addr) { advise(from, to, unix.MADV_DONTNEED) }

// Populate takes the page faults of [from, to) now, if the kernel can. It changes no contents.
func Populate(from, to Addr) { advise(from, to, unix.MADV_POPULATE_WRITE) }

// PreferHugePages asks for fewer, larger page faults within [from, to).
func PreferHugePages(from, to Addr) { advise(from, to, unix.MADV_HUGEPAGE) }

// AvoidHugePages keeps sparsely used memory small.
func AvoidHugePages(from, to Addr) { advise(from, to, unix.MADV_NOHUGEPAGE) }

func advise(from, to Addr, advice int) {
	from, to = RoundUp(from, PageSize), to&^(PageSize-1)
	if from < to {
		// Discarding private anonymous pages cannot fail, and the rest are only hints.
		_ = unix.Madvise(Slice[byte](from, int(to-from)), advice)
	}
}
