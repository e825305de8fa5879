package lang

import (
	"actorjvm/classloader"
	"actorjvm/classloader/bytecode"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/invoke"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const traceElement = "java/lang/StackTraceElement"

func fillInStackTrace(t *vm.Thread, throwable heap.Ref, _ int32) (heap.Ref, error) {
	kept := t.Keep(throwable)
	// An exception without a trace is better than an OutOfMemoryError in its place.
	_ = t.FillInStackTrace(throwable)
	return kept.Get(), nil
}

func backtraceOf(t *vm.Thread, throwable heap.Ref) (frames []vm.Frame, topIsHidden bool) {
	return t.Backtrace(vm.Get[heap.Ref](t, throwable, t.VM.Known.Backtrace))
}

func nullMessage(t *vm.Thread, exception heap.Ref) (heap.Ref, error) {
	frames, topIsHidden := backtraceOf(t, exception)
	if len(frames) == 0 || topIsHidden || frames[0].Source == nil {
		return heap.Null, nil
	}
	m := frames[0].Method
	if message := bytecode.NullMessage(m.Class.File, m.Member, frames[0].BCI()); message != "" {
		return t.NewString(message)
	}
	return heap.Null, nil
}

func traceFields(m *classloader.Method, line int) []build.Field {
	c, module := m.Class, m.Class.Module()
	return []build.Field{
		build.Value("declaringClassObject", c.Mirror),
		build.Made("classLoaderName", func(t *vm.Thread) (heap.Ref, error) {
			if c.Loader.IsBoot() {
				return heap.Null, nil
			}
			return vm.Field[heap.Ref](t, t.VM.Heap.Deref(c.Loader.Object), "name"), nil
		}),
		build.Made("moduleName", build.Symbol(module.Name)),
		build.Made("moduleVersion", build.Symbol(module.Version)),
		build.Made("declaringClass", build.Symbol(c.JavaName())),
		build.Made("methodName", build.Symbol(m.Name)),
		build.Made("fileName", build.Symbol(c.File.SourceFile())),
		build.Value("lineNumber", int32(line)),
	}
}

func initTraceElements(t *vm.Thread, elements, throwable heap.Ref) error {
	kept := t.Keep(elements)
	frames, _ := backtraceOf(t, throwable)
	for i, f := range frames[:min(len(frames), int(t.Length(elements)))] {
		if _, err := build.Fill(t, vm.GetElement[heap.Ref](t, kept.Get(), int32(i)), traceFields(f.Method, f.Line())...); err != nil {
			return err
		}
	}
	return nil
}

func initTraceElement(t *vm.Thread, element, frameInfo heap.Ref) error {
	const nativeLine = -2
	m, line := invoke.MethodOf(t, vm.Field[heap.Ref](t, frameInfo, "memberName")), nativeLine
	if code := m.Code(); code != nil {
		line = code.Line(int(vm.Field[int32](t, frameInfo, "bci")))
	}
	_, err := build.Fill(t, element, traceFields(m, line)...)
	return err
}
