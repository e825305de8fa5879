package hprof

import (
	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// heldName is HotSpot's name for the made-up static field that leads to a class's constants.
const heldName = "<resolved_references>"

// A shape is a class's instance fields in the dump's order: its own, then its superclass's.
type shape struct {
	fields []*classloader.Field
	own    int
	size   int
}

func (d *dump) shapeOf(class *classloader.Class) *shape {
	if known := d.shapes[class]; known != nil {
		return known
	}
	s := new(shape)
	for c := class; c != nil; c = c.Super {
		for i := range c.Fields {
			if f := &c.Fields[i]; !f.IsStatic() {
				s.fields, s.size = append(s.fields, f), s.size+sizeOf(f.Kind())
			}
		}
		if c == class {
			s.own = len(s.fields)
		}
	}
	d.shapes[class] = s
	return s
}

// mirrorName names a field of java.lang.Class. The format has no place for those, so they pass as static fields.
func mirrorName(f *classloader.Field) string { return "<" + f.Name + ">" }

func (d *dump) loadClasses() {
	d.name(heldName)
	for _, f := range d.shapeOf(d.Area.ClassClass).fields {
		d.name(mirrorName(f))
	}
	for _, class := range d.Area.Classes() {
		if class.Primitive != 0 || class.Mirror == heap.Null {
			continue // a primitive type is only an instance of java.lang.Class
		}
		for i := range class.Fields {
			d.name(class.Fields[i].Name)
		}
		d.classes = append(d.classes, class)
		d.serials[class.Mirror] = uint32(len(d.classes))
		d.reached.Add(class.Mirror)
		name := d.name(class.Name)
		d.record(tagLoadClass, 8+2*idSize)
		d.u4(d.serials[class.Mirror])
		d.id(idOf(class.Mirror))
		d.u4(noStack)
		d.id(name)
	}
}

func (d *dump) class(class *classloader.Class) {
	var super heap.Ref
	if class.Super != nil {
		super = class.Super.Mirror
	}
	shape := d.shapeOf(class)
	d.entry(tagClass)
	d.id(idOf(class.Mirror))
	d.u4(noStack)
	d.id(idOf(super))
	d.id(d.reach(d.Heap.Deref(class.Loader.Object)))
	for range 4 { // the signers and the protection domain, which are among the mirror's fields, and two reserved
		d.id(0)
	}
	d.u4(uint32(shape.size))
	d.u2(0) // constants
	d.statics(class)
	d.u2(uint16(shape.own))
	for _, f := range shape.fields[:shape.own] {
		d.id(d.name(f.Name))
		d.u1(typeOf(f.Kind()))
	}
}

func (d *dump) statics(class *classloader.Class) {
	var fields []*classloader.Field
	for i := range class.Fields {
		if f := &class.Fields[i]; f.IsStatic() {
			fields = append(fields, f)
		}
	}
	declared := len(fields)
	for _, f := range d.shapeOf(d.Area.ClassClass).fields {
		if f.Kind() == 'L' && *mem.At[heap.Ref](d.Heap.Field(class.Mirror, f.Offset)) != heap.Null {
			fields = append(fields, f)
		}
	}
	fields = fields[:min(len(fields), mostStatics-1)]
	if group := class.Group(); group == nil {
		d.u2(uint16(len(fields)))
	} else {
		if d.groups[group] == 0 {
			d.groups[group] = d.newID()
		}
		d.u2(uint16(len(fields) + 1))
		d.id(d.name(heldName))
		d.u1(typeOf('L'))
		d.id(d.groups[group])
	}
	for i, f := range fields {
		if i < declared {
			d.id(d.name(f.Name))
		} else {
			d.id(d.name(mirrorName(f)))
		}
		d.u1(typeOf(f.Kind()))
		d.value(f.Kind(), d.Heap.Field(class.Mirror, f.Offset))
	}
}

const mostStatics = 1<<16 - 1

// heldByGroups writes what each group holds as an array that its classes refer to. As roots, these objects would
// hide what keeps a class loader alive.
func (d *dump) heldByGroups() {
	arrayClass := d.Area.Object.LoadedArray()
	for group, array := range d.groups {
		held := d.Held(group)
		d.array(array, arrayClass, len(held), func(i int) { d.id(d.reach(held[i])) })
	}
}
