package build

import (
	"cmp"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

func (b *builder) arrayClass(v *ir.Value) *classloader.Class {
	if class := b.factsOf(v).Class; class != nil && class.IsArray() {
		return class
	}
	return nil
}

// copyElements copies within checked ranges of arrays whose elements are like those of a class, if one is known.
func (b *builder) copyElements(class *classloader.Class, to, toStart, from, fromStart, count *ir.Value) {
	copyAs := func(kind byte, shift *ir.Value) {
		b.add(ir.Copy, ir.Void, to, b.bytes(toStart, shift), from, b.bytes(fromStart, shift), b.bytes(count, shift)).Kind = kind
	}
	if class != nil {
		copyAs(class.Element.Kind(), b.Int(int64(class.Layout.ElementShift)))
		return
	}
	tag := b.record(b.classOf(to), ir.RecordTag)
	primitive := b.fork(ir.Ne, b.arithmetic(ir.And, tag, b.Int(int64(classloader.TagRefs))), b.Int(0), 0.5)
	if b.block != nil {
		copyAs('L', b.Int(2))
	}
	references := b.here()
	if b.goTo(primitive) {
		copyAs(0, b.arithmetic(ir.And, tag, b.Int(int64(classloader.TagShiftMask))))
	}
	b.meet(references)
}

func (b *builder) arraycopy(j *join, from, fromStart, to, toStart, count *ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	if !p.needsObject(from) || !p.needsObject(to) {
		return
	}
	fromID, toID := b.classOf(from), b.classOf(to)
	class := cmp.Or(b.arrayClass(to), b.arrayClass(from))
	if class != nil && class.Element.Primitive != 0 {
		p.needs(ir.Eq, fromID, toID)
	} else if b.arrayClass(to) == nil && !p.needsTag(toID, classloader.TagArray) || b.arrayClass(from) == nil && !p.needsTag(fromID, classloader.TagArray) {
		return
	}
	if !p.needsBulk(count) || !p.needsRange(from, fromStart, count) || !p.needsRange(to, toStart, count) {
		return
	}
	// If the source's class fits the target's, no element needs a check.
	var unfit point
	if class == nil || class.Element.Primitive == 0 {
		same := b.fork(ir.Ne, fromID, toID, 0.1)
		if b.block != nil {
			question := b.arithmetic(ir.Or, toID, b.Int(int64(classloader.TypeQuestion(0))))
			unfit = b.fork(ir.Ne, b.op(ir.Answer, ir.Int, fromID, question), b.Int(0), 0.5)
		}
		b.meet(same)
	}
	if b.block != nil {
		b.copyElements(class, to, toStart, from, fromStart, count)
		b.complete(j, nil)
	}
	if b.goTo(unfit) && p.needsTag(fromID, classloader.TagRefs) && p.needsTag(toID, classloader.TagRefs) {
		two := b.Int(2)
		all := b.kernel(ir.CopyChecked, ir.Int, to, b.bytes(toStart, two), from, b.bytes(fromStart, two), b.bytes(count, two), b.record(toID, ir.RecordElement))
		p.needs(ir.Ne, all, b.Int(0))
		b.complete(j, nil)
	}
}

// copyOf makes a copy of numbers whose length is fixed. Unlike the library's code it checks first,
// so that no exit holds the new array and it can go if nothing reads it.
func (b *builder) copyOf(j *join, from, length *ir.Value) {
	class := b.arrayClass(from)
	if class == nil || class.Element.Primitive == 0 || !length.IsConst() || !length.IsWithin(0, maxBulk) || b.scope.has(rc.SeenThrow) {
		return
	}
	b.guard(ir.Ne, from, b.null(), rc.SeenThrow)
	available, to := b.length(from), b.allocate(class, length)
	b.copyElements(class, to, b.Int(0), from, b.Int(0), b.choose(ir.Le, available, length, available, length))
	b.complete(j, to)
}

// clone copies an array, or an instance of the very class that it is known to belong to.
func (b *builder) clone(j *join, object *ir.Value) {
	p, class := fastPath{builder: b}, b.factsOf(object).Class
	defer p.end()
	switch {
	case class == nil:
	case class.IsArray():
		length := b.length(object)
		if !p.needsBulk(length) {
			return
		}
		var clone *ir.Value
		if id := b.classOf(object); id.IsConst() {
			clone = b.allocate(b.ClassByID(id), length)
		} else {
			clone = b.allocateRefs(b.arithmetic(ir.Shl, id, b.Int(heap.ClassShift)), length)
		}
		b.copyElements(class, clone, b.Int(0), object, b.Int(0), length)
		b.complete(j, clone)
	case class.Flags.Has(classfile.Abstract) || class.Finalizable || class.Layout.Strength != heap.Strong || class.Layout.Size > maxClonedSize:
	case class.IsSubtypeOf(b.vm.Known.Cloneable) && p.needs(ir.Eq, b.classOf(object), b.Int(int64(class.ID))):
		clone := b.allocate(class)
		for holder := class; holder != nil; holder = holder.Super {
			for i := range holder.Fields {
				if field := &holder.Fields[i]; !field.IsStatic() {
					access, at := ir.Access{Kind: field.Kind()}, int64(field.Offset)
					b.memory(ir.Store, access, at, clone, b.Int(0), b.memory(ir.Load, access, at, object, b.Int(0)))
				}
			}
		}
		b.complete(j, clone)
	}
}

const maxClonedSize heap.Words = 16

// allocateRefs makes an array of references with a header that is not constant.
// All such arrays have one layout, so it makes any and then gives it its class.
func (b *builder) allocateRefs(status, length *ir.Value) *ir.Value {
	array := b.allocate(b.vm.Known.ObjectArray, length)
	array.Exact = false
	b.memory(ir.Store, ir.Access{Kind: 'I', Raw: true}, 0, array, b.Int(0), status)
	return array
}

// newMultiArray makes a few rows itself, and leaves more or deeper ones to the interpreter.
func (b *builder) newMultiArray(class *classloader.Class, lengths []rc.Reg) {
	const maxRows = 8
	s := b.scope
	rows := s.regs[lengths[0]]
	if len(lengths) != 2 || !rows.IsConst() || !rows.IsWithin(0, maxRows) || s.has(rc.SeenThrow) {
		b.execute(ir.Ref)
		s.regs[s.instr().A].Facts = ir.Facts{Class: class, Exact: true, NonNull: true}
		return
	}
	columns := s.regs[lengths[1]]
	b.guard(ir.Ge, columns, b.Int(0), rc.SeenThrow)
	array := b.allocate(class, rows)
	for i := range rows.Aux {
		b.memory(ir.Store, elementAccess('L'), int64(heap.ArrayBase), array, b.Int(i), b.allocate(class.Element, columns))
	}
	b.set(array)
}
