package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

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
