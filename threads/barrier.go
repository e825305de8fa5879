package threads

import (
	"os"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// The commands of membarrier(2).
const (
	privateExpedited         = 1 << 3
	registerPrivateExpedited = 1 << 4
)

// Barrier has the kernel make every other thread of the process pass a fence. That takes microseconds, but only
// when a pause begins or a turn ends, and saves the two fences of each call between Java and C.
// Until it is ready, threads make their own fences.
type Barrier struct{ ready atomic.Bool }

// Prepare makes the barrier ready if the kernel allows that. It takes about 10 ms. Any goroutine may call it.
func (b *Barrier) Prepare() { b.ready.Store(membarrier(registerPrivateExpedited) == nil) }

func (b *Barrier) fenceOthers() error {
	if b == nil || !b.ready.Load() {
		return nil
	}
	return membarrier(privateExpedited)
}

func membarrier(command uintptr) error {
	if _, _, errno := unix.Syscall(unix.SYS_MEMBARRIER, command, 0, 0); errno != 0 {
		return os.NewSyscallError("membarrier", errno)
	}
	return nil
}
