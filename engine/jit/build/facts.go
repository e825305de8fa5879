package build

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// fact is what a path has learned of a reference. Paths share the facts from before they parted.
type fact struct {
	value *ir.Value
	ir.Facts
	older *fact
	count int
}

func (b *builder) factsOf(v *ir.Value) ir.Facts { return b.facts.of(v) }

func (f *fact) of(v *ir.Value) ir.Facts {
	for ; f != nil && !v.Floats(); f = f.older {
		if f.value == v {
			return f.Facts
		}
	}
	return v.Facts
}

func (f *fact) length() int {
	if f == nil {
		return 0
	}
	return f.count
}

// shared is what two paths both know.
func (f *fact) shared(other *fact) *fact {
	for f != other {
		if f.length() >= other.length() {
			f = f.older
		} else {
			other = other.older
		}
	}
	return f
}

func (b *builder) learn(v *ir.Value, facts ir.Facts) {
	if facts != b.factsOf(v) {
		b.facts = &fact{v, facts, b.facts, b.facts.length() + 1}
	}
}

// assume learns from a comparison that holds.
func (b *builder) assume(cond ir.Cond, x, y *ir.Value) {
	switch {
	case cond == ir.Ne && y == b.null():
		facts := b.factsOf(x)
		facts.NonNull = true
		b.learn(x, facts)
	case cond == ir.Eq && x.Op == ir.ClassOf && y.IsConst():
		b.learn(x.Args[0], ir.Facts{Class: b.ClassByID(y), Exact: true, NonNull: true})
	}
}

// either is what holds of a value that comes from one of two others.
func either(a, b ir.Facts) ir.Facts {
	both := ir.Facts{NonNull: a.NonNull && b.NonNull}
	if a.Class == b.Class {
		both.Class, both.Exact = a.Class, a.Exact && b.Exact
	} else if a.Class != nil && b.Class != nil && !a.Class.IsArray() && !b.Class.IsArray() {
		for both.Class = a.Class; both.Class != nil && !b.Class.IsSubclassOf(both.Class); {
			both.Class = both.Class.Super
		}
	}
	return both
}

// declared is what a descriptor in a class promises. The verifier lets any object pass for an interface.
func declared(in *classloader.Class, descriptor string) ir.Facts {
	if len(descriptor) > 1 {
		if class := in.Loader.LoadedType(descriptor); class != nil && !class.Innermost().IsInterface() {
			return ir.Facts{}.Within(class)
		}
	}
	return ir.Facts{}
}

func (b *builder) describeParams(body *rc.Body, params []*ir.Value) {
	m := body.Method
	if !m.IsStatic() {
		if params[0].NonNull = true; !m.Class.IsInterface() {
			params[0].Facts = params[0].Within(m.Class)
		}
		params = params[1:]
	}
	descriptors, _ := classfile.SplitDescriptor(m.Descriptor)
	for i, descriptor := range descriptors {
		params[i].Facts = declared(m.Class, descriptor)
	}
}
