package build

import (
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// instruction builds the current instruction.
func (b *builder) instruction(in *rc.Instr) {
	s := b.scope
	t := ir.TypeOf(s.body.Notes[s.index].Result)
	switch op := in.Base; {
	case op == rc.Move:
		b.set(s.regs[in.B])
	case op == rc.Const:
		b.set(b.literal(t, in.Bits()))
	case op <= rc.LXor:
		b.integer(ir.Add+ir.Op((op-rc.IAdd)%(rc.LAdd-rc.IAdd)), s.regs[in.B], s.regs[in.C])
	case op <= rc.LXorImm:
		b.integer(ir.Add+ir.Op((op-rc.IAddImm)%(rc.LAdd-rc.IAdd)), s.regs[in.B], b.Const(t, int64(in.Y)))
	case op == rc.RegisterFinalizer:
		b.execute(t)
	case op <= rc.DRem:
		b.set(b.arithmetic(ir.Add+ir.Op((op-rc.FAdd)%(rc.DAdd-rc.FAdd)), s.regs[in.B], s.regs[in.C]))
	case op <= rc.DCmpG:
		v := b.NewValue(ir.Compare, ir.Int, s.regs[in.B], s.regs[in.C])
		if v.Aux = -1; op == rc.FCmpG || op == rc.DCmpG {
			v.Aux = 1
		}
		b.set(b.emit(v))
	case op <= rc.DNeg:
		b.set(b.op(ir.Neg, t, s.regs[in.B]))
	case op <= rc.D2F:
		b.set(b.op(ir.Convert, t, s.regs[in.B]))
	case op <= rc.I2S:
		b.set(b.narrow("BCS"[op-rc.I2B], s.regs[in.B]))
	case op <= rc.Throw:
		b.control(in)
	case op <= rc.StoreRef:
		b.arrayInstruction(in)
	case op.IsInvoke():
		b.invoke(in)
	case op >= rc.GetField && op <= rc.PutStatic:
		b.field(in)
	case op == rc.LoadConstant:
		b.loadConstant(in, t)
	case op == rc.MonitorEnter:
		b.checkNotNull(s.regs[in.B])
		b.exiting(ir.Lock, ir.Void, s.regs[in.B])
	case op == rc.MonitorExit:
		b.guard(ir.Ne, s.regs[in.B], b.null(), 0)
		b.exiting(ir.Unlock, ir.Void, s.regs[in.B])
	default:
		b.classInstruction(in)
	}
}

// execute has the interpreter run the current instruction.
func (b *builder) execute(t ir.Type) { b.set(b.exiting(ir.Execute, t, b.operands()...)) }

// operands lists what the current instruction reads. The interpreter finds them in the state,
// but as arguments they are sure to exist.
func (b *builder) operands() (operands []*ir.Value) {
	s := b.scope
	for r := range s.flow.Operands(s.instr()).All() {
		operands = append(operands, s.regs[r])
	}
	return operands
}

func (b *builder) integer(op ir.Op, x, y *ir.Value) {
	switch {
	case op == ir.Div || op == ir.Rem:
		b.check("ArithmeticException", ir.Ne, y, b.Const(y.Type, 0))
	case op >= ir.Shl && op <= ir.Ushr && y.IsConst():
		y = b.Int(y.Aux)
	}
	b.set(b.arithmetic(op, x, y))
}
