package heap

// Shape says how an object's size and references are found.
type Shape uint8

// The shapes of objects.
const (
	Instance Shape = iota
	PrimitiveArray
	RefArray
)

// Strength says how a java.lang.ref.Reference holds its referent.
type Strength uint8

// Strengths, in the order in which the collector gives them up.
const (
	Strong Strength = iota
	Soft
	Weak
	Final
	Phantom
	strengths
)

// Layout is all that the collector knows of a class.
type Layout struct {
	Shape        Shape
	Strength     Strength
	ElementShift uint8
	Size         Words    // of an instance
	Refs         []Offset // of an instance; a Reference's referent comes first
	Group        *Group   // which every instance keeps alive
}

// strongRefs are the fields of a Reference but its referent.
func (l *Layout) strongRefs() []Offset { return l.Refs[1:] }

// DefineClass registers a layout under a new id, or returns zero when the ids are used up.
func (h *Heap) DefineClass(l Layout) ClassID {
	return ClassID(h.layouts.Append(1, MaxClasses, func(int) Layout { return l }))
}

// Layout is the layout of a class.
func (h *Heap) Layout(class ClassID) *Layout { return &h.layouts.All()[class] }

// SizeOf is the size of an object that is not pinned.
func (h *Heap) SizeOf(r Ref) Words { return h.Layout(h.ClassOf(r)).sizeOf(h.Base, r) }

func (l *Layout) sizeOf(b Base, r Ref) Words {
	if l.Shape == Instance {
		return l.Size
	}
	return ArrayWords(b.Length(r), l.ElementShift)
}

// visitFields passes on the reference slots of an object, and gives its size.
func (h *Heap) visitFields(r Ref, visit func(*Ref)) Words {
	l := h.Layout(h.ClassOf(r))
	for _, at := range l.Refs {
		visit(h.slot(r, at))
	}
	if l.Shape == RefArray {
		elements := h.elements(r)
		for i := range elements {
			visit(&elements[i])
		}
	}
	return l.sizeOf(h.Base, r)
}
