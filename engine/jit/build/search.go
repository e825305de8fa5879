package build

import "actorjvm/engine/jit/ir"

// maxSearch is the most starts that a search tries without polling. It passes 16 bytes in a cycle or two.
const maxSearch = 16 * maxBulk

// find looks through so many checked starts. A long text is usually searched piece by piece,
// so it looks at the first of them before it gives up. sought is the kernel's other arguments.
func (p *fastPath) find(j *join, id ir.KernelID, text, from, starts, shift *ir.Value, sought ...*ir.Value) {
	tried := p.choose(ir.Lt, starts, p.Int(maxSearch), starts, p.Int(maxSearch))
	args := []*ir.Value{text, p.bytes(from, shift), sought[0], p.Int(0), p.arithmetic(ir.Shl, tried, shift)}
	found := p.kernel(id, ir.Int, append(args, sought[1:]...)...)
	missing := p.fork(ir.Ge, found, p.Int(0), 0.8)
	p.complete(j, p.plus(from, p.arithmetic(ir.Shr, found, shift)))
	if p.goTo(missing); p.needs(ir.Eq, found, p.Int(-1)) && p.needs(ir.Eq, tried, starts) {
		p.complete(j, found)
	}
}

// findChar takes a text, a character, and the range to search.
func (p *fastPath) findChar(j *join, id ir.KernelID, shift *ir.Value, args []*ir.Value) {
	text, char, from, end := args[0], args[1], args[2], args[3]
	starts := p.minus(end, from)
	if p.needs(ir.Below, char, p.Int(1<<(8<<shift.Aux))) && p.needsChars(text, from, starts, shift) {
		p.find(j, id, text, from, starts, shift, char)
	}
}

// findText takes a text and its length, a pattern and its length, and where to start.
func (p *fastPath) findText(j *join, id ir.KernelID, args []*ir.Value) {
	const minStarts = 8 // the library's loop is as quick for fewer
	text, textLength, pattern, patternLength, from := args[0], args[1], args[2], args[3], args[4]
	zero, textShift, patternShift := p.Int(0), p.Bool(id != ir.FindBytes), p.Bool(id == ir.FindChars)
	starts := p.plus(p.minus(p.minus(textLength, from), patternLength), p.Int(1))
	p.failures = append(p.failures, p.fork(ir.Ge, starts, p.Int(minStarts), 0.7))
	if p.block != nil && p.needsBetween(patternLength, 1, maxBulk) && p.needs(ir.BelowEq, from, textLength) &&
		p.needsChars(text, zero, textLength, textShift) && p.needsChars(pattern, zero, patternLength, patternShift) {
		p.find(j, id, text, from, starts, textShift, pattern, patternLength)
	}
}
