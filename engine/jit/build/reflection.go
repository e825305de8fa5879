package build

import (
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

// reflectiveArray builds the natives of java.lang.reflect.Array. It leaves widening conversions to them.
func (b *builder) reflectiveArray(j *join, target *rc.Body, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	switch name := target.Method.Name; {
	case name == "newArray":
		p.newArrayOf(j, args[0], args[1])
	case name == "getLength":
		if p.needsArray(args[0]) {
			b.complete(j, b.length(args[0]))
		}
	case !strings.HasPrefix(target.Params, "LI") || !target.Method.Flags.Has(classfile.Native) || b.quick:
	case !p.needsArray(args[0]) || !p.needs(ir.Below, args[1], b.length(args[0])):
	case name == "get":
		p.getBoxed(j, args[0], args[1])
	case name == "set":
		p.setBoxed(j, args[0], args[1], args[2])
	case len(args) == 2:
		p.ifArrayOf(target.Result, args[0], func(access ir.Access) { b.complete(j, b.element(access, args[0], args[1])) })
	default:
		p.ifArrayOf(target.Params[2], args[0], func(access ir.Access) { b.setElement(j, access, args[0], args[1], args[2]) })
	}
}

const primitiveKinds = "IJDBCFSZ"

// ifArrayOf builds a path for an array of one primitive, and goes on for any other.
func (b *builder) ifArrayOf(kind byte, array *ir.Value, build func(ir.Access)) {
	class := b.Area.Primitive(kind).LoadedArray()
	if class == nil || b.block == nil {
		return
	}
	other := b.fork(ir.Eq, b.classOf(array), b.Int(int64(class.ID)), 0.4)
	if b.block != nil {
		build(elementAccess(kind))
	}
	b.meet(other)
}

func (p *fastPath) newArrayOf(j *join, component, length *ir.Value) {
	if !p.needsObject(component) || !p.needs(ir.Ge, length, p.Int(0)) {
		return
	}
	if element := p.reflected(component); element != nil {
		if element.LoadedArray() != nil {
			p.complete(j, p.allocate(element.LoadedArray(), length))
		}
		return
	}
	status := p.arithmetic(ir.And, p.record(p.classIn(component), ir.RecordTag), p.Int(-1<<heap.ClassShift))
	other := p.fork(ir.Ne, status, p.Int(0), 0.9)
	p.complete(j, p.allocateRefs(status, length))
	p.goTo(other)
	for _, kind := range []byte(primitiveKinds) {
		if element := p.Area.Primitive(kind); element.LoadedArray() != nil && !p.quick {
			other = p.fork(ir.Eq, component, p.mirror(element), 0.4)
			if p.block != nil {
				p.complete(j, p.allocate(element.LoadedArray(), length))
			}
			p.goTo(other)
		}
	}
}

func (b *builder) setElement(j *join, access ir.Access, array, index, value *ir.Value) {
	b.memory(ir.Store, access, int64(heap.ArrayBase), array, index, value)
	b.complete(j, nil)
}

// eachBox builds a path for each primitive whose box is in use.
func (b *builder) eachBox(array *ir.Value, build func(elements ir.Access, box *classloader.Class, at int64)) {
	for _, kind := range []byte(primitiveKinds) {
		if box := b.Area.Boot.Loaded(classfile.Wrapper(kind)); box != nil && box.IsInitialized() {
			b.ifArrayOf(kind, array, func(access ir.Access) { build(access, box, int64(box.FieldNamed("value").Offset)) })
		}
	}
}

func (b *builder) forkOnRefs(array *ir.Value) (primitives point) {
	return b.fork(ir.Ne, b.hasTag(b.classOf(array), classloader.TagRefs), b.Int(0), 0.5)
}

// getBoxed makes a new box, as the native does.
func (p *fastPath) getBoxed(j *join, array, index *ir.Value) {
	primitives := p.forkOnRefs(array)
	if p.block != nil {
		p.complete(j, p.element(elementAccess('L'), array, index))
	}
	p.goTo(primitives)
	p.eachBox(array, func(elements ir.Access, class *classloader.Class, at int64) {
		box := p.allocate(class)
		p.memory(ir.Store, ir.Access{Kind: elements.Kind}, at, box, p.Int(0), p.element(elements, array, index))
		p.complete(j, box)
	})
}

func (p *fastPath) setBoxed(j *join, array, index, value *ir.Value) {
	primitives := p.forkOnRefs(array)
	null := p.fork(ir.Ne, value, p.null(), 0.9)
	if p.block != nil {
		p.needs(ir.Ne, p.fits(p.classOf(value), array), p.Int(0))
	}
	if p.meet(null); p.block != nil {
		p.setElement(j, elementAccess('L'), array, index, value)
	}
	if p.goTo(primitives); !p.needsObject(value) {
		return
	}
	p.eachBox(array, func(elements ir.Access, box *classloader.Class, at int64) {
		if p.needs(ir.Eq, p.classOf(value), p.Int(int64(box.ID))) {
			p.setElement(j, elements, array, index, p.memory(ir.Load, ir.Access{Kind: elements.Kind}, at, value, p.Int(0)))
		}
	})
}
