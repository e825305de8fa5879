package classloader

import (
	"fmt"
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// MethodID names a method in side tables. Zero is no method.
type MethodID uint32

// Method is a declared method.
type Method struct {
	*classfile.Member
	Class *Class
	ID    MethodID
}

// Field is a declared field, or one that the VM added.
type Field struct {
	*classfile.Member
	Class *Class
	// Offset is within an instance, or for a static field within the mirror.
	Offset   heap.Offset
	Injected bool
}

// Kind is the field's descriptor letter, with L for every reference.
func (f *Field) Kind() byte { return classfile.Letter(f.Descriptor) }

// IsStatic reports whether the field belongs to its class.
func (f *Field) IsStatic() bool { return f.Flags.Has(classfile.Static) }

// IsConstant reports whether a static field has its last value. System's streams are final, but natives set them.
func (f *Field) IsConstant() bool {
	return f.IsStatic() && f.Flags.Has(classfile.Final) && f.Class.IsInitialized() && f.Class.Name != "java/lang/System"
}

// IsStatic reports whether the method has no receiver.
func (m *Method) IsStatic() bool { return m.Flags.Has(classfile.Static) }

// IsBound reports whether every call of m runs m itself.
func (m *Method) IsBound() bool {
	return m.Flags.Has(classfile.Static|classfile.Private|classfile.Final) ||
		m.Class.Flags.Has(classfile.Final) || m.Name == "<init>"
}

// Annotated reports whether the method carries a VM annotation that counts.
func (m *Method) Annotated(descriptor string) bool {
	return m.Class.Privileged && m.Attributes.HasAnnotation(descriptor)
}

func (m *Method) String() string { return m.Class.JavaName() + "." + m.Name + m.Descriptor }

// Declaration is the method as error messages show it: "int a.B.m(long)".
func (m *Method) Declaration() string {
	return declaration(m.Class.JavaName()+"."+m.Name, m.Descriptor)
}

func declaration(name, descriptor string) string {
	params, result := classfile.SplitDescriptor(descriptor)
	for i, p := range params {
		params[i] = classfile.SourceName(p)
	}
	return fmt.Sprintf("%s %s(%s)", classfile.SourceName(result), name, strings.Join(params, ", "))
}
