package vm

import "actorjvm/threads"

// maxInterned leaves a quarter of the heap's table of roots for constants and classes.
const maxInterned = 24 << 20

// MakeRoomForString throws OutOfMemoryError if no more strings can be interned, even once the unreachable ones are gone.
// It is a safepoint.
func (t *Thread) MakeRoomForString() error {
	full := func() bool {
		table := &t.VM.strings
		table.mu.Lock()
		defer table.mu.Unlock()
		return len(table.roots) >= maxInterned
	}
	if full() {
		if t.CollectFully(threads.MetadataCause); full() {
			return Throw("OutOfMemoryError", "more than %d strings are interned", maxInterned)
		}
	}
	return nil
}
