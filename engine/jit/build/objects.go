package build

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// requireInitialized lets only threads that may use a class go on.
func (b *builder) requireInitialized(class *classloader.Class) {
	if class.IsInitialized() {
		return
	}
	ready := b.add(ir.Ready, ir.Int)
	ready.Subject = class
	b.guard(ir.Ne, ready, b.Int(0), rc.SeenReached)
}

func (b *builder) field(in *rc.Instr) {
	s := b.scope
	field, err := b.vm.ResolveField(nil, s.body, in)
	if err != nil {
		b.unresolved()
		return
	}
	object := s.regs[in.B]
	if field.IsStatic() {
		b.requireInitialized(field.Class)
		object = b.mirror(field.Class)
	} else {
		b.checkNotNull(object)
	}
	access := ir.Access{Kind: field.Kind()}
	if field.Flags.Has(classfile.Volatile) {
		access.Mode = jmm.Volatile
	}
	if in.Base == rc.PutField || in.Base == rc.PutStatic {
		b.memory(ir.Store, access, int64(field.Offset), object, b.Int(0), b.narrow(access.Kind, s.regs[in.C]))
		return
	}
	value := b.constantField(object, field)
	if value == nil {
		value = b.memory(ir.Load, access, int64(field.Offset), object, b.Int(0))
		value.Facts = declared(field.Class, field.Descriptor)
	}
	b.set(value)
}

func (b *builder) classInstruction(in *rc.Instr) {
	s := b.scope
	class, err := b.vm.ResolveOperand(nil, s.body, in)
	if err != nil && (in.Base == rc.CheckCast || in.Base == rc.InstanceOf) {
		b.testUnresolvedType(in)
		return
	}
	if err != nil || in.Base == rc.New && (class.Flags.Has(classfile.Abstract|classfile.Interface) || class == b.Area.ClassClass) {
		b.unresolved()
		return
	}
	switch in.Base {
	case rc.New:
		b.requireInitialized(class)
		b.set(b.allocate(class))
	case rc.NewArray:
		b.check("NegativeArraySizeException", ir.Ge, s.regs[in.B], b.Int(0), s.regs[in.B])
		b.set(b.allocate(class, s.regs[in.B]))
	case rc.NewMultiArray:
		b.newMultiArray(class, in.Site.Args)
	case rc.CheckCast:
		b.cast(s.regs[in.B], class)
	default:
		j := b.newJoin()
		b.instanceOf(j, s.regs[in.B], class)
		b.finish(j)
	}
}

// testUnresolvedType lets null pass, which resolves nothing.
func (b *builder) testUnresolvedType(in *rc.Instr) {
	var null point
	if nulls, _ := hits(in, 0); nulls > 0 || b.quick {
		null = b.fork(ir.Ne, b.scope.regs[in.B], b.null(), 0.01)
	}
	if b.block != nil {
		b.unresolved()
	}
	if b.goTo(null) && in.Base == rc.InstanceOf {
		b.set(b.Int(0))
	}
}

// allocate makes an instance, or with a length an array.
func (b *builder) allocate(class *classloader.Class, length ...*ir.Value) *ir.Value {
	op := ir.New
	if class.IsArray() {
		op = ir.NewArray
	}
	v := b.exiting(op, ir.Ref, length...)
	v.Subject, v.Facts = class, ir.Facts{Class: class, Exact: true, NonNull: true}
	return v
}

// classOf is the class id of an object that is not null.
func (b *builder) classOf(object *ir.Value) *ir.Value {
	if facts := b.factsOf(object); facts.Exact {
		return b.Int(int64(facts.Class.ID))
	}
	return b.add(ir.ClassOf, ir.Int, object)
}

func (b *builder) record(id *ir.Value, field uintptr) *ir.Value {
	v := b.NewValue(ir.RecordField, ir.Int, id)
	if v.Aux = int64(field); field == ir.RecordMirror {
		v.Type, v.Facts = ir.Ref, ir.Facts{Class: b.Area.ClassClass, Exact: true, NonNull: true}
	}
	return b.emit(v)
}

