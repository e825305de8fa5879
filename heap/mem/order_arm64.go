package mem

import "sync/atomic"

// WeakOrder is true: arm64 may reorder any two plain accesses, unless the address of one comes from the other.
// docs/platforms.md lists what the VM does about it.
const WeakOrder = true

// AcquireNarrow is Acquire32 for a smaller value. Go has no narrow atomic load, so it loads the word around it.
func AcquireNarrow[T int8 | int16 | uint16](a Addr) T { return T(Acquire32(a&^3) >> (a & 3 * 8)) }

// Acquire32 is an aligned load that no later access passes, and that passes no earlier atomic store.
func Acquire32(a Addr) uint32 { return atomic.LoadUint32(At[uint32](a)) }

// Acquire64 is Acquire32 for 64 bits.
func Acquire64(a Addr) uint64 { return atomic.LoadUint64(At[uint64](a)) }

// Release32 is an aligned store that passes no earlier access.
func Release32(a Addr, value uint32) { atomic.StoreUint32(At[uint32](a), value) }

// AcquireFence keeps later accesses behind earlier loads.
func AcquireFence()

// ReleaseFence keeps later stores behind earlier accesses. The barrier for stores alone would not wait for loads.
func ReleaseFence() { FullFence() }

// FullFence keeps later accesses behind earlier ones.
func FullFence()
