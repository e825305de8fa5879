package classloader

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// Class is a loaded class, interface, array class or primitive type.
type Class struct {
	ID         heap.ClassID
	Name       string // internal form: "java/lang/String", "[I", "int"
	Flags      classfile.Flags
	File       *classfile.File // nil for arrays and primitives
	Source     string          // where the file came from, if its loader said
	Loader     *Loader
	Super      *Class
	Interfaces []*Class
	Element    *Class // of an array class
	Primitive  byte   // the descriptor letter of a primitive type, else zero
	Fields     []Field
	Methods    []Method

	// Mirror is the pinned java.lang.Class, which also holds the static fields.
	Mirror heap.Ref
	// InitLock is a pinned object whose monitor is the initialisation lock of JVMS 5.5.
	InitLock heap.Ref
	// Layout is how instances lie in the heap.
	Layout heap.Layout
	// Hidden classes are in no loader's table.
	Hidden bool
	// Privileged classes have their VM annotations honoured.
	Privileged  bool
	Finalizable bool

	// InitFailure describes what the initialiser threw. Thread.RunInitializer sets it.
	InitFailure *Error

	area        *Area
	fromImage   bool
	skipsChecks bool // a generated reflection accessor
	instanceEnd heap.Offset
	fileSize    int
	array       atomic.Pointer[Class]
	members     atomic.Pointer[memberIndex]
	nestHost    atomic.Pointer[Class]
	state       atomic.Uint32 // an initState
	verified    atomic.Bool

	subclasses  []*Class     // guarded by area.hierarchy
	assumptions []assumption // guarded by area.hierarchy

	mu       sync.Mutex
	failures map[uint16]*Error
	admitted map[string]bool // the packages that the guard has let it name
	answers  answers
}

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

// ShiftOf is the base-2 logarithm of a kind's size in bytes.
func ShiftOf(kind byte) uint8 {
	switch kind {
	case 'Z', 'B':
		return 0
	case 'C', 'S':
		return 1
	case 'J', 'D':
		return 3
	default:
		return 2
	}
}

// IsStatic reports whether the field belongs to its class.
func (f *Field) IsStatic() bool { return f.Flags.Has(classfile.Static) }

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

// IsInterface reports whether c is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Has(classfile.Interface) }

// IsArray reports whether c is an array class.
func (c *Class) IsArray() bool { return c.Element != nil }

// Kind is the descriptor letter of c's values, with L for every reference.
func (c *Class) Kind() byte {
	if c.Primitive != 0 {
		return c.Primitive
	}
	return 'L'
}

// Innermost is the class left when every array dimension is taken off.
func (c *Class) Innermost() *Class {
	for c.Element != nil {
		c = c.Element
	}
	return c
}

// Descriptor is the field descriptor of c.
func (c *Class) Descriptor() string {
	switch {
	case c.Primitive != 0:
		return string(c.Primitive)
	case c.IsArray():
		return c.Name
	default:
		return "L" + c.Name + ";"
	}
}

// JavaName is what Class.getName returns.
func (c *Class) JavaName() string {
	name := Dotted(c.Name)
	if c.Innermost().Hidden {
		at := strings.LastIndexByte(name, hiddenMark)
		return name[:at] + "/" + name[at+1:]
	}
	return name
}

func (c *Class) String() string { return c.JavaName() }

// Package is the internal name of c's package.
func (c *Class) Package() string { return PackageOf(c.Innermost().Name) }

// PackageOf is the package part of an internal class name.
func PackageOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// FieldNamed finds a field of c or a superclass by name alone.
func (c *Class) FieldNamed(name string) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if f := &c.Fields[i]; f.Name == name {
				return f
			}
		}
	}
	return nil
}

// IsSubclassOf reports whether other is c or one of its superclasses.
func (c *Class) IsSubclassOf(other *Class) bool {
	for ; c != nil; c = c.Super {
		if c == other {
			return true
		}
	}
	return false
}

// IsSubtypeOf reports whether a value of type c can be assigned to type other.
func (c *Class) IsSubtypeOf(other *Class) bool {
	switch {
	case c == other:
		return true
	case other.IsArray():
		return c.IsArray() && c.Element.IsSubtypeOf(other.Element)
	case !other.IsInterface():
		return c.IsSubclassOf(other)
	}
	if answer, known := c.Record().Recall(TypeQuestion(other.ID)); known {
		return answer != 0
	}
	result := c.Super != nil && c.Super.IsSubtypeOf(other)
	for _, i := range c.Interfaces {
		result = result || i.IsSubtypeOf(other)
	}
	c.LearnType(other, result)
	return result
}

// HasNoSubtypes reports whether only instances of c itself belong to type c.
func (c *Class) HasNoSubtypes() bool { return c.Innermost().Flags.Has(classfile.Final) }
