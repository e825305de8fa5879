package classfile

// Annotations are not format-checked (JVMS 4.8), so hostile nesting is cut off here.
const maxAnnotationDepth = 64

// HasAnnotation reports whether a run-time visible annotation has the given type descriptor.
// The search ends at the first malformed annotation.
func (a Attributes) HasAnnotation(descriptor string) bool {
	r, _ := a.open("RuntimeVisibleAnnotations")
	for n := r.U2(); n > 0 && r.left() > 0; n-- {
		if a.pool.UTF8(r.U2()) == descriptor {
			return true
		}
		r.skipElementPairs(0)
	}
	return false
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
