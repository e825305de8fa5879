package reflection

import (
	"slices"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// A ConstantPool holds its class's mirror. Annotations read its numbers and texts, and libraries that want
// the types of a lambda read the methods that its class calls.

func constantPool(c *class) build.Maker {
	return build.Object("jdk/internal/reflect/ConstantPool", build.Value("constantPoolOop", c.Mirror))
}

func poolNatives() []vm.Native {
	return []vm.Native{
		vm.Func2("getSize0", func(t *vm.Thread, _, mirror heap.Ref) (int32, error) {
			return int32(t.VM.Reflected(mirror).File.Pool.Len()), nil
		}),
		entry("getIntAt0", number[int32], classfile.TagInteger),
		entry("getLongAt0", number[int64], classfile.TagLong),
		entry("getFloatAt0", number[float32], classfile.TagFloat),
		entry("getDoubleAt0", number[float64], classfile.TagDouble),
		entry("getStringAt0", (*vm.Thread).Constant, classfile.TagString),
		entry("getClassAt0", (*vm.Thread).Constant, classfile.TagClass),
		entry("getMethodAt0", methodAt, classfile.TagMethodref, classfile.TagInterfaceMethodref),
		entry("getMemberRefInfoAt0", memberNamesAt, classfile.TagFieldref, classfile.TagMethodref, classfile.TagInterfaceMethodref),
		entry("getUTF8At0", func(t *vm.Thread, c *class, index uint16) (heap.Ref, error) {
			return t.NewString(c.File.Pool.UTF8(index))
		}, classfile.TagUTF8),
	}
}

func number[T vm.Value](_ *vm.Thread, c *class, index uint16) (T, error) {
	return vm.As[T](c.File.Pool.Bits(index)), nil
}

func methodAt(t *vm.Thread, c *class, index uint16) (heap.Ref, error) {
	_, m, err := c.ResolveMethod(t, index)
	if err != nil {
		return heap.Null, err
	}
	return newExecutable(m)(t)
}

func memberNamesAt(t *vm.Thread, c *class, index uint16) (heap.Ref, error) {
	holder, name, descriptor := c.File.Pool.MemberRef(index)
	return build.Strings([]string{c.File.Pool.ClassName(holder), name, descriptor})(t)
}

func entry[T vm.Value](name string, read func(*vm.Thread, *class, uint16) (T, error), tags ...classfile.Tag) vm.Native {
	return vm.Func3(name, func(t *vm.Thread, _, mirror heap.Ref, index int32) (none T, _ error) {
		c := t.VM.Reflected(mirror)
		switch pool := &c.File.Pool; {
		case index <= 0 || int(index) >= pool.Len():
			return none, illegalArgument("Constant pool index out of bounds")
		case !slices.Contains(tags, pool.Tag(uint16(index))):
			return none, illegalArgument("Wrong type at constant pool index")
		}
		return read(t, c, uint16(index))
	})
}
