package reflection

import (
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// A ConstantPool holds its class's mirror. Only the entries that annotations can name are readable.

func constantPool(c *class) build.Maker {
	return build.Object("jdk/internal/reflect/ConstantPool", build.Value("constantPoolOop", c.Mirror))
}

func poolNatives() []vm.Native {
	return []vm.Native{
		vm.Func2("getSize0", func(t *vm.Thread, _, mirror heap.Ref) (int32, error) {
			return int32(t.VM.Reflected(mirror).File.Pool.Len()), nil
		}),
		entry("getIntAt0", classfile.TagInteger, number[int32]),
		entry("getLongAt0", classfile.TagLong, number[int64]),
		entry("getFloatAt0", classfile.TagFloat, number[float32]),
		entry("getDoubleAt0", classfile.TagDouble, number[float64]),
		entry("getStringAt0", classfile.TagString, (*vm.Thread).Constant),
		entry("getClassAt0", classfile.TagClass, (*vm.Thread).Constant),
		entry("getUTF8At0", classfile.TagUTF8, func(t *vm.Thread, c *class, index uint16) (heap.Ref, error) {
			return t.NewString(c.File.Pool.UTF8(index))
		}),
	}
}

func number[T vm.Value](_ *vm.Thread, c *class, index uint16) (T, error) {
	return vm.As[T](c.File.Pool.Bits(index)), nil
}

func entry[T vm.Value](name string, tag classfile.Tag, read func(*vm.Thread, *class, uint16) (T, error)) vm.Native {
	return vm.Func3(name, func(t *vm.Thread, _, mirror heap.Ref, index int32) (none T, _ error) {
		c := t.VM.Reflected(mirror)
		switch pool := &c.File.Pool; {
		case index <= 0 || int(index) >= pool.Len():
			return none, illegalArgument("Constant pool index out of bounds")
		case pool.Tag(uint16(index)) != tag:
			return none, illegalArgument("Wrong type at constant pool index")
		}
		return read(t, c, uint16(index))
	})
}
