package classloader

import (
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
	declaring   atomic.Pointer[Class] // itself if it is no member
	state       atomic.Uint32         // an initState
	verified    atomic.Bool

	subclasses  []*Class     // guarded by area.hierarchy
	assumptions []assumption // guarded by area.hierarchy

	mu       sync.Mutex
	failures map[uint16]*Error
	admitted map[string]bool // the packages that the guard has let it name
	answers  answers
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

// IsRecord reports whether c is a record class (JLS 8.10).
func (c *Class) IsRecord() bool {
	if c.Super == nil || c.Super.Name != "java/lang/Record" || !c.Flags.Has(classfile.Final) {
		return false
	}
	_, has := c.File.RecordComponents()
	return has
}
