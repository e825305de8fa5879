package opt

import (
	"math/rand/v2"
	"testing"

	"actorjvm/engine/jit/ir"
	"actorjvm/jmm"
)

// Whatever was ahead of a wait must have been waited for by the time that anything reads or leaves the block.
func TestMergedFencesStillComeBeforeEveryReadAndExit(t *testing.T) {
	steps := []struct {
		op     ir.Op
		access ir.Access
		reads  bool
	}{
		{ir.Fence, ir.Access{Mode: jmm.Volatile}, false},
		{ir.Store, ir.Access{Kind: 'I', Mode: jmm.Volatile}, false},
		{ir.Store, ir.Access{Kind: 'J'}, false},
		{ir.Add, ir.Access{}, false},
		{ir.Store, ir.Access{Kind: 'L'}, true},
		{ir.Load, ir.Access{Kind: 'I'}, true},
		{ir.Load, ir.Access{Kind: 'I', Mode: jmm.Volatile}, true},
		{ir.Guard, ir.Access{}, true},
		{ir.Call, ir.Access{}, true},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		f := ir.NewFunc(nil, nil, 0)
		block, chosen := f.Blocks[0], make([]int, 8)
		for i := range chosen {
			chosen[i] = random.IntN(len(steps))
			block.Append(f.NewValue(steps[chosen[i]].op, ir.Void)).Access = steps[chosen[i]].access
		}
		MergeFences(f)
		waitFollows := false
		for i := len(chosen) - 1; i >= 0; i-- {
			step := steps[chosen[i]]
			want := step.access.Mode
			if step.reads {
				waitFollows = false
			} else if want == jmm.Volatile {
				if waitFollows {
					want = jmm.Release
				}
				waitFollows = true
			}
			if got := block.Values[i].Mode; got != want {
				t.Fatalf("step %d of %v has mode %v, want %v", i, chosen, got, want)
			}
		}
	}
}
