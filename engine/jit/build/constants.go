package build

import (
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Constants are the movable objects that one compilation has looked at, each in a root of its own.
// The compiler is no Java thread, so it reads the heap only inside Heap.WhileStill.
type Constants struct{ values []*ir.Value }

// Release frees the roots that the generated code does not use, and returns the others.
func (c *Constants) Release(h *heap.Heap, used func(heap.Root, *classloader.Class) bool) (kept []heap.Root) {
	for _, v := range c.values {
		if root := heap.Root(v.Aux); used(root, v.Class) {
			kept = append(kept, root)
		} else {
			h.WhileStill(func() { h.FreeRoot(root) })
		}
	}
	return kept
}

// literal is a constant that is not a movable object.
func (b *builder) literal(t ir.Type, bits uint64) *ir.Value {
	if t == ir.Ref {
		return b.Pinned(heap.Ref(bits))
	}
	return b.Const(t, int64(bits))
}

// object is the one value of an object. The heap must be still.
func (b *builder) object(r heap.Ref) *ir.Value {
	h := b.vm.Heap
	if r == heap.Null || h.IsPinned(r) {
		return b.Pinned(r)
	}
	for _, v := range b.constants.values {
		if h.Deref(heap.Root(v.Aux)) == r {
			return v
		}
	}
	v := b.NewValue(ir.Root, ir.Ref)
	v.Aux, v.Facts = int64(h.NewRoot(r)), ir.Facts{Class: b.Area.ClassOf(r), Exact: true, NonNull: true}
	b.constants.values = append(b.constants.values, v)
	return v
}

func (b *builder) rooted(root heap.Root) (v *ir.Value) {
	b.vm.Heap.WhileStill(func() { v = b.object(b.vm.Heap.Deref(root)) })
	return v
}

func (b *builder) mirror(class *classloader.Class) *ir.Value { return b.Pinned(class.Mirror) }

func isObject(v *ir.Value) bool { return v.Floats() && v.NonNull }

// reflected is the class that a constant mirror stands for, or nil.
func (b *builder) reflected(v *ir.Value) *classloader.Class {
	if v.IsConst() && v.Class == b.Area.ClassClass {
		return b.vm.Reflected(heap.Ref(v.Aux))
	}
	return nil
}

// peek reads a constant object now.
func (b *builder) peek(object *ir.Value, at heap.Offset, kind byte) (v *ir.Value) {
	h := b.vm.Heap
	h.WhileStill(func() {
		r := heap.Ref(object.Aux)
		if object.Op == ir.Root {
			r = h.Deref(heap.Root(object.Aux))
		}
		bits := jmm.Host{Base: h.Base}.Load(jmm.Location{Object: r, Offset: at, Kind: kind}, jmm.Acquire)
		if kind == 'L' {
			v = b.object(heap.Ref(bits))
		} else {
			v = b.literal(ir.TypeOf(kind), bits)
		}
	})
	return v
}

// constantField is the value of a constant object's field if that can never change, or else nil.
func (b *builder) constantField(object *ir.Value, field *classloader.Field) *ir.Value {
	if !isObject(object) || !field.IsStatic() && !object.Class.IsSubclassOf(field.Class) {
		return nil
	}
	stable := field.Class.Privileged && field.Attributes.HasAnnotation("Ljdk/internal/vm/annotation/Stable;")
	final := field.Flags.Has(classfile.Final) && isTrustedFinal(field)
	if !stable && !final {
		return nil
	}
	v := b.peek(object, field.Offset, field.Kind())
	if !final && v.IsConst() && v.Aux == 0 {
		return nil
	}
	if stable && v.Op == ir.Root {
		v.StableDepth = uint8(strings.LastIndexByte(field.Descriptor, '[') + 1)
	}
	return v
}

// isTrustedFinal reports whether neither reflection nor the VM can change a final field.
func isTrustedFinal(field *classloader.Field) bool {
	class := field.Class
	if field.IsStatic() {
		return field.IsConstant()
	}
	if class.Hidden || class.Super != nil && class.Super.Name == "java/lang/Record" {
		return true
	}
	return class.Loader.IsBoot() && class.Name != "java/lang/invoke/CallSite" &&
		(class.Package() == "java/lang/invoke" || class.Name == "java/lang/String" || strings.Contains(class.Name, "FieldUpdater$") ||
			strings.HasPrefix(class.Name, "jdk/internal/foreign/"))
}

func (b *builder) loadConstant(in *rc.Instr, t ir.Type) {
	s := b.scope
	class, index := s.body.Method.Class, s.body.Notes[s.index].Index
	switch op := in.Current(); {
	case op == rc.Const:
		b.set(b.literal(t, in.Bits()))
	case op == rc.LoadRoot:
		b.set(b.rooted(heap.Root(in.X)))
	case class.File.Pool.Tag(index) == classfile.TagClass:
		if named, err := class.ResolveClass(nil, index); err == nil {
			b.set(b.mirror(named))
			return
		}
		fallthrough
	default:
		b.unresolved()
	}
}
