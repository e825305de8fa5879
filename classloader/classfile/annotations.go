package classfile

import "slices"

// Annotations are not format-checked (JVMS 4.8), so hostile nesting is cut off here.
const maxAnnotationDepth = 64

// HasAnnotation reports whether a run-time visible annotation has the given type descriptor.
func (a Attributes) HasAnnotation(descriptor string) bool {
	return slices.Contains(a.AnnotationTypes(), descriptor)
}

// AnnotationTypes lists the type descriptors of the run-time visible annotations, up to the first malformed one.
func (a Attributes) AnnotationTypes() (descriptors []string) {
	r, _ := a.open("RuntimeVisibleAnnotations")
	for n := r.U2(); n > 0 && r.left() > 0; n-- {
		descriptors = append(descriptors, a.pool.UTF8(r.U2()))
		r.skipElementPairs(0)
	}
	return descriptors
}

func (r *Reader) skipElementPairs(depth int) {
	for n := r.U2(); n > 0 && !r.short; n-- {
		r.U2()
		r.skipElementValue(depth)
	}
}

func (r *Reader) skipElementValue(depth int) {
	if depth > maxAnnotationDepth {
		r.overrun()
	}
	switch r.U1() {
	case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z', 's', 'c':
		r.U2()
	case 'e':
		r.u4()
	case '@':
		r.U2()
		r.skipElementPairs(depth + 1)
	case '[':
		for n := r.U2(); n > 0 && !r.short; n-- {
			r.skipElementValue(depth + 1)
		}
	default:
		r.overrun()
	}
}
