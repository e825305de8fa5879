package vm

import (
	"actorjvm/classloader"
	"actorjvm/heap"
)

// MaxTraceDepth bounds a stack trace.
const MaxTraceDepth = 1024

// A backtrace is a long array with a method id and an instruction index for each frame.
// hiddenAbove marks the first if the frame that made the exception was left out.
const hiddenAbove = 1 << 31

// FillInStackTrace records the thread's frames in a Throwable, without those that are making it.
func (t *Thread) FillInStackTrace(throwable heap.Ref) error {
	known, class := &t.VM.Known, t.ClassOf(throwable)
	var buffer [32]uint64
	trace, making, flag := buffer[:0], true, uint64(0)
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
		if trace, flag = append(trace, uint64(m.ID)<<32|uint64(f.Index)|flag), 0; len(trace) == MaxTraceDepth {
			break
		}
	}
	mark := t.Mark()
	kept := t.Keep(throwable)
	array, err := t.NewArray(known.LongArray, int32(len(trace)))
	if err == nil {
		for i, entry := range trace {
			SetElement(t, array, int32(i), int64(entry))
		}
		Set(t, kept.Get(), known.Backtrace, array)
		Set(t, kept.Get(), known.TraceDepth, int32(len(trace)))
	}
	t.Release(mark)
	return err
}

// Backtrace reads the frames in a Throwable's backtrace field, which may be null. It is no safepoint.
func (t *Thread) Backtrace(backtrace heap.Ref) (frames []Frame, topIsHidden bool) {
	for i := int32(0); backtrace != heap.Null && i < t.Length(backtrace); i++ {
		entry := uint64(GetElement[int64](t, backtrace, i))
		frames = append(frames, Frame{routineAt(t.base, classloader.MethodID(entry>>32)), int(entry % hiddenAbove)})
		topIsHidden = topIsHidden || entry&hiddenAbove != 0
	}
	return frames, topIsHidden
}
