package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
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

// end goes on where a test has failed.
func (p *fastPath) end() { p.meet(p.failures...) }

func (p *fastPath) needsObject(v *ir.Value) bool { return p.needs(ir.Ne, v, p.null()) }

// needsRange tests count elements from start. count must be known not to be negative.
func (p *fastPath) needsRange(array, start, count *ir.Value) bool {
	return p.needs(ir.Ge, start, p.Int(0)) && p.needs(ir.Le, start, p.arithmetic(ir.Sub, p.length(array), count))
}

func (p *fastPath) needsBulk(count *ir.Value) bool { return p.needs(ir.BelowEq, count, p.Int(maxBulk)) }

func (p *fastPath) needsTag(id *ir.Value, tag classloader.Tag) bool {
	return p.needs(ir.Ne, p.hasTag(id, tag), p.Int(0))
}

// needsBetween tests an int against an inclusive range.
func (p *fastPath) needsBetween(x *ir.Value, low, high int64) bool {
	return p.needs(ir.BelowEq, p.minus(x, p.Int(low)), p.Int(high-low))
}

// needsChars is needsRange for a byte array that may hold chars, with a shift of 1.
func (p *fastPath) needsChars(array, start, count, shift *ir.Value) bool {
	return p.needsObject(array) && p.needs(ir.Ge, count, p.Int(0)) && p.needs(ir.Ge, start, p.Int(0)) &&
		p.needs(ir.Le, start, p.minus(p.arithmetic(ir.Shr, p.length(array), shift), count))
}

func (p *fastPath) needsArray(v *ir.Value) bool {
	return p.needsObject(v) && p.needsTag(p.classOf(v), classloader.TagArray)
}

func (p *fastPath) needsSize(size *ir.Value, least, limit float64) bool {
	return p.needs(ir.Ge, size, p.real(least)) && p.needs(ir.Lt, size, p.real(limit))
}
