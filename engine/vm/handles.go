package vm

import (
	"slices"

	"actorjvm/heap"
)

// Handle keeps a reference right across safepoints, until its native method returns or its Mark is released.
type Handle struct {
	thread *Thread
	index  int
}

// Keep makes a handle.
func (t *Thread) Keep(r heap.Ref) Handle {
	t.handles = append(t.handles, r)
	return Handle{t, len(t.handles) - 1}
}

// Get is where the object is now.
func (h Handle) Get() heap.Ref { return h.thread.handles[h.index] }

// Set points the handle at another object.
func (h Handle) Set(r heap.Ref) { h.thread.handles[h.index] = r }

// Mark is a count of a thread's handles.
type Mark int

// Mark notes the handles so far.
func (t *Thread) Mark() Mark { return Mark(len(t.handles)) }

// Release drops the handles made since a mark.
func (t *Thread) Release(m Mark) { t.handles = t.handles[:m] }

// HandleAt is the first handle that was made after a mark.
func (t *Thread) HandleAt(m Mark) Handle { return Handle{t, int(m)} }

// Handles is for machine code that reads them.
func (t *Thread) Handles() *[]heap.Ref { return &t.handles }

// Room is where the next handles will be, for code that must not allocate.
func (t *Thread) Room() []heap.Ref { return t.handles[len(t.handles):cap(t.handles)] }

// MakeRoom makes Room hold at least so many handles.
func (t *Thread) MakeRoom(count int) { t.handles = slices.Grow(t.handles, count) }

// KeepRoom makes handles of the first references in Room.
func (t *Thread) KeepRoom(count int) { t.handles = t.handles[:len(t.handles)+count] }
