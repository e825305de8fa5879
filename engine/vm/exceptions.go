package vm

import (
	"errors"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/heap"
)

type signal string

func (s signal) Error() string { return string(s) }

const (
	// ErrThrown means that the thread's pending exception is the error.
	ErrThrown = signal("a Java exception")

	errStackOverflow = signal("java.lang.StackOverflowError")
	errHeapFull      = signal("java.lang.OutOfMemoryError: Java heap space")
	errOverhead      = signal("java.lang.OutOfMemoryError: GC overhead limit exceeded")
	errReallocation  = signal("java.lang.OutOfMemoryError: Java heap space: failed reallocation of scalar replaced objects")
)

// exhaustions are thrown when there may be no room to construct them, so each has a prototype.
func exhaustions() []error {
	return []error{errHeapFull, errOverhead, errReallocation, errStackOverflow}
}

// prototypes are in the order of exhaustions.
type prototypes [4]heap.Root

// Throw describes an exception, for a native to return. A class name with no package is in java.lang.
func Throw(class, format string, args ...any) error { return classloader.Throw(class, format, args...) }

// NullPointer is a NullPointerException with no message of its own.
func NullPointer() error { return &classloader.Error{Class: "java/lang/NullPointerException"} }

// NotOwner is the exception for using a monitor that the thread does not hold.
func NotOwner() error { return Throw("IllegalMonitorStateException", "current thread is not owner") }

// ThrowObject makes an exception pending.
func (t *Thread) ThrowObject(exception heap.Ref) error {
	t.pending = exception
	return ErrThrown
}

// TakePending clears the pending exception and returns it.
func (t *Thread) TakePending() (exception heap.Ref) {
	exception, t.pending = t.pending, heap.Null
	return exception
}

// Catch turns any error into its exception object, and leaves nothing pending.
func (t *Thread) Catch(err error) heap.Ref {
	t.raise(err)
	return t.TakePending()
}

// Is reports whether an exception is an instance of the boot class of that name.
func (t *Thread) Is(exception heap.Ref, class string) bool {
	c := t.VM.Area.Boot.Loaded(class)
	return c != nil && t.ClassOf(exception).IsSubtypeOf(c)
}

// raise makes an error the pending exception. If making it fails, that failure is raised instead.
func (t *Thread) raise(err error) {
	mark := t.Mark()
	for !errors.Is(err, ErrThrown) {
		if errors.Is(err, errHeapFull) && t.VM.Heap.OverheadExceeded() {
			err = errOverhead
		}
		t.noteOutOfMemory(err)
		prototypes, exhaustion := &t.VM.Known.prototypes, slices.Index(exhaustions(), err)
		described, isDescribed := errors.AsType[*classloader.Error](err)
		raised, isFault := errors.AsType[fault](err)
		switch {
		case prototypes[len(prototypes)-1] == 0:
			panic(BootFailure{err})
		case isFault:
			err = t.raiseFault(raised)
		case isDescribed:
			err = t.construct(described)
		case exhaustion >= 0:
			err = t.copyPrototype(prototypes[exhaustion])
		default:
			err = Throw("InternalError", "%v", err)
		}
	}
	t.Release(mark)
}

// BootFailure is the panic for an error that comes before the VM can make exceptions.
type BootFailure struct{ Cause error }

func (t *Thread) construct(e *classloader.Error) (err error) {
	if e.Cause != nil {
		t.raise(e.Cause)
	}
	cause := t.Keep(t.TakePending())
	var exception heap.Ref
	if e.Message == "" {
		exception, err = t.Construct(e.Class, "()V")
	} else if exception, err = t.NewString(e.Message); err == nil {
		exception, err = t.Construct(e.Class, "(Ljava/lang/String;)V", Bits(exception))
	}
	if err != nil {
		return err
	}
	if (e.Wraps || e.Cause != nil) && cause.Get() != heap.Null {
		SetField(t, exception, "cause", cause.Get())
	}
	return t.ThrowObject(exception)
}

// copyPrototype makes an error without running Java code, for which there may be no room.
// With no room for a copy either, the prototype itself is thrown.
func (t *Thread) copyPrototype(prototype heap.Root) error {
	exception, err := t.Clone(t.base.Deref(prototype))
	if err != nil {
		return t.ThrowObject(t.base.Deref(prototype))
	}
	kept := t.Keep(exception)
	SetField(t, exception, "cause", exception)
	_ = t.FillInStackTrace(exception) // it stays empty if the heap is full
	return t.ThrowObject(kept.Get())
}

// PrepareErrors makes the prototypes of the errors that the VM throws when it is out of room.
// No exception can be made before it.
func (t *Thread) PrepareErrors() error {
	for i, exhaustion := range exhaustions() {
		class, message, _ := strings.Cut(exhaustion.Error(), ": ")
		if err := t.construct(&classloader.Error{Class: classloader.Slashed(class), Message: message}); !errors.Is(err, ErrThrown) {
			return err
		}
		t.VM.Known.prototypes[i] = t.VM.Heap.NewRoot(t.TakePending())
	}
	return nil
}

// summary is an exception's class and message. It runs no Java code.
func (t *Thread) summary(exception heap.Ref) *classloader.Error {
	return &classloader.Error{Class: t.ClassOf(exception).Name, Message: t.Symbol(Field[heap.Ref](t, exception, "detailMessage"))}
}

// Describe turns an error into one that needs no thread: a pending exception becomes a line of text
// with its causes and the place of the last. It runs no Java code.
func (t *Thread) Describe(err error) error {
	if !errors.Is(err, ErrThrown) {
		return err
	}
	const maxCauses = 8
	var chain []string
	var frames []Frame
	for e, last := t.TakePending(), heap.Null; e != heap.Null && e != last && len(chain) < maxCauses; e, last = Field[heap.Ref](t, e, "cause"), e {
		chain = append(chain, t.summary(e).Error())
		frames = t.Backtrace(Get[heap.Ref](t, e, t.VM.Known.Backtrace))
	}
	text := strings.Join(chain, ", caused by ")
	if len(frames) > 0 {
		text += " at " + frames[0].String()
	}
	return errors.New(text)
}