// typeTest is a comparison that holds if an object that is not null belongs to a type.
func (b *builder) typeTest(object *ir.Value, class *classloader.Class) (cond ir.Cond, x, y *ir.Value) {
	switch known := b.factsOf(object); {
	case class == b.Area.Object || known.Class != nil && known.Class.IsSubtypeOf(class):
		return ir.Eq, b.Int(0), b.Int(0)
	case known.Exact:
		return ir.Ne, b.Int(0), b.Int(0)
	case class.HasNoSubtypes():
		return ir.Eq, b.classOf(object), b.Int(int64(class.ID))
	}
	answer := b.add(ir.Answer, ir.Int, b.classOf(object), b.Int(int64(classloader.TypeQuestion(class.ID))))
	answer.Subject = class
	return ir.Ne, answer, b.Int(0)
}

// forkOnType goes on where an object that is not null belongs to a type.
func (b *builder) forkOnType(object *ir.Value, class *classloader.Class, probability float64) (otherwise point) {
	cond, x, y := b.typeTest(object, class)
	otherwise = b.fork(cond, x, y, probability)
	b.learn(object, b.factsOf(object).Within(class))
	return otherwise
}

func (b *builder) cast(object *ir.Value, class *classloader.Class) {
	if known := b.factsOf(object).Class; class == b.Area.Object || known != nil && known.IsSubtypeOf(class) {
		return
	}
	// Betting against null saves a path, and the null check that usually follows.
	var null point
	in := b.scope.instr()
	if nulls, _ := hits(in, 0); nulls > 0 || b.quick || b.scope.has(rc.SeenOtherType) || object.Is(0) {
		null = b.fork(ir.Ne, object, b.null(), 0.8)
		notNull := b.here()
		b.goTo(null)
		b.count(&in.Counts[0])
		b.goTo(notNull)
	} else {
		b.guard(ir.Ne, object, b.null(), rc.SeenOtherType)
	}
	if b.block != nil {
		cond, x, y := b.typeTest(object, class)
		b.check("ClassCastException", cond, x, y, b.classOf(object))
	}
	b.meet(null)
	b.learn(object, b.factsOf(object).Within(class))
}

// instanceOf completes an instruction with the outcome of a type test.
func (b *builder) instanceOf(j *join, object *ir.Value, class *classloader.Class) {
	null := b.fork(ir.Ne, object, b.null(), 0.95)
	var other point
	if b.block != nil {
		other = b.forkOnType(object, class, b.expectation())
		b.complete(j, b.Int(1))
	}
	b.goTo(other)
	b.meet(null)
	b.complete(j, b.Int(0))
}

// expectation is the chance that the current instruction gives true, if the next one has profiled that.
func (b *builder) expectation() float64 {
	in := b.scope.instr()
	if next := in.Next(); (next.Base == rc.IfEqImm || next.Base == rc.IfNeImm) && next.B == in.A && next.Y == 0 {
		return probability(next, int(rc.IfNeImm-next.Base))
	}
	return 0.5
}

// length is the length of an array that is not null.
func (b *builder) length(array *ir.Value) *ir.Value {
	if array.Op == ir.Root && array.Class.IsArray() {
		return b.peek(array, heap.LengthOffset, 'I')
	}
	return b.op(ir.Length, ir.Int, array)
}

func elementAccess(kind byte) ir.Access {
	return ir.Access{Kind: kind, Scale: classloader.ShiftOf(kind), Element: true}
}

func (b *builder) element(access ir.Access, array, index *ir.Value) *ir.Value {
	return b.memory(ir.Load, access, int64(heap.ArrayBase), array, index)
}

