package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

// Method handles, invokedynamic and dynamic constants are linked by the library's own
// java.lang.invoke. These are the VM's calls into it.

// upcall runs the static method of MethodHandleNatives that has this name. Its arguments are
// made in order and kept meanwhile. Each int parameter gets the number, which some releases want.
func (t *Thread) upcall(name string, number int32, makers ...func() (heap.Ref, error)) (heap.Ref, error) {
	natives, err := t.BootClass("java/lang/invoke/MethodHandleNatives")
	if err != nil {
		return heap.Null, err
	}
	kept := make([]Handle, len(makers))
	for i, maker := range makers {
		value, err := maker()
		if err != nil {
			return heap.Null, err
		}
		kept[i] = t.Keep(value)
	}
	for i := range natives.Methods {
		if m := &natives.Methods[i]; m.Name == name {
			var args []uint64
			for _, kind := range []byte(t.VM.Routine(m).Params) {
				if kind == 'I' {
					args = append(args, Bits(number))
				} else {
					args, kept = append(args, Bits(kept[0].Get())), kept[1:]
				}
			}
			result, err := t.Call(m, args...)
			return heap.Ref(result), err
		}
	}
	return heap.Null, Throw("NoSuchMethodError", "%s.%s", natives, name)
}

type maker = func() (heap.Ref, error)

func mirrorOf(c *classloader.Class) maker { return func() (heap.Ref, error) { return c.Mirror, nil } }

func (h Handle) maker() (heap.Ref, error) { return h.Get(), nil }

func (t *Thread) nameMaker(name string) maker {
	return func() (heap.Ref, error) { return t.InternedString(name) }
}

// typeMaker resolves a method descriptor to a MethodType, and any other to a Class.
func (t *Thread) typeMaker(user *classloader.Class, descriptor string) maker {
	return func() (heap.Ref, error) {
		if descriptor[0] == '(' {
			params, result := classfile.SplitDescriptor(descriptor)
			return t.upcall("findMethodHandleType", 0, t.typeMaker(user, result), func() (heap.Ref, error) {
				return t.BuildArray(t.VM.Known.ClassArray, len(params), func(i int) (heap.Ref, error) { return t.typeMaker(user, params[i])() })
			})
		}
		class, err := user.ResolveType(t, descriptor)
		if err != nil {
			return heap.Null, err
		}
		return class.Mirror, nil
	}
}

func (t *Thread) computeConstant(c *classloader.Class, index uint16) (heap.Ref, error) {
	pool := &c.File.Pool
	switch pool.Tag(index) {
	case classfile.TagMethodType:
		return t.typeMaker(c, pool.MethodType(index))()
	case classfile.TagMethodHandle:
		kind, member := pool.MethodHandle(index)
		class, name, descriptor := pool.MemberRef(member)
		holder, err := c.ResolveClass(t, class)
		if err == nil && kind >= classfile.RefInvokeVirtual {
			// The library would make an IllegalAccessError of most failures.
			var m *classloader.Method
			if m, err = holder.LinkMethod(t, c, name, descriptor); err == nil {
				err = m.CheckStatic(kind == classfile.RefInvokeStatic)
			}
		}
		if err != nil {
			return heap.Null, err
		}
		return t.upcall("linkMethodHandleConstant", int32(kind), mirrorOf(c), mirrorOf(holder), t.nameMaker(name), t.typeMaker(c, descriptor))
	}
	// A constant may be among its own bootstrap arguments.
	if t.nesting >= maxNesting {
		return heap.Null, errStackOverflow
	}
	t.nesting++
	value, err := t.upcall("linkDynamicConstant", int32(index), t.bootstrapMakers(c, index)...)
	t.nesting--
	return value, err
}

// bootstrapMakers give the caller, bootstrap method, name, type and static arguments of a dynamic entry.
func (t *Thread) bootstrapMakers(c *classloader.Class, index uint16) []maker {
	bootstrap, name, descriptor := c.File.Pool.Dynamic(index)
	method, args := c.File.Bootstrap(bootstrap)
	return []maker{
		mirrorOf(c), func() (heap.Ref, error) { return t.Constant(c, method) }, t.nameMaker(name), t.typeMaker(c, descriptor),
		func() (heap.Ref, error) {
			if len(args) == 0 {
				return heap.Null, nil
			}
			return t.BuildArray(t.VM.Known.ObjectArray, len(args), func(i int) (heap.Ref, error) { return t.Constant(c, args[i]) })
		},
	}
}

// linkAdapter makes an upcall that returns the method to call and leaves its appendix in a last argument.
func (t *Thread) linkAdapter(user *classloader.Class, link *rc.Link, name string, number int32, makers ...maker) error {
	array, err := t.NewArray(t.VM.Known.ObjectArray, 1)
	if err != nil {
		return err
	}
	appendix := t.Keep(array)
	member, err := t.upcall(name, number, append(makers, appendix.maker)...)
	if err != nil {
		return err
	}
	link.Op, link.Target = rc.CallStatic, t.VM.memberTarget(member)
	if value := GetElement[heap.Ref](t, appendix.Get(), 0); value != heap.Null {
		link.Op, link.Appendix = rc.CallAppendix, t.VM.Heap.NewRootIn(user.Group(), value)
	}
	user.Retain(link.Target.Method.Class)
	return link.Target.Method.Class.Initialize(t)
}

func (t *Thread) linkDynamic(b *rc.Body, in *rc.Instr) (*rc.Link, error) {
	link, index := &rc.Link{Count: len(in.Site.Args)}, b.Note(in).Index
	err := t.linkDirectly(b.Method.Class, link, index)
	if err == nil && link.Target == nil {
		err = t.linkAdapter(b.Method.Class, link, "linkCallSite", int32(index), t.bootstrapMakers(b.Method.Class, index)...)
	}
	if err != nil {
		if link.Failure, err = t.linkageFailure(err); link.Failure != nil {
			in.Site.Link.CompareAndSwap(nil, link)
		}
	}
	return link, err
}

// linkPolymorphic links a call of a signature-polymorphic method.
func (vm *VM) linkPolymorphic(t *Thread, link *rc.Link, user *classloader.Class, m *classloader.Method, index uint16) error {
	switch m.Name {
	case "invokeBasic":
		link.Op = rc.CallBasic
	case "linkToStatic":
		link.Op, link.Count = rc.CallLinked, link.Count-1
	case "linkToSpecial":
		link.Op, link.Count = rc.CallLinkedBound, link.Count-1
	case "linkToVirtual", "linkToInterface":
		link.Op, link.Count = rc.CallLinkedVirtual, link.Count-1
	case "linkToNative":
		return Throw("UnsupportedOperationException", "ajvm cannot call foreign functions")
	default:
		if t == nil {
			return classloader.ErrNotLoaded
		}
		_, _, descriptor := user.File.Pool.MemberRef(index)
		return t.linkAdapter(user, link, "linkMethod", int32(classfile.RefInvokeVirtual),
			mirrorOf(user), mirrorOf(m.Class), t.nameMaker(m.Name), t.typeMaker(user, descriptor))
	}
	return nil
}
