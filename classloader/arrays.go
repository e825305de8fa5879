package classloader

import (
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
)

// ArrayOf is the class of arrays of c.
func (c *Class) ArrayOf(t Thread) (*Class, error) {
	if array := c.LoadedArray(); array != nil {
		return array, nil
	}
	a := c.area
	array := &Class{
		Name: "[" + c.Descriptor(), Element: c, Loader: c.Loader, Super: a.Object, Interfaces: a.arrayTypes,
		Flags:  c.Flags&classfile.Public | classfile.Final | classfile.Abstract,
		Layout: heap.Layout{Shape: heap.RefArray, ElementShift: ShiftOf(c.Kind()), Group: c.Group()},
	}
	if c.Primitive == 'V' || strings.LastIndexByte(array.Name, '[') >= classfile.MaxDimensions {
		return nil, Throw("NoClassDefFoundError", "%s", array.Name)
	}
	if c.Primitive != 0 {
		array.Layout.Shape = heap.PrimitiveArray
	}
	if err := a.register(t, array, &Definition{}); err != nil {
		return nil, err
	}
	if c.array.CompareAndSwap(nil, array) && c.Primitive == 0 {
		c.Record().Tag |= Tag(array.ID.Status())
	}
	return c.array.Load(), nil
}

// LoadedArray is ArrayOf, if that class exists already.
func (c *Class) LoadedArray() *Class {
	if s := &c.area.sleepers; c.array.Load() == nil && int(c.ID) <= len(s.rows) && s.rows[c.ID-1].array != 0 {
		c.array.Store(c.area.restoredClass(s.rows[c.ID-1].array))
	}
	return c.array.Load()
}
