package build

import (
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

const (
	// minEvidence is how often a branch must have gone one way before the other is left out.
	minEvidence = 20
	// maxRetired is how often a method's code may be given up before it stops betting on branches.
	maxRetired = 6
)

func (b *builder) control(in *rc.Instr) {
	s := b.scope
	switch op := in.Base; {
	case op <= rc.IfLe:
		b.branch(in, ir.Cond(op-rc.IfEq), s.regs[in.B], s.regs[in.C])
	case op <= rc.IfLeImm:
		x := s.regs[in.B]
		b.branch(in, ir.Cond(op-rc.IfEqImm), x, b.Const(x.Type, int64(in.Y)))
	case op == rc.Switch:
		b.multiway(in, s.regs[in.B])
	case op == rc.Throw:
		b.checkNotNull(s.regs[in.B])
		b.throw(s.regs[in.B])
	case op == rc.Return && s.caller == nil:
		b.end(ir.Return, s.regs[in.B])
	case op == rc.Return:
		b.complete(s.returns, s.regs[in.B])
	case op == rc.ReturnVoid && s.caller == nil:
		b.end(ir.Return)
	case op == rc.ReturnVoid:
		b.complete(s.returns, nil)
	default:
		if op == rc.Loop {
			b.countLoop(in)
		}
		b.jump(rc.Target(s.index, in.X))
	}
}

// neverGoes reports whether it is worth betting that the current instruction does not go some way.
func (b *builder) neverGoes(way int) bool {
	this, all := hits(b.scope.instr(), way)
	return this == 0 && all >= minEvidence && b.mayBet()
}

func (b *builder) branch(in *rc.Instr, cond ir.Cond, x, y *ir.Value) {
	taken, next := rc.Target(b.scope.index, in.X), b.scope.index+1
	_, _, known := b.test(ir.Branch, cond, x, y)
	switch {
	case !known && b.neverGoes(0):
		b.betOnBranch(cond.Negated(x.Type), x, y)
		b.jump(next)
	case !known && b.neverGoes(1):
		b.betOnBranch(cond, x, y)
		b.jump(taken)
	default:
		otherwise := b.fork(cond, x, y, probability(in, 0))
		if b.count(&in.Counts[0]); b.block != nil {
			b.jump(taken)
		}
		if b.goTo(otherwise) {
			b.count(&in.Counts[1])
			b.jump(next)
		}
	}
}

// betOnBranch guards the way that a branch has always gone. After a comparison of longs or floats
// it leaves to that instruction, so that the comparison's int need never be computed.
func (b *builder) betOnBranch(cond ir.Cond, x, y *ir.Value) {
	s := b.scope
	b.detour(s, func() {
		if x.Op == ir.Compare && s.flow.BlockAt[s.index] == nil {
			if before := &s.body.Code[s.index-1]; before.Base > rc.DRem && before.Base <= rc.DCmpG && before.A == s.instr().B {
				s.regs[before.B], s.regs[before.C] = x.Args[0], x.Args[1]
				s.moveTo(s.index - 1)
			}
		}
		b.guard(cond, x, y, rc.SeenReached)
	})
}
