package mem

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// headroom is the address space that is left to Go's runtime, which dies if it gets no more.
const headroom = 256 << 20

// Spare is how many more bytes may be mapped under the process's limits, if it has any.
func Spare() (bytes int, limited bool) {
	bytes, limit := tightestLimit()
	return bytes, limit != ""
}

// Afford must precede a mapping of size bytes. Its error wraps ENOMEM.
func Afford(size int) error {
	if spare, limit := tightestLimit(); size > spare {
		return fmt.Errorf("%w: the limit on %s is at least %d MiB too low", unix.ENOMEM, limit, (size-spare)>>20+1)
	}
	return nil
}

func tightestLimit() (spare int, name string) {
	spare = math.MaxInt
	for _, l := range [...]struct {
		name             string
		resource, column int // in /proc/self/statm
	}{{"address space (ulimit -v)", unix.RLIMIT_AS, 0}, {"data (ulimit -d)", unix.RLIMIT_DATA, 5}} {
		var limit unix.Rlimit
		if unix.Getrlimit(l.resource, &limit) != nil || limit.Cur > math.MaxInt {
			continue
		}
		var pages [6]int // without /proc, only the kernel can refuse
		statm, _ := os.ReadFile("/proc/self/statm")
		_, _ = fmt.Sscan(string(statm), &pages[0], &pages[1], &pages[2], &pages[3], &pages[4], &pages[5])
		if left := int(limit.Cur) - pages[l.column]*os.Getpagesize() - headroom; left < spare {
			spare, name = left, l.name
		}
	}
	return spare, name
}
