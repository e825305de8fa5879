package build

import (
	"cmp"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

// maxBulk is the most elements that one step may take without polling. The library's own code does more.
const maxBulk = 1 << 16

// fastPath is a run of tests that an intrinsic needs to pass. Where one fails, the method itself is called.
type fastPath struct {
	*builder
	failures []point
}

// needs reports whether control can get past the test.
func (p *fastPath) needs(cond ir.Cond, x, y *ir.Value) bool {
	p.failures = append(p.failures, p.fork(cond, x, y, likely))
	return p.block != nil
}

func (p *fastPath) needsObject(v *ir.Value) bool { return p.needs(ir.Ne, v, p.null()) }

// needsRange tests count elements from start. count must be known not to be negative.
func (p *fastPath) needsRange(array, start, count *ir.Value) bool {
	return p.needs(ir.Ge, start, p.Int(0)) && p.needs(ir.Le, start, p.arithmetic(ir.Sub, p.length(array), count))
}

func (p *fastPath) needsBulk(count *ir.Value) bool { return p.needs(ir.BelowEq, count, p.Int(maxBulk)) }

// end goes on where a test has failed.
func (p *fastPath) end() { p.meet(p.failures...) }

// bytes is the size of so many elements.
func (b *builder) bytes(count, shift *ir.Value) *ir.Value {
	return b.arithmetic(ir.Shl, b.op(ir.Convert, ir.Long, count), shift)
}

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
	hasTag := func(id *ir.Value, tag classloader.Tag) bool {
		return p.needs(ir.Ne, b.arithmetic(ir.And, b.record(id, ir.RecordTag), b.Int(int64(tag))), b.Int(0))
	}
	class := cmp.Or(b.arrayClass(to), b.arrayClass(from))
	if class != nil && class.Element.Primitive != 0 {
		p.needs(ir.Eq, fromID, toID)
	} else if b.arrayClass(to) == nil && !hasTag(toID, classloader.TagArray) || b.arrayClass(from) == nil && !hasTag(fromID, classloader.TagArray) {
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
	if b.goTo(unfit) && hasTag(fromID, classloader.TagRefs) && hasTag(toID, classloader.TagRefs) {
		two := b.Int(2)
		all := b.kernel(ir.CopyChecked, ir.Int, to, b.bytes(toStart, two), from, b.bytes(fromStart, two), b.bytes(count, two), b.record(toID, ir.RecordElement))
		p.needs(ir.Ne, all, b.Int(0))
		b.complete(j, nil)
	}
}

func (b *builder) cloneArray(j *join, array *ir.Value) {
	class := b.arrayClass(array)
	if class == nil {
		return
	}
	p, length := fastPath{builder: b}, b.length(array)
	if p.needs(ir.Eq, b.classOf(array), b.Int(int64(class.ID))) && p.needsBulk(length) {
		clone := b.allocate(class, length)
		b.copyElements(class, clone, b.Int(0), array, b.Int(0), length)
		b.complete(j, clone)
	}
	p.end()
}

func (b *builder) reflectiveArray(j *join, name string, args []*ir.Value) {
	p := fastPath{builder: b}
	switch name {
	case "newArray":
		if element := b.reflected(args[0]); element != nil && element.LoadedArray() != nil && p.needs(ir.Ge, args[1], b.Int(0)) {
			b.complete(j, b.allocate(element.LoadedArray(), args[1]))
		} else if element == nil && p.needsObject(args[0]) && p.needs(ir.Ge, args[1], b.Int(0)) {
			// All arrays of references have one layout, so make any and then give it its class.
			status := b.arithmetic(ir.And, b.record(b.classIn(args[0]), ir.RecordTag), b.Int(-1<<heap.ClassShift))
			if p.needs(ir.Ne, status, b.Int(0)) {
				array := b.allocate(b.vm.Known.ObjectArray, args[1])
				array.Exact = false
				b.memory(ir.Store, ir.Access{Kind: 'I', Raw: true}, 0, array, b.Int(0), status)
				b.complete(j, array)
			}
		}
	case "getLength":
		if p.needsObject(args[0]) &&
			p.needs(ir.Ne, b.arithmetic(ir.And, b.record(b.classOf(args[0]), ir.RecordTag), b.Int(int64(classloader.TagArray))), b.Int(0)) {
			b.complete(j, b.length(args[0]))
		}
	}
	p.end()
}

func (b *builder) kernel(id ir.KernelID, t ir.Type, args ...*ir.Value) *ir.Value {
	v := b.add(ir.Kernel, t, args...)
	v.Aux = id
	return v
}

// arrayMethod builds the library's loops over strings and arrays.
func (b *builder) arrayMethod(j *join, target *rc.Body, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	m, zero := target.Method, b.Int(0)
	const base = int64(heap.ArrayBase)
	switch class, name := m.Class.Name, m.Name; {
	case class == "java/lang/StringUTF16" && name == "getChar" && len(args) == 2:
		// Its callers have checked the index. Raw, since the array is one of bytes.
		b.complete(j, b.memory(ir.Load, ir.Access{Kind: 'C', Scale: 1, Raw: true}, base, args[0], args[1]))
	case class == "java/lang/StringUTF16" && name == "putChar" && len(args) == 3:
		b.memory(ir.Store, ir.Access{Kind: 'C', Scale: 1, Raw: true}, base, args[0], args[1], args[2])
		b.complete(j, nil)

	case class == "java/lang/StringLatin1" && name == "equals":
		if !p.needsObject(args[0]) || !p.needsObject(args[1]) {
			return
		}
		length := b.length(args[0])
		unlike := b.fork(ir.Eq, length, b.length(args[1]), 0.7)
		if p.needsBulk(length) {
			b.complete(j, b.choose(ir.Lt, b.kernel(ir.Mismatch, ir.Int, args[0], zero, args[1], zero, length), zero, b.Int(1), zero))
		}
		b.goTo(unlike)
		b.complete(j, zero)
	case class == "java/lang/StringLatin1" && name == "indexOfChar" && len(args) == 4:
		array, char, from := args[0], args[1], args[2]
		count := b.arithmetic(ir.Sub, args[3], from)
		// A long string is usually searched piece by piece, so look at its start before giving up.
		if p.needsObject(array) && p.needs(ir.Below, char, b.Int(256)) && p.needs(ir.Ge, count, zero) && p.needsRange(array, from, count) {
			found := b.kernel(ir.FindByte, ir.Int, array, from, char, zero, b.choose(ir.Lt, count, b.Int(maxBulk), count, b.Int(maxBulk)))
			missing := b.fork(ir.Ge, found, zero, 0.8)
			b.complete(j, b.arithmetic(ir.Add, from, found))
			if b.goTo(missing); p.needsBulk(count) {
				b.complete(j, b.Int(-1))
			}
		}
	case class == "java/lang/StringCoding" && (name == "hasNegatives" || name == "countPositives") && len(args) == 3:
		if p.needsObject(args[0]) && p.needsBulk(args[2]) && p.needsRange(args[0], args[1], args[2]) {
			found := b.kernel(ir.FindNegative, ir.Int, args[0], args[1], zero, zero, args[2])
			if name == "countPositives" {
				b.complete(j, b.choose(ir.Ge, found, zero, found, args[2]))
			} else {
				b.complete(j, b.choose(ir.Ge, found, zero, b.Int(1), zero))
			}
		}
	case class == "java/lang/StringLatin1" && name == "inflate" && m.Descriptor == "([BI[CII)V":
		if p.needsObject(args[0]) && p.needsObject(args[2]) && p.needsBulk(args[4]) &&
			p.needsRange(args[0], args[1], args[4]) && p.needsRange(args[2], args[3], args[4]) {
			b.kernel(ir.Inflate, ir.Void, args[2], b.bytes(args[3], b.Int(1)), args[0], args[1], args[4])
			b.complete(j, nil)
		}
	case class == "java/lang/StringUTF16" && name == "compress" && m.Descriptor == "([CI[BII)I":
		// Releases differ in what they give for text that does not fit, so the library's code does that case.
		if done := p.compress(args, 0xff00); done != nil && p.needs(ir.Eq, done, args[4]) {
			b.complete(j, done)
		}
	case class == "java/lang/StringCoding" && name == "implEncodeAsciiArray":
		if done := p.compress(args, 0xff80); done != nil {
			b.complete(j, done)
		}
	case class == "sun/nio/cs/ISO_8859_1$Encoder" && name == "implEncodeISOArray" && len(args) == 5:
		if done := p.compress(args, 0xff00); done != nil {
			b.complete(j, done)
		}
	case class == "java/lang/StringCoding" && name == "countPositives":
		if p.needsObject(args[0]) && p.needsBulk(args[2]) && p.needsRange(args[0], args[1], args[2]) {
			found := b.kernel(ir.FindNegative, ir.Int, args[0], args[1], zero, zero, args[2])
			b.complete(j, b.choose(ir.Ge, found, zero, found, args[2]))
		}

	case class == "java/math/BigInteger":
		b.bigInteger(j, target, args)
	case class == "jdk/internal/util/ArraysSupport" && name == "vectorizedMismatch":
		// It may give the complement of the count of elements that it has not looked at: here, none.
		if p.needsObject(args[0]) && p.needsObject(args[2]) && p.needsBulk(args[4]) {
			start := func(offset *ir.Value) *ir.Value { return b.arithmetic(ir.Sub, offset, b.Const(ir.Long, base)) }
			found := b.kernel(ir.Mismatch, ir.Int, args[0], start(args[1]), args[2], start(args[3]), b.bytes(args[4], args[5]))
			b.complete(j, b.arithmetic(ir.Shr, found, args[5]))
		}
	case class == "java/util/Arrays" && name == "fill" && len(args) == 2 && args[1].Type != ir.Ref:
		b.fill(j, target, args[0], args[1])
	}
}

// compress takes chars, their start, bytes, their start and a count. It is nil if control cannot reach it.
func (p *fastPath) compress(args []*ir.Value, unfit uint64) *ir.Value {
	if !p.needsObject(args[0]) || !p.needsObject(args[2]) || !p.needsBulk(args[4]) ||
		!p.needsRange(args[0], args[1], args[4]) || !p.needsRange(args[2], args[3], args[4]) {
		return nil
	}
	mask := p.Const(ir.Long, int64(unfit*0x0001_0001_0001_0001))
	return p.kernel(ir.Compress, ir.Int, args[2], args[3], args[0], p.bytes(args[1], p.Int(1)), args[4], mask)
}

// fill builds Arrays.fill for a whole array of primitives.
func (b *builder) fill(j *join, target *rc.Body, array, value *ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	kind := target.Params[1]
	shift := classloader.ShiftOf(kind)
	// Filling is several times faster than copying, so it may take more at once.
	if !p.needsObject(array) || !p.needs(ir.BelowEq, b.length(array), b.Int(16*maxBulk>>shift)) {
		return
	}
	if value.Type.IsFloat() {
		value = b.op(ir.Bitcast, value.Type-ir.Float+ir.Int, value)
	}
	if value.Type == ir.Int {
		mask := uint64(1)<<(8<<shift) - 1
		unit := b.arithmetic(ir.And, b.op(ir.Convert, ir.Long, value), b.Const(ir.Long, int64(mask)))
		value = b.arithmetic(ir.Mul, unit, b.Const(ir.Long, int64(^uint64(0)/mask)))
	}
	b.kernel(ir.Fill, ir.Void, array, b.Int(0), value, b.Int(0), b.bytes(b.length(array), b.Int(int64(shift))))
	b.complete(j, nil)
}
