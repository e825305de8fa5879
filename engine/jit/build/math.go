package build

import (
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

func (b *builder) math(j *join, name string, args []*ir.Value) *ir.Value {
	if len(args) == 0 {
		return nil
	}
	x, rounds := args[0], b.options.Supports(ir.Round)
	switch floating := x.Type.IsFloat(); {
	case name == "sqrt":
		return b.op(ir.Sqrt, x.Type, x)
	case name == "abs" && floating:
		return b.op(ir.Abs, x.Type, x)
	case name == "abs":
		return b.choose(ir.Lt, x, b.Const(x.Type, 0), b.op(ir.Neg, x.Type, x), x)
	case name == "min" && !floating:
		return b.choose(ir.Le, x, args[1], x, args[1])
	case name == "max" && !floating:
		return b.choose(ir.Ge, x, args[1], x, args[1])
	case name == "min":
		return b.arithmetic(ir.Min, x, args[1])
	case name == "max":
		return b.arithmetic(ir.Max, x, args[1])
	case name == "signum":
		return b.signum(x)
	case name == "IEEEremainder":
		v := b.add(ir.Rem, x.Type, args...)
		v.Aux = ir.NearestQuotient
		return v
	case name == "fma" && b.options.Supports(ir.FusedMultiplyAdd):
		return b.add(ir.FusedMultiplyAdd, x.Type, args...)
	case name == "multiplyExact" && x.Type == ir.Long && args[1].Type == ir.Long:
		product := b.times(x, args[1])
		overflows := b.fork(ir.Eq, b.arithmetic(ir.MulHigh, x, args[1]), b.arithmetic(ir.Shr, product, b.Int(63)), likely)
		b.complete(j, product)
		b.goTo(overflows)
	case name == "multiplyHigh":
		return b.arithmetic(ir.MulHigh, x, args[1])
	case name == "rint" && rounds:
		return b.round(ir.ToNearest, x)
	case name == "floor" && rounds:
		return b.round(ir.Down, x)
	case name == "ceil" && rounds:
		return b.round(ir.Up, x)
	case name == "round" && rounds:
		// Unlike adding a half, every step of this is exact.
		return b.op(ir.Convert, x.Type.OfBits(), b.round(ir.Up, b.times(b.round(ir.Down, b.plus(x, x)), b.Real(x.Type, 0.5))))
	case x.Type == ir.Double && !b.quick:
		b.transcendental(j, name, args)
	}
	return nil
}

func (b *builder) round(direction int64, x *ir.Value) *ir.Value {
	v := b.add(ir.Round, x.Type, x)
	v.Aux = direction
	return v
}

func (b *builder) signum(x *ir.Value) *ir.Value {
	bits := func(v *ir.Value) *ir.Value { return b.op(ir.Bitcast, x.Type.OfBits(), v) }
	sign := b.arithmetic(ir.And, bits(x), b.arithmetic(ir.Xor, bits(b.Real(x.Type, 1)), bits(b.Real(x.Type, -1))))
	one := b.op(ir.Bitcast, x.Type, b.arithmetic(ir.Or, sign, bits(b.Real(x.Type, 1))))
	return b.choose(ir.Eq|ir.OrUnordered, x, b.Real(x.Type, 0), x, one)
}

// floatMethod builds the natives of Float and Double, and the conversions of half precision, whose shortcuts use the same instructions.
func (b *builder) floatMethod(target *rc.Body, args []*ir.Value) *ir.Value {
	switch m := target.Method; {
	case m.Flags.Has(classfile.Native):
		return b.op(ir.Bitcast, ir.TypeOf(target.Result), args[0])
	case m.Name == "floatToFloat16" && b.vm.HasShortcut(target):
		return b.narrow('S', b.add(ir.ToHalf, ir.Int, args[0]))
	case m.Name == "float16ToFloat" && b.vm.HasShortcut(target):
		return b.add(ir.FromHalf, ir.Float, args[0])
	}
	return nil
}

func (b *builder) bitTwiddling(name string, args []*ir.Value) *ir.Value {
	count := func(op ir.Op) *ir.Value {
		if !b.options.Supports(op) {
			return nil
		}
		return b.add(op, ir.Int, args[0])
	}
	switch name {
	case "numberOfLeadingZeros":
		return count(ir.LeadingZeros)
	case "numberOfTrailingZeros":
		return count(ir.TrailingZeros)
	case "bitCount":
		return count(ir.BitCount)
	case "compress", "expand":
		if b.options.Supports(ir.CompressBits) {
			return b.add(map[string]ir.Op{"compress": ir.CompressBits, "expand": ir.ExpandBits}[name], args[0].Type, args...)
		}
	case "reverseBytes":
		return b.add(ir.ReverseBytes, args[0].Type, args[0])
	case "rotateLeft":
		return b.arithmetic(ir.RotateLeft, args[0], args[1])
	case "rotateRight":
		return b.arithmetic(ir.RotateLeft, args[0], b.op(ir.Neg, ir.Int, args[1]))
	}
	return nil
}

func (b *builder) reverseTwoBytes(kind byte, x *ir.Value) *ir.Value {
	shift := ir.Shr
	if kind == 'C' {
		shift = ir.Ushr
	}
	return b.arithmetic(shift, b.add(ir.ReverseBytes, ir.Int, x), b.Int(16))
}
