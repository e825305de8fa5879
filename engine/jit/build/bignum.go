package build

import (
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// bigInteger builds the row of a multiplication, on which BigInteger's squaring and
// Montgomery reduction spend their time, and the whole schoolbook product.
func (b *builder) bigInteger(j *join, target *rc.Body, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	two := b.Int(2)
	switch m := target.Method; m.Name + m.Descriptor {
	case "implMulAdd([I[IIII)I":
		sum, factor, fromEnd, count, multiplier := args[0], args[1], args[2], args[3], args[4]
		if !p.needsObject(sum) || !p.needsObject(factor) || !p.needs(ir.Ne, sum, factor) || !p.needsBulk(count) ||
			!p.needs(ir.BelowEq, fromEnd, b.length(sum)) {
			return
		}
		start := b.arithmetic(ir.Sub, b.arithmetic(ir.Sub, b.length(sum), fromEnd), count)
		if p.needsRange(sum, start, count) && p.needsRange(factor, b.Int(0), count) {
			b.complete(j, b.kernel(ir.MultiplyAdd, ir.Int, sum, b.bytes(start, two), factor, b.Int(0), b.pair(multiplier, count)))
		}
	case "implMultiplyToLen([II[II[I)[I":
		x, xCount, y, yCount := args[0], args[1], args[2], args[3]
		short := func(array, count *ir.Value) bool {
			const longest = 1 << 9
			return p.needsObject(array) && p.needs(ir.Below, b.arithmetic(ir.Sub, count, b.Int(1)), b.Int(longest)) &&
				p.needs(ir.Le, count, b.length(array))
		}
		ints := b.Area.Primitive('I').LoadedArray()
		if ints == nil || !short(x, xCount) || !short(y, yCount) {
			return
		}
		count, given := b.plus(xCount, yCount), args[4]
		into := func(product *ir.Value) {
			b.kernel(ir.Multiply, ir.Void, product, b.Int(0), y, b.Int(0), b.pair(xCount, yCount), x)
			b.complete(j, product)
		}
		hasArray := b.fork(ir.Eq, given, b.null(), 0.5)
		if b.block != nil {
			into(b.allocate(ints, count))
		}
		if b.goTo(hasArray) && p.needs(ir.Ne, given, x) && p.needs(ir.Ne, given, y) && p.needs(ir.Le, count, b.length(given)) {
			b.kernel(ir.Fill, ir.Void, given, b.Int(0), b.Const(ir.Long, 0), b.Int(0), b.bytes(count, two))
			into(given)
		}
	}
}

// pair packs two ints in a long.
func (b *builder) pair(high, low *ir.Value) *ir.Value {
	return b.arithmetic(ir.Or, b.bytes(high, b.Int(32)), b.op(ir.Convert, ir.Long, low))
}
