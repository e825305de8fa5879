package classloader

import (
	"slices"

	"actorjvm/classloader/classfile"
)

// Dependent is compiled code that relies on the class hierarchy as it was.
type Dependent interface {
	// Stopped reports whether the code can no longer run.
	Stopped() bool
}

// Assumption says that a call of Resolved selects Target on every instance of Class.
type Assumption struct {
	Class            *Class
	Resolved, Target *Method
}

type assumption struct {
	Assumption
	dependent Dependent
}

// maxSubclassesSearched bounds the time that the analysis holds the hierarchy's lock.
const maxSubclassesSearched = 64

// UniqueTarget finds the one method that a virtual call can select on c and its subclasses so far, or nil.
func (c *Class) UniqueTarget(resolved *Method) *Method {
	c.area.hierarchy.Lock()
	defer c.area.hierarchy.Unlock()
	return c.uniqueTarget(resolved)
}

func (c *Class) uniqueTarget(resolved *Method) (target *Method) {
	if c.IsInterface() || c.Super == nil || c.IsArray() {
		return nil
	}
	queue := []*Class{c}
	for i := 0; i < len(queue); i++ {
		next := queue[i]
		restored := next.restoredSubclasses()
		if len(queue)+len(next.subclasses)+len(restored) > maxSubclassesSearched {
			return nil
		}
		queue = append(queue, next.subclasses...)
		for _, id := range restored {
			queue = append(queue, c.area.Class(id))
		}
		if next.Flags.Has(classfile.Abstract) {
			continue
		}
		m, err := next.Select(resolved)
		if err != nil || target != nil && m != target {
			return nil
		}
		target = m
	}
	return target
}

// Assume calls install and registers the dependent, if all its assumptions still hold.
func (a *Area) Assume(assumptions []Assumption, dependent Dependent, install func()) bool {
	a.hierarchy.Lock()
	defer a.hierarchy.Unlock()
	for _, as := range assumptions {
		if as.Class.uniqueTarget(as.Resolved) != as.Target {
			return false
		}
	}
	for _, as := range assumptions {
		as.Class.assumptions = append(as.Class.assumptions, assumption{as, dependent})
	}
	install()
	return true
}

// joinHierarchy adds a new class and returns the dependents that it proves wrong. They stay
// registered until they have stopped, so that a second such class waits for them as well.
func (a *Area) joinHierarchy(c *Class) (broken []Dependent) {
	if c.Super == nil || c.Super.Super == nil {
		return nil
	}
	a.hierarchy.Lock()
	defer a.hierarchy.Unlock()
	c.Super.subclasses = append(c.Super.subclasses, c)
	if c.Flags.Has(classfile.Abstract) {
		return nil
	}
	for super := c.Super; super != nil; super = super.Super {
		super.dropStoppedAssumptions()
		for _, as := range super.assumptions {
			if m, _ := c.Select(as.Resolved); m != as.Target {
				broken = append(broken, as.dependent)
			}
		}
	}
	return broken
}

func (c *Class) dropStoppedAssumptions() {
	c.assumptions = slices.DeleteFunc(c.assumptions, func(as assumption) bool { return as.dependent.Stopped() })
}
