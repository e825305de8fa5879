package heap

import (
	"math"
	"time"

	"actorjvm/heap/mem"
)

// A trace of Old treats a soft reference as weak if the program has not used it for a while. The library tells when
// that was: SoftReference.get copies a clock, which each collection advances, into the reference.

// softTime is in milliseconds since the heap was made.
type softTime int64

// As the time since which a soft reference must have been used, these keep all and none.
const (
	keepAllSoft softTime = math.MinInt64
	keepNoSoft  softTime = math.MaxInt64
)

// softLifePerMiB is how long an unused soft reference lasts for each free MiB of the heap. HotSpot's is the same.
const softLifePerMiB softTime = 1000

type softClock struct {
	timestamp Offset
	published *softTime
	started   time.Time
	// The clock now, and when the last trace of Old began.
	now, lastTrace softTime
}

// SetSoftFields names SoftReference.timestamp, and the static field that is its clock.
func (h *Heap) SetSoftFields(timestamp Offset, clock mem.Addr) {
	h.soft = softClock{timestamp: timestamp, published: mem.At[softTime](clock), started: time.Now()}
}

func (h *Heap) lastUse(r Ref) softTime { return *mem.At[softTime](h.Field(r, h.soft.timestamp)) }

// tick follows a collection. The clock always moves, so that it tells uses before a collection from those after.
func (c *softClock) tick() {
	if c.published != nil {
		c.now = max(c.now+1, softTime(time.Since(c.started).Milliseconds()))
		*c.published = c.now
	}
}

// softSince is the time since which a soft reference must have been used for the trace that begins now to follow it.
// If the last trace left the heap two thirds full, that is since it began: a cache gives way before the heap must be compacted.
func (h *Heap) softSince() softTime {
	c, live := &h.soft, h.sizing.live
	since := c.now - softTime((h.config.Max-live)>>20)*softLifePerMiB
	if live > (h.config.Max-h.sizing.youngNow)/3*2 {
		since = max(since, c.lastTrace+1)
	}
	c.lastTrace = c.now
	return min(since, c.now)
}
