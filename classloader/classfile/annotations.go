package classfile

import (
	"slices"
	"strings"
)

// Annotations are not format-checked (JVMS 4.8), so hostile nesting is cut off here.
const maxAnnotationDepth = 64

// AnnotationValues has the strings, enum constants and classes of each element as text.
type AnnotationValues struct {
	descriptor string
	Elements   map[string][]string
	nested     []AnnotationValues
}

// Text is the value of an element, or empty.
func (a AnnotationValues) Text(element string) string { return strings.Join(a.Elements[element], "") }

// HasAnnotation reports whether a run-time visible annotation has the given type descriptor.
func (a Attributes) HasAnnotation(descriptor string) bool {
	return slices.Contains(a.AnnotationTypes(), descriptor)
}

// AnnotationTypes lists the type descriptors of the run-time visible annotations, up to the first malformed one.
func (a Attributes) AnnotationTypes() (descriptors []string) {
	a.eachAnnotation("RuntimeVisibleAnnotations", func(v AnnotationValues) { descriptors = append(descriptors, v.descriptor) })
	return descriptors
}

// Annotations lists the annotations of a type, with those that a container holds in place of it.
func (a Attributes) Annotations(descriptor string) (found []AnnotationValues) {
	for _, attribute := range [...]string{"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"} {
		a.eachAnnotation(attribute, func(outer AnnotationValues) { found = append(append(found, outer.nested...), outer) })
	}
	return slices.DeleteFunc(found, func(v AnnotationValues) bool { return v.descriptor != descriptor })
}

func (a Attributes) eachAnnotation(attribute string, visit func(AnnotationValues)) {
	data, _ := a.Find(attribute)
	r := annotationReader{NewReader(data), a.pool}
	for n := r.U2(); n > 0 && r.left() > 0; n-- {
		visit(r.annotation(0))
	}
}

type annotationReader struct {
	Reader
	pool *Pool
}

func (r *annotationReader) annotation(depth int) AnnotationValues {
	a := AnnotationValues{descriptor: r.text()}
	for n := r.U2(); n > 0 && !r.short; n-- {
		r.value(&a, r.text(), depth)
	}
	return a
}

func (r *annotationReader) text() string { return r.pool.UTF8(r.U2()) }

func (r *annotationReader) value(a *AnnotationValues, element string, depth int) {
	switch tag := r.U1(); {
	case depth > maxAnnotationDepth || strings.IndexByte("BCDFIJSZsce@[", tag) < 0:
		r.overrun()
	case tag == '@':
		a.nested = append(a.nested, r.annotation(depth+1))
	case tag == '[':
		for n := r.U2(); n > 0 && !r.short; n-- {
			r.value(a, element, depth+1)
		}
	default:
		if tag == 'e' {
			r.U2() // the enum's type
		}
		if a.Elements == nil {
			a.Elements = map[string][]string{}
		}
		a.Elements[element] = append(a.Elements[element], r.text())
	}
}
