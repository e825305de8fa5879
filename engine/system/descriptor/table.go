// Package descriptor owns the file descriptors that one Java program has open.
//
// Java's descriptor numbers are the kernel's, except that 0, 1 and 2 stand for the configured streams.
// The program's own sockets and pipes never block in the kernel. Where Java asks for a blocking call, the
// goroutine waits in Go's poller instead: that takes no OS thread, and a close or a signal can end it.
package descriptor

import (
	"errors"
	"io"
	"sync"

	"golang.org/x/sys/unix"
)

// FD is a descriptor as Java numbers it.
type FD = int32

// Table is the descriptors of one program. It is safe for concurrent use.
type Table struct {
	standard [3]stream
	poller   poller

	mu   sync.Mutex
	open map[FD]mode
}

type mode uint8

const (
	// kernel leaves it to the kernel whether a call blocks.
	kernel mode = iota
	waiting
	immediate
)

// NewTable makes a table.
func NewTable(stdin io.Reader, stdout, stderr io.Writer) *Table {
	t := &Table{open: map[FD]mode{}}
	t.standard[0].readFrom(stdin)
	t.standard[1].writeTo(stdout)
	t.standard[2].writeTo(stderr)
	return t
}

func isStandard(fd FD) bool { return fd >= 0 && fd <= 2 }

// Host is the kernel's number for a descriptor, or -1 if it is a writer that is no file.
func (t *Table) Host(fd FD) int {
	if isStandard(fd) {
		return t.standard[fd].host()
	}
	return int(fd)
}

func (t *Table) enter(host int, m mode) FD {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.open[FD(host)] = m
	return FD(host)
}

// Adopt takes over a descriptor whose calls are to go to the kernel as they are.
func (t *Table) Adopt(host int) FD { return t.enter(host, kernel) }

// AdoptNonblocking takes over a descriptor with O_NONBLOCK set. To Java it is blocking until SetBlocking.
func (t *Table) AdoptNonblocking(host int) FD { return t.enter(host, waiting) }

// Open opens a path relative to a directory, and gives the file's type as one of the S_IF constants.
func (t *Table) Open(directory FD, path string, flags int, permissions uint32) (fd FD, kind uint32, err error) {
	host, err := unix.Openat(int(directory), path, flags|unix.O_CLOEXEC, permissions)
	if err != nil {
		return -1, 0, err
	}
	var stat unix.Stat_t
	if err := unix.Fstat(host, &stat); err != nil {
		return -1, 0, errors.Join(err, unix.Close(host))
	}
	if kind = stat.Mode & unix.S_IFMT; kind == unix.S_IFIFO && unix.SetNonblock(host, true) == nil {
		return t.AdoptNonblocking(host), kind, nil
	}
	return t.Adopt(host), kind, nil
}

// Duplicate is dup(2).
func (t *Table) Duplicate(fd FD) (FD, error) {
	host, err := unix.FcntlInt(uintptr(t.Host(fd)), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return -1, err
	}
	return t.enter(host, t.modeOf(fd)), nil
}

func (t *Table) modeOf(fd FD) mode {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.open[fd]
}

// Blocking reports whether Java expects calls on fd to wait.
func (t *Table) Blocking(fd FD) bool { return t.modeOf(fd) != immediate }

// SetBlocking says whether calls on fd wait, or fail with EAGAIN.
func (t *Table) SetBlocking(fd FD, blocking bool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	m, found := t.open[fd]
	if !found {
		return unix.EBADF
	}
	if t.open[fd] = immediate; blocking {
		t.open[fd] = waiting
	}
	if m == kernel {
		return unix.SetNonblock(int(fd), true)
	}
	return nil
}

// Lend gives the kernel's number for a descriptor that a child process is to share, and which it expects to block.
func (t *Table) Lend(fd FD) (host int, err error) {
	if t.modeOf(fd) != kernel {
		err = unix.SetNonblock(int(t.Adopt(int(fd))), false)
	}
	return t.Host(fd), err
}

func (t *Table) isOpen(fd FD) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, found := t.open[fd]
	return found || isStandard(fd)
}

// Replace is dup2(2). It wakes those who wait for the old file.
func (t *Table) Replace(fd, with FD) error {
	if isStandard(fd) {
		return nil
	}
	defer t.poller.evict(int(fd))
	return unix.Dup3(int(with), int(fd), unix.O_CLOEXEC)
}

// Sever closes fd's file, but keeps its number from being reused by threads that are about to call on it.
func (t *Table) Sever(fd FD) error {
	null, err := unix.Open("/dev/null", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	return errors.Join(t.Replace(fd, FD(null)), unix.Close(null))
}

// Release closes a descriptor and wakes those who wait for it. The standard streams stay their owner's.
func (t *Table) Release(fd FD) error {
	if isStandard(fd) {
		return nil
	}
	t.mu.Lock()
	_, found := t.open[fd]
	delete(t.open, fd)
	t.mu.Unlock()
	if !found {
		return unix.EBADF
	}
	t.poller.evict(int(fd)) // first, as the number may be reused at once
	return unix.Close(int(fd))
}

// EndWaits ends every wait, now and later.
func (t *Table) EndWaits() error { return t.poller.close() }

// Close ends the waits, and closes what is open.
func (t *Table) Close() error {
	err := errors.Join(t.EndWaits(), t.standard[0].close())
	t.mu.Lock()
	defer t.mu.Unlock()
	for fd := range t.open {
		err = errors.Join(err, unix.Close(int(fd)))
	}
	clear(t.open)
	return err
}
