package verify

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader/classfile"
)

type kind uint16

// The kinds up to uninitialized have the numbers of their tags in a StackMapTable.
const (
	top kind = iota
	integer
	float
	double
	long
	null
	uninitializedThis
	reference
	uninitialized
	returnAddress
	upperHalf // of a long or double on the stack; among the locals that slot is top
)

// vtype is a verification type (JVMS 4.10.1.2). The zero value is top.
type vtype struct {
	kind       kind
	dimensions uint16
	// id numbers the name of a reference's class or element type. It is the bci of the new instruction for an
	// uninitialized object, and the subroutine's first bci for a return address.
	id uint32
}

func (t vtype) isWide() bool          { return t.kind == long || t.kind == double }
func (t vtype) isArray() bool         { return t.dimensions > 0 }
func (t vtype) isUninitialized() bool { return t.kind == uninitialized || t.kind == uninitializedThis }
func (t vtype) isInitialized() bool   { return t.kind == reference || t.kind == null }

// objectDimensions is how often the type can be indexed and still give an object.
func (t vtype) objectDimensions() uint16 {
	if t.id < objectID {
		return t.dimensions - 1
	}
	return t.dimensions
}

func (t vtype) component() vtype {
	t.dimensions--
	return t
}

// primitives holds the element types of primitive arrays, whose name ids are their positions here.
const primitives = "ZBCSIJFD"

const objectID = uint32(len(primitives))

func objectArray(dimensions uint16) vtype { return vtype{reference, dimensions, objectID} }
func object() vtype                       { return objectArray(0) }

func primitiveArray(letter byte) vtype {
	return vtype{reference, 1, uint32(strings.IndexByte(primitives, letter))}
}

// letterType is the type on the stack of a descriptor's letter.
func letterType(letter byte) vtype {
	switch letter {
	case 'J':
		return vtype{kind: long}
	case 'F':
		return vtype{kind: float}
	case 'D':
		return vtype{kind: double}
	case 'L':
		return object()
	}
	return vtype{kind: integer}
}

// names numbers the class names of one file, and remembers the classes loaded for them.
type names struct {
	ids     map[string]uint32
	entries []named
}

type named struct {
	name   string
	loaded Type
}

func newNames() names {
	n := names{ids: make(map[string]uint32, 32), entries: make([]named, objectID, 48)}
	n.id(classfile.ObjectName)
	return n
}

func (n *names) id(name string) uint32 {
	id, ok := n.ids[name]
	if !ok {
		id = uint32(len(n.entries))
		n.ids[name], n.entries = id, append(n.entries, named{name: name})
	}
	return id
}

// idOf numbers a superclass. Its name may mean another class to the loader, or none, so it is not looked up by that.
func (n *names) idOf(class Type) uint32 {
	if class.Super() == nil {
		return objectID
	}
	id := slices.IndexFunc(n.entries, func(e named) bool { return e.loaded == class })
	if id < 0 {
		id, n.entries = len(n.entries), append(n.entries, named{class.Name(), class})
	}
	return uint32(id)
}

func (v *verifier) nameOf(t vtype) string { return v.names.entries[t.id].name }

func (v *verifier) fieldType(descriptor string) vtype {
	v.steps -= len(descriptor) / 8
	dimensions := classfile.Dimensions(descriptor)
	element := descriptor[dimensions:]
	switch {
	case element[0] == 'L':
		return vtype{reference, uint16(dimensions), v.names.id(classfile.ClassNameOf(element))}
	case dimensions > 0:
		return vtype{reference, uint16(dimensions), primitiveArray(element[0]).id}
	}
	return letterType(element[0])
}

func (v *verifier) classType(name string) vtype {
	if classfile.Dimensions(name) > 0 {
		return v.fieldType(name)
	}
	v.steps -= len(name) / 8
	return vtype{reference, 0, v.names.id(name)}
}

// classAt is the type of a Class entry.
func (v *verifier) classAt(index uint16) vtype {
	if name := v.pool.ClassName(index); name != v.file.Name {
		return v.classType(name)
	}
	return v.this
}

func (v *verifier) show(t vtype) string {
	switch brackets := strings.Repeat("[", int(t.dimensions)); {
	case t.kind == uninitialized:
		return fmt.Sprintf("uninitialized %d", t.id)
	case t.kind != reference:
		return [...]string{"top", "integer", "float", "double", "long", "null", "uninitializedThis",
			returnAddress: "returnAddress", upperHalf: "half of a long or double"}[t.kind]
	case t.id < objectID:
		return "'" + brackets + primitives[t.id:t.id+1] + "'"
	case t.isArray():
		return "'" + brackets + "L" + v.nameOf(t) + ";'"
	}
	return "'" + v.nameOf(t) + "'"
}