func (b *builder) arrayInstruction(in *rc.Instr) {
	s := b.scope
	array := s.regs[in.B]
	b.checkNotNull(array)
	length := b.length(array)
	if in.Base == rc.ArrayLength {
		b.set(length)
		return
	}
	index := s.regs[in.C]
	b.check("ArrayIndexOutOfBoundsException", ir.Below, index, length, index, length)
	if in.Base >= rc.Store8 {
		b.storeElement(in.Base, array, index, s.regs[in.A])
		return
	}
	kind := s.body.Notes[s.index].Result
	if in.Base < rc.Load32 {
		kind = "BCS"[in.Base-rc.LoadByte]
	}
	access := elementAccess(kind)
	if array.StableDepth > 0 && index.IsConst() && index.IsWithin(0, length.Aux-1) {
		if v := b.peek(array, heap.ElementOffset(int32(index.Aux), access.Scale), kind); !v.IsConst() || v.Aux != 0 {
			if v.Op == ir.Root {
				v.StableDepth = max(v.StableDepth, array.StableDepth-1)
			}
			b.set(v)
			return
		}
	}
	if array.Op == ir.NewArray && length.Is(2) && !index.IsConst() && kind != 'L' && !b.quick {
		b.set(b.eitherElement(access, array, index))
		return
	}
	v := b.element(access, array, index)
	if class := b.factsOf(array).Class; kind == 'L' && class != nil && class.IsArray() {
		v.Facts = v.Within(class.Element)
	}
	b.set(v)
}

// eitherElement reads from a new array of two without indexing it, which would keep it from becoming values.
func (b *builder) eitherElement(access ir.Access, array, index *ir.Value) *ir.Value {
	var elements [2]*ir.Value
	t := ir.TypeOf(access.Kind)
	for i := range elements {
		if elements[i] = b.element(access, array, b.Int(int64(i))); t.IsFloat() {
			elements[i] = b.op(ir.Bitcast, t.OfBits(), elements[i])
		}
	}
	element := b.choose(ir.Eq, index, b.Int(0), elements[0], elements[1])
	if t.IsFloat() {
		return b.op(ir.Bitcast, t, element)
	}
	return element
}

func (b *builder) storeElement(op rc.Op, array, index, value *ir.Value) {
	kind, class := "?IJFDL"[value.Type], b.factsOf(array).Class
	switch op {
	case rc.Store8:
		kind = 'B'
		if booleans := b.vm.Known.BooleanArray; class != b.vm.Known.ByteArray && !value.IsWithin(0, 1) {
			value = b.choose(ir.Eq, b.classOf(array), b.Int(int64(booleans.ID)), b.narrow('Z', value), value)
		}
	case rc.Store16:
		kind = 'C'
	case rc.StoreRef:
		b.checkStorable(array, value)
	}
	b.memory(ir.Store, elementAccess(kind), int64(heap.ArrayBase), array, index, value)
}

func (b *builder) checkStorable(array, value *ir.Value) {
	if value.Is(0) || value.Op == ir.Load && value.Element && value.Args[0] == array {
		return
	}
	// Most arrays are exactly of their declared type, which the value is known to fit.
	known, valueClass := b.factsOf(array), b.factsOf(value).Class
	if class := known.Class; class != nil && class.IsArray() && (known.Exact || !b.quick && !b.scope.has(rc.SeenOtherType)) &&
		(class.Element == b.Area.Object || valueClass != nil && valueClass.IsSubtypeOf(class.Element)) {
		b.guard(ir.Eq, b.classOf(array), b.Int(int64(class.ID)), rc.SeenOtherType)
		return
	}
	null := b.fork(ir.Ne, value, b.null(), 0.9)
	if b.block != nil {
		id := b.classOf(value)
		b.check("ArrayStoreException", ir.Ne, b.fits(id, array), b.Int(0), id)
	}
	b.meet(null)
}

// fits is 1 if an array of references may hold instances of a class, and else 0.
func (b *builder) fits(id, array *ir.Value) *ir.Value {
	return b.op(ir.Answer, ir.Int, id, b.record(b.classOf(array), ir.RecordElement))
}
