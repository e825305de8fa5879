package build

import (
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// unsafeMethod builds the accesses of jdk.internal.misc.Unsafe. args[0] is the Unsafe itself.
func (b *builder) unsafeMethod(j *join, target *rc.Body, args []*ir.Value) {
	name := target.Method.Name
	switch name {
	case "loadFence", "loadLoadFence":
		b.fence(j, jmm.Acquire)
		return
	case "storeFence", "storeStoreFence":
		b.fence(j, jmm.Release)
		return
	case "fullFence":
		b.fence(j, jmm.Volatile)
		return
	case "copyMemory0", "setMemory0":
		b.unsafeBulk(j, args[1:])
		return
	case "allocateInstance":
		class := b.reflected(args[1])
		if class != nil && class.IsInitialized() && !class.Flags.Has(classfile.Abstract|classfile.Interface) && class != b.Area.ClassClass {
			b.complete(j, b.allocate(class))
		}
		return
	}
	op, access, values := parseAccess(name)
	if op == ir.Invalid || len(args) != 3+values || !strings.HasPrefix(target.Params, "LLJ") {
		return
	}
	object, offset := args[1], args[2]
	access.Raw, access.Absolute = true, access.Kind != 'L' && !b.factsOf(object).NonNull
	access.InData = access.Kind != 'L' && (object.Is(0) || b.arrayClass(object) != nil)
	v := b.memory(op, access, 0, append([]*ir.Value{object, offset}, args[3:]...)...)
	switch {
	case op == ir.Store:
		v = nil
	case access.Kind == 'Z':
		v = b.choose(ir.Ne, v, b.Int(0), b.Int(1), b.Int(0))
	}
	b.complete(j, v)
}

// offsetInArray turns an offset of Unsafe's into one that Copy and the kernels take. They count
// from an array's first element, and for null from where that would be, at the heap's base.
func (b *builder) offsetInArray(object, offset *ir.Value) *ir.Value {
	first := int64(heap.ArrayBase)
	return b.minus(offset, b.choose(ir.Eq, object, b.null(), b.Const(ir.Long, int64(b.vm.Heap.Base)+first), b.Const(ir.Long, first)))
}

// unsafeBulk builds copyMemory0 and setMemory0. Their callers have checked that any object is an array of primitives.
func (b *builder) unsafeBulk(j *join, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	object, offset := args[0], b.offsetInArray(args[0], args[1])
	small := func(size *ir.Value) bool { return p.needs(ir.BelowEq, size, b.Const(ir.Long, maxBulk)) }
	switch copying := len(args) == 5; {
	case copying && small(args[4]):
		b.add(ir.Copy, ir.Void, args[2], b.offsetInArray(args[2], args[3]), object, offset, args[4])
	case !copying && small(args[2]):
		b.kernel(ir.Fill, ir.Void, object, offset, b.repeated(args[3], 0), b.Int(0), args[2])
	}
	b.complete(j, nil)
}

func (b *builder) fence(j *join, mode jmm.Mode) {
	b.add(ir.Fence, ir.Void).Mode = mode
	b.complete(j, nil)
}

// parseAccess reads a name such as getIntAcquire. values is how many the method takes after the address.
func parseAccess(name string) (op ir.Op, access ir.Access, values int) {
	for _, verb := range [...]struct {
		prefix string
		op     ir.Op
		values int
	}{
		{"getAndAdd", ir.FetchAdd, 1}, {"getAndSet", ir.Exchange, 1}, {"get", ir.Load, 0}, {"put", ir.Store, 1},
		{"compareAndSet", ir.CompareAndSwap, 2}, {"weakCompareAndSet", ir.CompareAndSwap, 2}, {"compareAndExchange", ir.CompareExchange, 2},
	} {
		if rest, found := strings.CutPrefix(name, verb.prefix); found {
			op, values, name = verb.op, verb.values, rest
			break
		}
	}
	for i, noun := range [...]string{"Int", "Long", "Reference", "Boolean", "Byte", "Char", "Short", "Float", "Double"} {
		if rest, found := strings.CutPrefix(name, noun); found && (op <= ir.Store || i < 3) {
			access.Kind, name = "IJLZBCSFD"[i], rest
			break
		}
	}
	mode, known := map[string]jmm.Mode{
		"": jmm.Plain, "Plain": jmm.Plain, "Unaligned": jmm.Plain,
		"Opaque": jmm.Opaque, "Acquire": jmm.Acquire, "Release": jmm.Release, "Volatile": jmm.Volatile,
	}[name]
	if access.Mode = mode; !known || access.Kind == 0 {
		op = ir.Invalid
	}
	return op, access, values
}
