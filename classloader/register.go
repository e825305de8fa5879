package classloader

import (
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func outOfMetaspace() error { return Throw("OutOfMemoryError", "Metaspace") }

// maxSuperclasses bounds the work for a chain of classes, each of which looks at all those above it.
const maxSuperclasses = 2000

func (c *Class) depth() (superclasses int) {
	for ; c.Super != nil; c = c.Super {
		superclasses++
	}
	return superclasses
}

// register gives a class its ids, its record and its mirror.
func (a *Area) register(t Thread, c *Class, d *Definition) error {
	if c.depth() > maxSuperclasses {
		return Throw("LinkageError", "class %s has more than %d superclasses", c, maxSuperclasses)
	}
	c.area = a
	next := 0
	numbered := a.methods.Append(len(c.Methods), MaxMethods, func(id int) *Method {
		m := &c.Methods[next]
		m.ID, next = MethodID(id), next+1
		return m
	})
	if numbered == 0 || !a.number(c) {
		return outOfMetaspace()
	}
	a.count(c, 1)
	record := c.Record()
	record.Table = mem.Of(a.noAnswers)
	switch {
	case c.Primitive != 0:
		record.Tag = TagPrimitive
	case c.IsInterface():
		record.Tag = TagInterface
	case c.Finalizable:
		record.Tag = TagFinalizable
	}
	if c.Hidden {
		record.Tag |= TagHidden
	}
	if c.IsRecord() {
		record.Tag |= TagRecord
	}
	if c.IsArray() {
		record.Tag = TagArray | Tag(c.Layout.ElementShift)
		if c.Layout.Shape == heap.RefArray {
			record.Tag |= TagRefs
			record.Element = TypeQuestion(c.Element.ID)
		}
	}
	if c.File == nil {
		c.setState(initialized, 0)
	}
	if a.ClassClass == nil {
		a.unmirrored = append(a.unmirrored, c)
		return nil
	}
	return a.makeMirror(t, c, d)
}

// makeMirror lays the static fields out after java.lang.Class's own, and the initialisation lock last.
func (a *Area) makeMirror(t Thread, c *Class, d *Definition) error {
	end, refs := placeFields(c.Fields, true, a.ClassClass.instanceEnd)
	size := heap.WordsFor(int(end))
	if c.Mirror = a.heap.NewPinned(c.Group(), size+1, refs); c.Mirror == heap.Null {
		return outOfMetaspace()
	}
	c.InitLock = c.Mirror + heap.Ref(size)
	a.heap.InitInstance(c.Mirror, a.ClassClass.ID)
	a.heap.InitInstance(c.InitLock, a.Object.ID)
	c.Record().Mirror = c.Mirror
	return t.FillMirror(c, d)
}
