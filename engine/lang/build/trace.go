package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// TraceElement is the class of a stack trace's elements.
const TraceElement = "java/lang/StackTraceElement"

// Trace makes a StackTraceElement[], or null for a nil slice.
func Trace(frames []vm.Frame) Maker {
	if frames == nil {
		return Null
	}
	return Array(TraceElement, frames, func(f vm.Frame) Maker { return Object(TraceElement, TraceFields(f.Method, f.Line())...) })
}

// TraceFields are those of a StackTraceElement.
func TraceFields(m *classloader.Method, line int) []Field {
	c, module := m.Class, m.Class.Module()
	return []Field{
		Value("declaringClassObject", c.Mirror),
		Made("classLoaderName", func(t *vm.Thread) (heap.Ref, error) {
			if c.Loader.IsBoot() {
				return heap.Null, nil
			}
			return vm.Field[heap.Ref](t, t.VM.Heap.Deref(c.Loader.Object), "name"), nil
		}),
		Made("moduleName", Symbol(module.Name)),
		Made("moduleVersion", Symbol(module.Version)),
		Made("declaringClass", Symbol(c.JavaName())),
		Made("methodName", Symbol(m.Name)),
		Made("fileName", Symbol(c.File.SourceFile())),
		Value("lineNumber", int32(line)),
	}
}
