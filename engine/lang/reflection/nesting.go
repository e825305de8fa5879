package reflection

import (
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The classes that a class names as its inner and outer classes, its nestmates and its permitted subclasses.

func declaredClasses(c *class) build.Maker {
	var members []uint16
	if c.File != nil {
		for _, row := range c.File.InnerClasses() {
			if c.File.Pool.ClassName(row.Outer) == c.Name {
				members = append(members, row.Inner)
			}
		}
	}
	return poolClasses(c, members)
}

func declaringClass(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	outer, err := t.VM.Reflected(mirror).Declaring(t)
	if outer == nil {
		return heap.Null, err
	}
	return outer.Mirror, nil
}

func enclosingMethod(c *class) build.Maker {
	outer, nameAndType, local := c.File.EnclosingMethod()
	if !local {
		return build.Null
	}
	name, descriptor := c.File.Pool.NameAndType(nameAndType)
	return build.Objects(build.PoolClass(c, outer), build.Symbol(name), build.Symbol(descriptor))
}

func simpleName(c *class) build.Maker {
	row, _ := c.OwnRow()
	return build.Symbol(c.File.Pool.UTF8(row.Name))
}

func nestHost(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	return build.MirrorOf(t.VM.Reflected(mirror).NestHost(t))
}

func areNestMates(t *vm.Thread, a, b heap.Ref) (bool, error) {
	return t.VM.Reflected(a).IsNestmateOf(t, t.VM.Reflected(b))
}

func nestMembers(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	host, err := t.VM.Reflected(mirror).NestHost(t)
	if err != nil {
		return heap.Null, err
	}
	claimed, err := loadable(t, host, host.File.NestMembers())
	if err != nil {
		return heap.Null, err
	}
	members := []*class{host}
	for _, c := range claimed {
		if confirmed, err := c.IsNestmateOf(t, host); err != nil {
			return heap.Null, err
		} else if confirmed {
			members = append(members, c)
		}
	}
	return build.Classes(members, build.Mirror)(t)
}

func permittedSubclasses(t *vm.Thread, mirror heap.Ref) (heap.Ref, error) {
	c := t.VM.Reflected(mirror)
	indices, sealed := c.File.PermittedSubclasses()
	permitted, err := loadable(t, c, indices)
	if !sealed || err != nil {
		return heap.Null, err
	}
	return build.Classes(permitted, build.Mirror)(t)
}

// loadable resolves class entries, and leaves out those that fail for a reason of their own.
func loadable(t *vm.Thread, user *class, indices []uint16) (found []*class, _ error) {
	for _, index := range indices {
		c, err := user.ResolveClass(t, index)
		if err == nil {
			found = append(found, c)
		} else if err := t.Overlook(err); err != nil {
			return nil, err
		}
	}
	return found, nil
}
