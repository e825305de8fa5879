package shortcut

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// piece is the most bytes that are worked on between two polls. Every block size divides it.
const piece = 3 << 14

// elements is an array in place, until the next safepoint. Null has none.
func elements[T byte | uint32 | uint64](t *vm.Thread, array heap.Ref) []T {
	if array == heap.Null {
		return nil
	}
	return mem.Slice[T](t.VM.Heap.Field(array, heap.ArrayBase), int(t.VM.Heap.Length(array)))
}

// field finds a private field of the library's. It is nil if an update of the JDK has changed its name or type.
func field[T int32 | heap.Ref](t *vm.Thread, object heap.Ref, name, descriptor string) *T {
	if f := t.ClassOf(object).FieldNamed(name); f != nil && f.Descriptor == descriptor && !f.IsStatic() {
		return mem.At[T](t.VM.Heap.Field(object, f.Offset))
	}
	return nil
}

// refIn is null for a field that is missing.
func refIn(t *vm.Thread, object heap.Ref, name, descriptor string) heap.Ref {
	if slot := field[heap.Ref](t, object, name, descriptor); slot != nil {
		return *slot
	}
	return heap.Null
}

func bytesIn(t *vm.Thread, object heap.Ref, name string) []byte {
	return elements[byte](t, refIn(t, object, name, "[B"))
}

// run is a range of a byte array that outlasts safepoints.
type run struct {
	thread *vm.Thread
	array  vm.Handle
	start  int
}

func runOf(t *vm.Thread, array heap.Ref, start int32, length int) (_ run, fits bool) {
	return run{t, t.Keep(array), int(start)}, array != heap.Null && start >= 0 && length >= 0 && int(start)+length <= int(t.VM.Heap.Length(array))
}

// slice is good until the next safepoint.
func (r run) slice(from, to int) []byte {
	return elements[byte](r.thread, r.array.Get())[r.start+from : r.start+to]
}

// inPieces covers so many bytes, and polls between the pieces.
func inPieces(t *vm.Thread, length int, work func(from, to int)) {
	for from := 0; from < length; from += piece {
		if from > 0 {
			t.Poll()
		}
		work(from, min(from+piece, length))
	}
}
