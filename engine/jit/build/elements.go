package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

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
