package mem

import "sync/atomic"

// WeakOrder is false: x86-64 lets only a load pass an earlier store, so each load acquires and each store releases.
const WeakOrder = false

// AcquireNarrow is Acquire32 for a smaller value.
func AcquireNarrow[T int8 | int16 | uint16](a Addr) T { return *At[T](a) }

// Acquire32 is an aligned load that no later access passes, and that passes no earlier atomic store.
func Acquire32(a Addr) uint32 { return *At[uint32](a) }

// Acquire64 is Acquire32 for 64 bits.
func Acquire64(a Addr) uint64 { return *At[uint64](a) }

// Release32 is an aligned store that passes no earlier access.
func Release32(a Addr, value uint32) { *At[uint32](a) = value }

// AcquireFence keeps later accesses behind earlier loads.
func AcquireFence() {}

// ReleaseFence keeps later stores behind earlier accesses.
func ReleaseFence() {}

// FullFence keeps later accesses behind earlier ones. Any locked instruction will do, and is cheaper than MFENCE.
func FullFence() {
	var word atomic.Uint32
	word.Add(0)
}
