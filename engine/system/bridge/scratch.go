package bridge

import "sync"

// Scratch lends buffers, through which a byte array is copied while the heap may move.
type Scratch struct{ pool sync.Pool }

// Buffer is borrowed memory.
type Buffer struct{ Bytes []byte }

// LargestKept is the length of the largest buffer that is lent again.
const LargestKept = 1 << 20

// Borrow gives a buffer of exactly this length, with any contents.
func (s *Scratch) Borrow(length int32) *Buffer {
	b, found := s.pool.Get().(*Buffer)
	if !found {
		b = new(Buffer)
	}
	if cap(b.Bytes) < int(length) {
		b.Bytes = make([]byte, length)
	}
	b.Bytes = b.Bytes[:length]
	return b
}

// Return takes a buffer back.
func (s *Scratch) Return(b *Buffer) {
	if cap(b.Bytes) <= LargestKept {
		s.pool.Put(b)
	}
}
