package snapshot

import (
	"fmt"
	"math"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// SiteOf is a frame's method and instruction.
func SiteOf(f vm.Frame) actors.Site { return actors.Site(f.Method.ID)<<32 | actors.Site(f.Index) }

// SiteText implements explore.Describer.
func (w *World) SiteText(site actors.Site) string {
	if site == 0 {
		return ""
	}
	f := w.SiteFrame(site)
	return fmt.Sprintf("%s:%d", f.Method.Class.File.SourceFile(), f.Line())
}

// SiteFrame is the frame of a site that is not zero.
func (w *World) SiteFrame(site actors.Site) vm.Frame {
	return vm.Frame{Routine: w.machine.Routine(w.machine.Area.Method(classloader.MethodID(site >> 32))), Index: int(uint32(site))}
}

// ThreadName implements explore.Describer.
func (w *World) ThreadName(thread int) string { return w.nameOfThread(w.Players[thread].Object) }

// FieldAt is the field at an offset, or nil.
func (w *World) FieldAt(object heap.Ref, offset heap.Offset) *classloader.Field {
	find := func(class *classloader.Class, static bool) *classloader.Field {
		for i := range class.Fields {
			if f := &class.Fields[i]; f.Offset == offset && f.IsStatic() == static {
				return f
			}
		}
		return nil
	}
	area := w.machine.Area
	for class := area.ClassOf(object); class != nil; class = class.Super {
		if f := find(class, false); f != nil {
			return f
		}
	}
	if area.ClassOf(object) == area.ClassClass {
		return find(w.machine.Reflected(object), true)
	}
	return nil
}

func simpleName(class *classloader.Class) string {
	if class.IsArray() {
		return simpleName(class.Element) + "[]"
	}
	return class.Name[strings.LastIndexAny(class.Name, "/$")+1:]
}

// ObjectName numbers the objects of each class as they first come up, and leaves the first one's number out.
func (w *World) ObjectName(object heap.Ref) string {
	if w.named.names == nil {
		w.named = naming{map[heap.Ref]string{heap.Null: "null"}, map[string]int{}}
	}
	name, known := w.named.names[object]
	if !known {
		name = simpleName(w.machine.Area.ClassOf(object))
		if w.named.counts[name]++; w.named.counts[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, w.named.counts[name])
		}
		w.named.names[object] = name
	}
	return name
}

// ForgetNames makes ObjectName begin anew.
func (w *World) ForgetNames() { w.named = naming{} }

type naming struct {
	names  map[heap.Ref]string
	counts map[string]int
}

func (w *World) describe(v actors.Variable) (name string, kind byte) {
	name = w.ObjectName(v.Object)
	switch class := w.machine.Area.ClassOf(v.Object); {
	case v.Offset == actors.PermitOffset:
		return "the permit of " + w.nameOfThread(v.Object), 'I'
	case v.Offset == actors.WakeUpOffset:
		return "the wake-up of " + w.nameOfThread(v.Object), 'I'
	case v.Offset == actors.StartOffset:
		return w.nameOfThread(v.Object), 'I'
	case v.Offset <= 0:
		return name, 'I'
	case class.IsArray():
		return fmt.Sprintf("%s[%d]", strings.Replace(name, "[]", "", 1), (v.Offset-heap.ArrayBase)>>class.Layout.ElementShift), class.Element.Kind()
	}
	f := w.FieldAt(v.Object, v.Offset)
	if f == nil {
		return fmt.Sprintf("%s+%d", name, v.Offset), 'J'
	} else if f.IsStatic() {
		name = simpleName(f.Class)
	}
	return name + "." + f.Name, f.Kind()
}

func (w *World) nameOfThread(object heap.Ref) string {
	if name := w.main.Text(vm.Field[heap.Ref](w.main, object, "name")); name != "" {
		return name
	}
	return w.ObjectName(object)
}

// VariableName implements explore.Describer.
func (w *World) VariableName(v actors.Variable) string {
	name, _ := w.describe(v)
	return name
}

// ValueText implements explore.Describer.
func (w *World) ValueText(v actors.Variable, value uint64) string {
	switch _, kind := w.describe(v); kind {
	case 'L':
		return w.ObjectName(heap.Ref(value))
	case 'Z':
		return fmt.Sprint(value != 0)
	case 'F':
		return fmt.Sprint(math.Float32frombits(uint32(value)))
	case 'D':
		return fmt.Sprint(math.Float64frombits(value))
	case 'J':
		return fmt.Sprint(int64(value))
	default:
		return fmt.Sprint(int32(jmm.Widen(kind, value)))
	}
}
