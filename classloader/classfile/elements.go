package classfile

import "strings"

// AnnotationValues has the strings, enum constants and classes of each element as text.
type AnnotationValues struct {
	descriptor string
	Elements   map[string][]string
	nested     []AnnotationValues
}

// Text is the value of an element, or empty.
func (a AnnotationValues) Text(element string) string { return strings.Join(a.Elements[element], "") }

// Annotations lists the annotations of a type, with those that a container holds in place of it.
func (f *File) Annotations(attributes Attributes, descriptor string) (found []AnnotationValues) {
	for _, attribute := range [...]string{"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"} {
		data, _ := attributes.Find(attribute)
		r := annotationReader{Reader: NewReader(data), pool: &f.Pool}
		for n := r.U2(); n > 0 && !r.Short(); n-- {
			outer := r.annotation(0)
			for _, a := range append(outer.nested, outer) {
				if a.descriptor == descriptor {
					found = append(found, a)
				}
			}
		}
	}
	return found
}

type annotationReader struct {
	Reader
	pool *Pool
}

func (r *annotationReader) annotation(depth int) AnnotationValues {
	a := AnnotationValues{descriptor: r.text(), Elements: map[string][]string{}}
	for n := r.U2(); n > 0 && !r.Short(); n-- {
		r.value(&a, r.text(), depth)
	}
	return a
}

func (r *annotationReader) text() string { return r.pool.UTF8(r.U2()) }

func (r *annotationReader) value(a *AnnotationValues, element string, depth int) {
	switch tag := r.U1(); {
	case depth > maxAnnotationDepth:
		r.overrun()
	case tag == '@':
		a.nested = append(a.nested, r.annotation(depth+1))
	case tag == '[':
		for n := r.U2(); n > 0 && !r.Short(); n-- {
			r.value(a, element, depth+1)
		}
	default:
		if tag == 'e' {
			r.U2()
		}
		a.Elements[element] = append(a.Elements[element], r.text())
	}
}
