package mem

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// headroom is the address space that is left to Go's runtime, which dies if it gets no more.
const headroom = 256 << 20

// Spare is how many more bytes may be mapped under the process's limit on address space, if it has one.
func Spare() (bytes int, limited bool) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt {
		return math.MaxInt, false
	}
	pages := 0 // without /proc, only the kernel can refuse
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &pages)
	}
	return int(limit.Cur) - pages*os.Getpagesize() - headroom, true
}

// Afford must precede a mapping of size bytes. Its error wraps ENOMEM.
func Afford(size int) error {
	if spare, _ := Spare(); size > spare {
		return fmt.Errorf("%w: the limit on address space (ulimit -v) is at least %d MiB too low", unix.ENOMEM, (size-spare)>>20+1)
	}
	return nil
}
