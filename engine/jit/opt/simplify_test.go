package opt

import (
	"testing"

	"actorjvm/engine/jit/ir"
)

func TestAGuardThatCannotPassCutsOffTheLoopBehindIt(t *testing.T) {
	f := ir.NewFunc(nil, nil, 0)
	entry, loop := f.Blocks[0], f.NewBlock(10)
	guard := entry.Append(f.NewValue(ir.Guard, ir.Void, f.Int(1), f.Int(2)))
	guard.Cond, guard.Exit = ir.Eq, &ir.Exit{State: &ir.State{}}
	entry.Append(f.NewValue(ir.Jump, ir.Void))
	entry.AddEdge(loop)
	counter := loop.Append(f.NewValue(ir.Phi, ir.Int, f.Int(0)))
	counter.Args = append(counter.Args, loop.Append(f.NewValue(ir.Add, ir.Int, counter, f.Int(1))))
	loop.Append(f.NewValue(ir.Jump, ir.Void))
	loop.AddEdge(loop)
	f.Analyze()

	Simplify(f)
	if got, want := f.String(), "b0: from [], to [], 1 times\n  Trap\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
