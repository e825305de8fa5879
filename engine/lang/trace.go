package lang

import (
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func traceElementNatives() []vm.Native {
	return []vm.Native{
		vm.Proc2("initStackTraceElements", func(t *vm.Thread, elements, throwable heap.Ref) error {
			return initTraceElements(t, elements, vm.Get[heap.Ref](t, throwable, t.VM.Known.Backtrace), 0)
		}),
		vm.Proc3("initStackTraceElements", initTraceElements),
		vm.Proc2("initStackTraceElement", initTraceElement),
	}
}

func fillInStackTrace(t *vm.Thread, throwable heap.Ref, _ int32) (heap.Ref, error) {
	kept := t.Keep(throwable)
	// An exception without a trace is better than an OutOfMemoryError in its place.
	_ = t.FillInStackTrace(throwable)
	return kept.Get(), nil
}

func nullMessage(t *vm.Thread, exception heap.Ref) (heap.Ref, error) {
	if message := t.NullMessage(exception); message != "" {
		return t.NewString(message)
	}
	return heap.Null, nil
}

func initTraceElements(t *vm.Thread, elements, backtrace heap.Ref, _ int32) error {
	kept := t.Keep(elements)
	frames := t.Backtrace(backtrace)
	var filler build.TraceFiller
	for i, f := range frames[:min(len(frames), int(t.Length(elements)))] {
		if _, err := filler.Fill(t, vm.GetElement[heap.Ref](t, kept.Get(), int32(i)), f.Method, f.Line()); err != nil {
			return err
		}
	}
	return nil
}

// dumpThreads gives each thread's stack trace, or null for one that is not alive.
func dumpThreads(t *vm.Thread, array heap.Ref) (heap.Ref, error) {
	kept, traces := t.Keep(array), make([][]vm.Frame, t.Length(array))
	t.InspectThreads(func() {
		for i := range traces {
			traces[i] = visibleFrames(t, t.ThreadOf(vm.GetElement[heap.Ref](t, kept.Get(), int32(i))))
		}
	})
	return build.Array("[L"+build.TraceElement+";", traces, build.Trace)(t)
}

func stackTraceOf(t *vm.Thread, thread heap.Ref) (heap.Ref, error) {
	var trace []vm.Frame
	kept := t.Keep(thread)
	t.InspectThreads(func() { trace = visibleFrames(t, t.ThreadOf(kept.Get())) })
	return build.Trace(trace)(t)
}

// visibleFrames is nil only if the thread is.
func visibleFrames(asker, t *vm.Thread) []vm.Frame {
	if t == nil {
		return nil
	}
	frames := []vm.Frame{}
	for f := range t.Frames() {
		if !f.Hidden && len(frames) < vm.MaxTraceDepth {
			asker.Keep(f.Method.Class.Mirror) // against unloading
			frames = append(frames, f)
		}
	}
	return frames
}
