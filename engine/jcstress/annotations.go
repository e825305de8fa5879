package jcstress

import (
	"strings"

	"actorjvm/classloader/classfile"
)

const annotationPackage = "Lorg/openjdk/jcstress/annotations/"

// annotation has the strings, enum constants and classes of each element as text.
type annotation struct {
	name     string // without its package if that is jcstress's
	elements map[string][]string
	nested   []annotation
}

func (a annotation) text(element string) string { return strings.Join(a.elements[element], "") }

// annotationsOf lists annotations, with those that a container holds in place of it.
func annotationsOf(f *classfile.File, attributes classfile.Attributes, name string) (found []annotation) {
	for _, attribute := range [...]string{"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"} {
		data, _ := attributes.Find(attribute)
		r := annotationReader{Reader: classfile.NewReader(data), pool: &f.Pool}
		for n := r.U2(); n > 0 && !r.Short(); n-- {
			outer := r.annotation(0)
			for _, a := range append(outer.nested, outer) {
				if a.name == name {
					found = append(found, a)
				}
			}
		}
	}
	return found
}

type annotationReader struct {
	classfile.Reader
	pool *classfile.Pool
}

// maxNesting is more than any annotation of jcstress has.
const maxNesting = 32

func (r *annotationReader) annotation(depth int) annotation {
	a := annotation{name: strings.TrimSuffix(strings.TrimPrefix(r.text(), annotationPackage), ";"), elements: map[string][]string{}}
	for n := r.U2(); n > 0 && !r.Short(); n-- {
		r.value(&a, r.text(), depth)
	}
	return a
}

func (r *annotationReader) text() string { return r.pool.UTF8(r.U2()) }

func (r *annotationReader) value(a *annotation, element string, depth int) {
	switch tag := r.U1(); {
	case depth > maxNesting:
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
		a.elements[element] = append(a.elements[element], r.text())
	}
}
