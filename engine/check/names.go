package check

import (
	"fmt"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// inspector reads the heap without being part of the execution.
func (c *Checker) inspector() *vm.Thread { return c.world.Main() }

// nameOf is one line, and numbers the threads that share a name.
func (c *Checker) nameOf(thread heap.Ref) string {
	java := c.inspector()
	given := func(thread heap.Ref) string { return java.Text(vm.Field[heap.Ref](java, thread, "name")) }
	name, earlier := given(thread), 0
	if name == "" {
		// A class's name may lie in the JDK's image, which a finding outlives.
		return strings.Clone(strings.Replace(c.world.ObjectName(thread), "BoundVirtualThread", "VirtualThread", 1))
	}
	for _, t := range c.started() {
		if t.Object == thread && earlier > 0 {
			name = fmt.Sprintf("%s#%d", name, earlier+1)
		} else if t.Object != heap.Null && given(t.Object) == name {
			earlier++
		}
	}
	return strings.Join(strings.Fields(name), " ")
}

func (t *thread) name() string { return t.checker.nameOf(t.Object) }

func methodName(m *classloader.Method) string {
	return classloader.Unqualified(m.Class.Name) + "." + m.Name
}

func (c *Checker) variableName(v actors.Variable) string {
	if v.Object == heap.Null {
		return "memory outside the heap"
	}
	return c.world.VariableName(v)
}

func (c *Checker) valueText(v actors.Variable, value uint64) string {
	if v.Object == heap.Null {
		return fmt.Sprint(value)
	}
	return c.world.ValueText(v, value)
}

func fieldName(f *classloader.Field) string { return classloader.Dotted(f.Class.Name) + "." + f.Name }
