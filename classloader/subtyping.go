package classloader

import (
	"actorjvm/classloader/classfile"
)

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
