package vm

import (
	"strconv"
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// fault is an exception that an instruction raises. A program may raise these by the million, so each is
// copied from the last of its sort rather than constructed. It still gets its own message and stack trace.
type fault struct {
	sort faultSort
	// Of a bad index, the index and the length; of a bad cast, the ids of the two classes.
	x, y int32
}

type faultSort uint8

const (
	nullFault faultSort = iota
	divisionFault
	indexFault
	castFault
	faultSorts
)

func (f fault) Error() string { return classloader.Dotted(f.class()) }

func (f fault) class() string {
	return [...]string{
		"java/lang/NullPointerException", "java/lang/ArithmeticException",
		"java/lang/ArrayIndexOutOfBoundsException", "java/lang/ClassCastException",
	}[f.sort]
}

// faultPrototypes are exceptions that no program sees.
type faultPrototypes struct {
	bySort       [faultSorts]atomic.Pointer[faultPrototype]
	nullMessages nullMessages
	// era changes whenever those in the threads' memos go stale.
	era uint64
}

type faultPrototype struct {
	root           heap.Root
	message, cause heap.Offset
}

// lastCast keeps the message of a thread's last bad cast, which is long.
type lastCast struct {
	actual, wanted *classloader.Class
	message        string
}

func (t *Thread) faultMessage(f fault) string {
	switch f.sort {
	case divisionFault:
		return "/ by zero"
	case indexFault:
		return compiled.IndexText + strconv.Itoa(int(f.x)) + compiled.LengthText + strconv.Itoa(int(f.y))
	case castFault:
		actual, wanted := t.VM.Area.Class(heap.ClassID(f.x)), t.VM.Area.Class(heap.ClassID(f.y))
		if t.lastCast.actual != actual || t.lastCast.wanted != wanted {
			t.lastCast = lastCast{actual, wanted,
				"class " + actual.JavaName() + " cannot be cast to class " + wanted.JavaName() + " (" + classloader.Relate(actual, wanted) + ")"}
		}
		return t.lastCast.message
	}
	return ""
}

// raiseFault returns ErrThrown, or another error to raise instead.
func (t *Thread) raiseFault(f fault) error {
	text, slot := t.faultMessage(f), &t.VM.faults.bySort[f.sort]
	if !t.VM.direct {
		return &classloader.Error{Class: f.class(), Message: text}
	}
	if slot.Load() == nil {
		made, err := t.Construct(f.class(), "()V")
		if err != nil {
			return err
		}
		Set(t, made, t.VM.Known.Backtrace, heap.Null)
		slot.Store(&faultPrototype{t.VM.Heap.NewRoot(made), t.OffsetOf(made, "detailMessage"), t.OffsetOf(made, "cause")})
	}
	prototype, message := slot.Load(), t.Keep(heap.Null)
	if text != "" {
		made, err := t.NewString(text)
		if err != nil {
			return err
		}
		message.Set(made)
	}
	exception, err := t.New(t.ClassOf(t.base.Deref(prototype.root)))
	if err != nil {
		return err
	}
	t.copyFields(exception, t.base.Deref(prototype.root))
	Set(t, exception, prototype.message, message.Get())
	Set(t, exception, prototype.cause, exception)
	kept := t.Keep(exception)
	_ = t.FillInStackTrace(exception) // it stays empty if the heap is full
	return t.ThrowObject(kept.Get())
}

// copyFields takes two instances of one class. The barrier that a copy of references gets does no harm to the other fields.
func (t *Thread) copyFields(to, from heap.Ref) {
	fields := func(object heap.Ref) jmm.Location {
		return jmm.Location{Object: object, Offset: heap.HeaderSize, Kind: 'L'}
	}
	t.Memory.Copy(fields(to), fields(from), (t.ClassOf(to).Layout.Size.Bytes()-int(heap.HeaderSize))/heap.RefSize)
}
