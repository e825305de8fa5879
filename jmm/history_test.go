package jmm

import (
	"math/rand/v2"
	"slices"
	"testing"

	"go.uber.org/zap"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm/model"
)

// rig runs accesses through working memories, and checks each against an execution that forgets nothing.
type rig struct {
	*testing.T
	memories [3]Memory
	words    mem.Mapping
	whole    *model.Execution
	written  uint64
}

func newRig(t *testing.T, seed uint64) *rig {
	words, err := mem.Reserve(4096)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = words.Release() })
	r := &rig{T: t, words: words, whole: model.NewExecution()}
	history := NewHistory(HistoryConfig{Seed: seed, Preempt: func() {}})
	system := actors.NewSystem(actors.NewSeeded(seed), zap.NewNop(), func(reason any, stack []byte) { t.Fatalf("%v\n%s", reason, stack) })
	SpawnMainMemory(system, nil).Keep(history)
	for i := range r.memories {
		r.memories[i] = history.NewWorking(0)
	}
	return r
}

// do reports whether the action was a stale read.
func (r *rig) do(thread int, op actors.Op, mode Mode, variable int) (stale bool) {
	at := Location{Offset: heap.Offset(r.words.Start.Plus(8 * variable)), Kind: 'J', Origin: ByProgram}
	r.written++
	a := actors.Access{Action: actors.Action{Thread: thread, Op: op, Mode: mode, Variable: variableOf(at), Value: r.written}}
	var found uint64
	switch memory := r.memories[thread]; op {
	case actors.Fence:
		memory.Fence(mode)
		a.Variable = actors.Variable{}
		r.whole.Perform(&a, model.Option{})
		return false
	case actors.Read:
		found = memory.Load(at, mode)
	case actors.Write:
		memory.Store(at, mode, a.Value)
	default:
		a.Compute = func(found uint64) (uint64, bool) { return a.Value, found%2 == 0 }
		found = memory.(Modelled).Update(at, mode, a.Compute)
	}
	r.whole.Open(a.Variable, 0)
	options := r.whole.Options(nil, &a)
	i := slices.IndexFunc(options, func(o model.Option) bool { return o.Found == found })
	if i < 0 {
		r.Fatalf("the %v %v of thread %d found %d, but the model has %v", mode, op, thread, found, options)
	}
	r.whole.Perform(&a, options[i])
	return i > 0
}

func TestARunIsAnExecutionOfTheModel(t *testing.T) {
	modes := [...][]Mode{
		actors.Read: {Plain, Opaque, Acquire, Volatile}, actors.Write: {Plain, Opaque, Release, Volatile},
		actors.Update: {Plain, Acquire, Release, Volatile}, actors.Fence: {Acquire, Release, Volatile},
	}
	ops := slices.Concat(slices.Repeat([]actors.Op{actors.Read, actors.Write}, 6), []actors.Op{actors.Update, actors.Update, actors.Fence})
	stale := map[Mode]int{}
	for seed := range uint64(500) {
		r, random := newRig(t, seed), rand.New(rand.NewPCG(seed, 0))
		for range 30 {
			op := ops[random.IntN(len(ops))]
			if mode := modes[op][random.IntN(len(modes[op]))]; r.do(random.IntN(len(r.memories)), op, mode, random.IntN(3)) {
				stale[mode]++
			}
		}
		if !r.whole.Consistent() {
			t.Fatalf("seed %d gives an execution that the model forbids", seed)
		}
	}
	if stale[Plain] == 0 || stale[Opaque] == 0 || stale[Acquire] == 0 || stale[Volatile] != 0 {
		t.Errorf("stale reads by mode: %v", stale)
	}
}

func TestStoreBufferingShowsWithReleaseAndAcquire(t *testing.T) {
	for seed := range uint64(20) {
		r := newRig(t, seed)
		r.do(0, actors.Write, Release, 0)
		r.do(0, actors.Read, Acquire, 1)
		if r.do(1, actors.Write, Release, 1); r.do(1, actors.Read, Acquire, 0) {
			return
		}
	}
	t.Error("no seed lets both threads miss the other's write")
}
