package vm

import (
	"sync"

	"actorjvm/heap"
	"actorjvm/heap/flat"
	"actorjvm/threads"
)

// internTable holds each interned String weakly, under its coder and bytes.
type internTable struct {
	mu    sync.Mutex
	roots map[string]heap.Root
	saved flat.Index[heap.Root] // from a snapshot, and held strongly
}

func (c Chars) appendKey(key []byte) []byte { return append(append(key, c.bytes...), byte(c.coder)) }

// intern finds the String with these contents. Failing that it enters the candidate, unless that is null.
func (table *internTable) intern(h *heap.Heap, c Chars, candidate heap.Ref) heap.Ref {
	var short [96]byte
	key := c.appendKey(short[:0])
	table.mu.Lock()
	defer table.mu.Unlock()
	if root, found := table.roots[string(key)]; found {
		return h.Deref(root)
	}
	if root, found := table.saved.Find(string(key)); found {
		table.roots[string(key)] = root // where it is found faster
		return h.Deref(root)
	}
	if candidate != heap.Null {
		table.roots[string(key)] = h.NewWeakRoot(candidate)
	}
	return candidate
}

// sweep drops the strings that a trace of Old has found dead.
func (table *internTable) sweep(h *heap.Heap) {
	table.mu.Lock()
	defer table.mu.Unlock()
	for key, root := range table.roots {
		if h.Deref(root) == heap.Null {
			h.FreeRoot(root)
			delete(table.roots, key)
		}
	}
}

// Interner is a thread's memory that may keep some interned strings apart from the VM's.
type Interner interface {
	// Intern is given a String that the VM lacks, and a key of its contents. Null leaves it to the VM.
	Intern(s heap.Ref, key string) (canonical heap.Ref)
}

// Intern is String.intern. It is no safepoint.
func (t *Thread) Intern(s heap.Ref) heap.Ref {
	table, c := &t.VM.strings, t.CharsIn(s)
	if own, has := t.Memory.(Interner); has && table.intern(t.VM.Heap, c, heap.Null) == heap.Null {
		if canonical := own.Intern(s, string(c.appendKey(nil))); canonical != heap.Null {
			return canonical
		}
	}
	return table.intern(t.VM.Heap, c, s)
}

// InternedString is NewString and Intern.
func (t *Thread) InternedString(s string) (heap.Ref, error) {
	c := charsOf(s)
	if found := t.VM.strings.intern(t.VM.Heap, c, heap.Null); found != heap.Null {
		return found, nil
	}
	made, err := t.newString(c)
	if err != nil {
		return heap.Null, err
	}
	return t.VM.strings.intern(t.VM.Heap, c, made), nil
}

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
