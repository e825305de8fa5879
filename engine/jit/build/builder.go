// Package build turns register code into the compiler's graph, inlining as it goes.
//
// It bets on the interpreter's profile: a path that was never taken, a class that was never seen and an
// exception that was never thrown each become an exit to the interpreter, which notes the event
// so that the next compilation does not bet on it again.
package build

import (
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/engine/vm"
	"actorjvm/heap/mem"
)

// Options steer the builder.
type Options struct {
	compiled.Task
	NoInline bool
	// Supports reports whether the processor has an operation that not all have.
	Supports func(ir.Op) bool
	// Clock finds the kernel's clock_gettime, or gives zero if code may not call it.
	Clock func() mem.Addr
	// CodeSize is the size of a method's compiled code, or zero.
	CodeSize func(*rc.Body) int
	// Explain, if set, is told of each decision about inlining.
	Explain func(depth int, callee *rc.Body, verdict string)
}

type builder struct {
	*ir.Func
	options Options
	// quick is true in the quick tier, and profiles if its code is to count.
	quick, profiles bool
	vm              *vm.VM
	constants       *Constants

	// The point that is being built. block is nil where control cannot reach.
	block *ir.Block
	facts *fact
	scope *scope

	hottest float64 // the greatest frequency of the outermost method's blocks
}

// Graph builds a method, or with a loop its entry for on-stack replacement.
func Graph(machine *vm.VM, constants *Constants, options Options) *ir.Func {
	body, loop := options.Body, options.Loop
	b := &builder{options: options, quick: options.Tier == compiled.Quick, profiles: options.Calls != nil, Func: ir.NewFunc(machine.Area, body, loop), vm: machine, constants: constants}
	b.block = b.Blocks[0]
	s := b.newScope(body, max(loop, 0))
	b.hottest = s.plan.hottest
	if loop == compiled.NoLoop {
		for i := range len(body.Params) {
			s.regs[i] = b.add(ir.Param, ir.TypeOf(body.Params[i]))
			s.regs[i].Aux = int64(i)
		}
		b.describeParams(body, s.regs)
		b.scope = s
		b.countTowardsHot(b.options.Calls, compiled.CallBatch)
	} else {
		frame := b.add(ir.Param, ir.Long)
		for r := range s.flow.LiveBefore(loop).All() {
			access := ir.Access{Kind: s.flow.BlockAt[loop].Kinds[r], Raw: true, Absolute: true}
			s.regs[r] = b.memory(ir.Load, access, 8*int64(r), b.null(), frame)
		}
	}
	b.parse(s)
	return b.Func
}

// add appends a value as it is.
func (b *builder) add(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return b.block.Append(b.NewValue(op, t, args...))
}

// emit appends a value unless it folds to another.
func (b *builder) emit(v *ir.Value) *ir.Value {
	if folded := b.Fold(v); folded != v {
		return folded
	}
	return b.block.Append(v)
}

func (b *builder) null() *ir.Value { return b.Const(ir.Ref, 0) }

// memory appends an access. operands are the object, the index and any values.
func (b *builder) memory(op ir.Op, access ir.Access, offset int64, operands ...*ir.Value) *ir.Value {
	t := ir.TypeOf(access.Kind)
	switch op {
	case ir.Store:
		t = ir.Void
	case ir.CompareAndSwap:
		t = ir.Int
	}
	v := b.NewValue(op, t, operands...)
	v.Access, v.Aux = access, offset
	return b.emit(v)
}

// exiting appends a value that may leave with the state before the current instruction.
func (b *builder) exiting(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	v := b.add(op, t, args...)
	v.Exit = &ir.Exit{State: b.scope.stateBefore()}
	return v
}

// end terminates the current block.
func (b *builder) end(op ir.Op, args ...*ir.Value) {
	b.add(op, ir.Void, args...)
	b.block = nil
}

// jumpTo ends the current block with a jump.
func (b *builder) jumpTo(target *ir.Block) {
	b.block.AddEdge(target)
	b.end(ir.Jump)
}

// trap leaves for the interpreter.
func (b *builder) trap(blame rc.Seen) {
	b.exiting(ir.Trap, ir.Void).Blame = blame
	b.block = nil
}

// unresolved leaves an instruction that has never completed to the interpreter. If that has happened before
// and it still has not, it never will, and new code would be no better. Quick code is kept until it has left often.
func (b *builder) unresolved() {
	if b.quick || b.scope.has(rc.SeenThrow) && b.scope.has(rc.SeenReached) {
		b.trap(0)
	} else {
		b.trap(rc.SeenReached)
	}
}

// point is a place in the graph whose block has no terminator yet.
type point struct {
	block *ir.Block
	facts *fact
}

func (b *builder) here() point { return point{b.block, b.facts} }

// goTo moves to a point, and reports whether control can reach it.
func (b *builder) goTo(p point) bool {
	b.block, b.facts = p.block, p.facts
	return p.block != nil
}

// test makes a comparison, and gives its outcome if that is certain here.
func (b *builder) test(op ir.Op, cond ir.Cond, x, y *ir.Value) (v *ir.Value, holds, known bool) {
	v = b.NewValue(op, ir.Void, x, y)
	v.Cond = cond
	if holds, known = b.Decide(v); !known && v.Args[1] == b.null() && b.factsOf(v.Args[0]).NonNull {
		return v, v.Cond == ir.Ne, true
	}
	return v, holds, known
}

// fork branches, goes on where the comparison holds, and returns the point where it does not.
// Either may be unreachable.
func (b *builder) fork(cond ir.Cond, x, y *ir.Value, probability float64) (otherwise point) {
	if b.block == nil {
		return point{}
	}
	v, holds, known := b.test(ir.Branch, cond, x, y)
	from := b.here()
	if known {
		if holds {
			return point{}
		}
		b.block = nil
		return from
	}
	from.block.Append(v)
	arm := func(share float64, cond ir.Cond) point {
		b.goTo(point{b.NewBlock(from.block.Freq * share), from.facts})
		from.block.AddEdge(b.block)
		b.assume(cond, v.Args[0], v.Args[1])
		return b.here()
	}
	yes := arm(probability, v.Cond)
	otherwise = arm(1-probability, v.Cond.Negated(v.Args[0].Type))
	b.goTo(yes)
	return otherwise
}

// likely is the probability of a path whose alternative is a slow one.
const likely = 0.999

// guard goes on only if the comparison holds, and otherwise leaves for the interpreter.
// A guard that can never pass still lets building go on, so that callers need not check.
func (b *builder) guard(cond ir.Cond, x, y *ir.Value, blame rc.Seen) {
	v, holds, known := b.test(ir.Guard, cond, x, y)
	if known && holds {
		return
	}
	if known {
		b.trap(blame)
		b.block = b.NewBlock(0)
		return
	}
	v.Blame, v.Exit = blame, &ir.Exit{State: b.scope.stateBefore()}
	b.block.Append(v)
	b.assume(v.Cond, v.Args[0], v.Args[1])
}
