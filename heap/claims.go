package heap

import (
	"sync/atomic"
	"time"

	"actorjvm/heap/mem"
)

// Two workers must not both copy an object. An atomic instruction on each header would take longer than the copying,
// so a worker locks a whole block of the heap instead, and keeps the lock until it needs another.
// Objects that refer to each other were mostly allocated together.

const (
	blockShift       = 9 // 4 KB
	claimLocks       = 4096
	spinsBeforeSleep = 1 << 17
)

type claimTable [claimLocks]uint32

// lockOf puts the locks of neighbouring blocks on different cache lines.
func (t *claimTable) lockOf(r Ref) *uint32 { return &t[(r>>blockShift)*17%claimLocks] }

// claim is the one lock that a worker holds, if any.
type claim struct{ lock *uint32 }

func (c *claim) moveTo(lock *uint32) {
	c.release()
	for spins := 1; !atomic.CompareAndSwapUint32(lock, 0, 1); {
		for ; atomic.LoadUint32(lock) != 0; spins++ {
			if spins%spinsBeforeSleep == 0 {
				time.Sleep(time.Microsecond) // the holder may be waiting for this very core
			}
		}
	}
	c.lock = lock
}

func (c *claim) release() {
	if c.lock != nil {
		mem.Release32(mem.Of(c.lock), 0)
		c.lock = nil
	}
}
