package vm

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// MaxTraceDepth bounds a stack trace.
const MaxTraceDepth = 1024

// A backtrace is a long array with a method id and an instruction index for each frame.
// hiddenAbove marks the first if the frame that made the exception was left out.
// If any of the methods can be unloaded, it is an Object array of that array and then their classes.
const hiddenAbove = 1 << 31

// FillInStackTrace records the thread's frames in a Throwable, without those that are making it.
func (t *Thread) FillInStackTrace(throwable heap.Ref) error {
	known, class := &t.VM.Known, t.ClassOf(throwable)
	var buffer [32]uint64
	trace, making, flag := buffer[:0], true, uint64(0)
	var unloadable []*classloader.Class
	for f := range t.Frames() {
		m := f.Method
		if making = making && (m.Name == "<init>" || m.Name == "fillInStackTrace") && class.IsSubclassOf(m.Class); making {
			continue
		}
		if f.Hidden {
			if len(trace) == 0 {
				flag = hiddenAbove
			}
			continue
		}
		if m.Class.Group() != nil && !slices.ContainsFunc(unloadable, func(c *classloader.Class) bool { return c.Group() == m.Class.Group() }) {
			unloadable = append(unloadable, m.Class)
		}
		if trace, flag = append(trace, uint64(m.ID)<<32|uint64(f.Index)|flag), 0; len(trace) == MaxTraceDepth {
			break
		}
	}
	mark := t.Mark()
	kept := t.Keep(throwable)
	array, err := t.NewArray(known.LongArray, int32(len(trace)))
	for i := 0; err == nil && i < len(trace); i++ {
		t.Memory.Store(jmm.Location{Object: array, Offset: heap.ElementOffset(int32(i), 3), Kind: 'J'}, jmm.Plain, trace[i])
	}
	if err == nil && unloadable != nil {
		entries := t.Keep(array)
		array, err = t.BuildArray(known.ObjectArray, 1+len(unloadable), func(i int) (heap.Ref, error) {
			if i == 0 {
				return entries.Get(), nil
			}
			return unloadable[i-1].Mirror, nil
		})
	}
	if err == nil {
		Set(t, kept.Get(), known.Backtrace, array)
		Set(t, kept.Get(), known.TraceDepth, int32(len(trace)))
	}
	t.Release(mark)
	return err
}

// Backtrace reads the frames in a Throwable's backtrace field, which may be null. It is no safepoint.
func (t *Thread) Backtrace(backtrace heap.Ref) []Frame {
	entries, count := t.entriesOf(backtrace)
	frames := make([]Frame, count)
	for i := range count {
		frames[i], _ = t.backtraceEntry(entries, i)
	}
	return frames
}

// topOfBacktrace is the first of those frames, if that is the one that made the exception.
func (t *Thread) topOfBacktrace(backtrace heap.Ref) (top Frame, isVisible bool) {
	entries, count := t.entriesOf(backtrace)
	if count == 0 {
		return Frame{}, false
	}
	top, belowHidden := t.backtraceEntry(entries, 0)
	return top, !belowHidden
}

func (t *Thread) entriesOf(backtrace heap.Ref) (entries heap.Ref, count int32) {
	if backtrace == heap.Null {
		return heap.Null, 0
	}
	if t.ClassOf(backtrace) == t.VM.Known.ObjectArray {
		backtrace = GetElement[heap.Ref](t, backtrace, 0)
	}
	return backtrace, t.Length(backtrace)
}

func (t *Thread) backtraceEntry(entries heap.Ref, i int32) (_ Frame, belowHidden bool) {
	entry := uint64(GetElement[int64](t, entries, i))
	return Frame{routineAt(t.base, classloader.MethodID(entry>>32)), int(entry % hiddenAbove)}, entry&hiddenAbove != 0
}
