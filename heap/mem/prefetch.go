package mem

// CacheLine is the unit in which supported processors fetch memory.
const CacheLine = 64

// Prefetch asks for the cache lines of [from, to) without waiting for them. It asks for at least one, and never faults.
func Prefetch(from, to Addr)
