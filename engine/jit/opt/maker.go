package opt

import "actorjvm/engine/jit/ir"

// maker gives the value of an operation, which it places somewhere unless it folds.
type maker func(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value

func makerAt(f *ir.Func, place func(*ir.Value) *ir.Value) maker {
	return func(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
		v := f.NewValue(op, t, args...)
		if folded := f.Fold(v); folded != v {
			return folded
		}
		return place(v)
	}
}

// binary makes an operation whose type is that of its first argument.
func (m maker) binary(op ir.Op, x, y *ir.Value) *ir.Value { return m(op, x.Type, x, y) }

// as gives an integer a type.
func (m maker) as(t ir.Type, x *ir.Value) *ir.Value {
	if x.Type == t {
		return x
	}
	return m(ir.Convert, t, x)
}
