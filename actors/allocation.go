package actors

import "actorjvm/heap"

// Allocate asks main memory for a TLAB or a large object. The same struct comes back as the reply.
type Allocate struct {
	From       *Address
	Need, Want heap.Words

	Chunk   heap.Chunk
	Granted bool
	// Collections is how many there had been when main memory answered.
	Collections uint64
}
