package jcstress

import "actorjvm/classloader/classfile"

func annotationsOf(f *classfile.File, attributes classfile.Attributes, name string) []classfile.AnnotationValues {
	return f.Annotations(attributes, "Lorg/openjdk/jcstress/annotations/"+name+";")
}
