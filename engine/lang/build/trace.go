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
	var filler TraceFiller
	return Array(TraceElement, frames, func(f vm.Frame) Maker {
		return func(t *vm.Thread) (heap.Ref, error) {
			element, err := Object(TraceElement)(t)
			if err != nil {
				return heap.Null, err
			}
			return filler.Fill(t, element, f.Method, f.Line())
		}
	})
}

// TraceFiller fills the elements of one stack trace. It looks up once what they share. The zero value is ready.
type TraceFiller struct {
	classAt, loaderAt, lineAt heap.Offset
	loaderNameAt              heap.Offset // in a ClassLoader
	// symbols are the method's name, and then those that go with class.
	symbols [5]struct {
		at   heap.Offset
		text string
	}
	class *classloader.Class
}

func (f *TraceFiller) prepare(t *vm.Thread, element heap.Ref, m *classloader.Method) {
	if f.class == nil {
		f.classAt, f.loaderAt, f.lineAt = t.OffsetOf(element, "declaringClassObject"), t.OffsetOf(element, "classLoaderName"), t.OffsetOf(element, "lineNumber")
		f.loaderNameAt = t.VM.Known.ClassLoader.FieldNamed("name").Offset
		for i, name := range [...]string{"methodName", "declaringClass", "fileName", "moduleName", "moduleVersion"} {
			f.symbols[i].at = t.OffsetOf(element, name)
		}
	}
	if f.symbols[0].text = m.Name; f.class != m.Class {
		f.class = m.Class
		module := f.class.Module()
		for i, text := range [...]string{f.class.JavaName(), f.class.File.SourceFile(), module.Name, module.Version} {
			f.symbols[1+i].text = text
		}
	}
}

// Fill describes a line of a method in a new StackTraceElement, and returns where that is afterwards.
func (f *TraceFiller) Fill(t *vm.Thread, element heap.Ref, m *classloader.Method, line int) (heap.Ref, error) {
	defer t.Release(t.Mark())
	f.prepare(t, element, m)
	vm.Set(t, element, f.classAt, m.Class.Mirror)
	vm.Set(t, element, f.lineAt, int32(line))
	if loader := m.Class.Loader; !loader.IsBoot() {
		vm.Set(t, element, f.loaderAt, vm.Get[heap.Ref](t, t.VM.Heap.Deref(loader.Object), f.loaderNameAt))
	}
	kept := t.Keep(element)
	for _, symbol := range f.symbols {
		if symbol.text != "" {
			value, err := t.InternedString(symbol.text)
			if err != nil {
				return heap.Null, err
			}
			vm.Set(t, kept.Get(), symbol.at, value)
		}
	}
	return kept.Get(), nil
}
