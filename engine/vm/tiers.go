package vm

import (
	"math"
	"sync"
	"sync/atomic"

	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// A method is interpreted until it is warm, runs as quick code that goes on profiling until it is hot,
// and is then optimised. A loop that one call spends long in gets optimised code of its own.
// Code whose bet fails is retired, and the method is interpreted for a while and optimised again.

// Policy says when methods are compiled.
type Policy struct {
	// First and Last are the tiers to use. They may be the same.
	First, Last compiled.Tier
	// Scale multiplies the counts at which methods are compiled.
	Scale float64
	// Eager compiles each method before its first call, in the last tier. It implies Foreground.
	Eager bool
	// Foreground makes the thread that finds a method hot wait for its code.
	Foreground bool
	// DeoptimizeEvery, if not zero, stops all the code on a thread's stack each so many times that it leaves it.
	DeoptimizeEvery uint32
}

// Counts, in loop turns.
const (
	warmBudget = 500 * callCost
	// hotBudget is how long quick code runs, and untieredBudget the interpreter if there is to be none.
	hotBudget      = 3000 * callCost
	untieredBudget = 1500 * callCost
	// retryBudget lets the interpreter learn what retired code had not seen. It doubles each time.
	retryBudget = 200 * callCost
	// longLoop is how long one call must run before its loop gets code of its own.
	longLoop = 8 * compiled.LoopBatch
	// leavingCost is what a call from compiled code takes from the budget besides, since it is so slow.
	leavingCost = 3 * callCost
)

// tier is a routine's progress towards compiled code. The counts race, and are estimates.
type tier struct {
	code    atomic.Pointer[compiled.Code]
	started bool
	calls   uint32 // of its quick code
	heat    int32  // of the same
	// looped counts loop turns for as long as activity, which changes with each call, stays the same.
	looped, activity int32

	// guarded by tiers.mu:
	next     compiled.Tier // what to ask for when the budget runs out
	retired  int
	loopCode map[int]*compiled.Code
	asked    map[entryPoint]bool // stays set if compiling failed
}

type entryPoint struct {
	loop int
	tier compiled.Tier
}

// tiers decides what to compile, and runs the compiler in the background.
type tiers struct {
	Policy
	compiler Compiler
	stubs    compiled.Stubs
	cache    *compiled.Cache

	mu      sync.Mutex
	queue   []compiled.Task
	working sync.WaitGroup
	busy    bool
	closed  bool
	sweeper
}

func (ts *tiers) scaled(count int32) int32 { return int32(min(float64(count)*ts.Scale, 1<<30)) }

// begin starts the frame that a call has just pushed. If the method has compiled code,
// that takes the frame's place, and begin returns the stub to enter it by.
//
//go:norace
func (t *Thread) begin() mem.Addr {
	t.Poll()
	f := t.top
	r := routineAt(t.base, f.body().Method.ID)
	if r.shortcut != nil {
		if stub, done := t.takeShortcut(r.shortcut); done {
			return stub
		}
	}
	if r.Budget <= 0 && r.code.Load() == nil {
		t.renewBudget(r)
	}
	code := r.code.Load()
	if code == nil {
		r.Budget -= callCost
		return 0
	}
	r.Budget = t.VM.tiers.budgetWithCode(r)
	for i := range len(r.Params) {
		*t.argument(i) = *f.reg(rc.Reg(i))
	}
	return t.replaceFrame(code)
}

// budgetWithCode sends interpreted callers to a routine's code, unless getting there takes longer than the routine.
func (ts *tiers) budgetWithCode(r *Routine) int32 {
	if r.Brief && !ts.Eager {
		return math.MaxInt32
	}
	return 0
}

func (t *Thread) argument(i int) *uint64 {
	if i < threads.RegisterArgs {
		return &t.Transfer.Args[i]
	}
	return mem.At[uint64](t.Transfer.MoreArgs.Plus(8 * (i - threads.RegisterArgs)))
}

func (t *Thread) replaceFrame(code *compiled.Code) mem.Addr {
	t.pop()
	t.Transfer.SP, t.Transfer.Value = mem.Addr(t.top), uint64(code.Start)
	return t.VM.tiers.stubs.Call
}

//go:norace
func (t *Thread) renewBudget(r *Routine) {
	ts := &t.VM.tiers
	switch first := !r.started; {
	case ts.compiler == nil || r.Source == nil:
		r.Budget = math.MaxInt32
	case first && !ts.Eager && ts.First == compiled.Quick:
		r.started, r.Budget = true, ts.scaled(warmBudget)
	case first && !ts.Eager:
		r.started, r.Budget = true, ts.scaled(untieredBudget)
	default:
		r.started, r.Budget = true, retryBudget
		t.askForCode(r, compiled.NoLoop, ts.First)
	}
}

// loop is the slow form of a Loop. It returns a stub if compiled code takes the frame's place.
//
//go:norace
func (t *Thread) loop(f frame) mem.Addr {
	in := f.instr()
	batchEnded := in.Counts[0]%compiled.LoopBatch == 0
	f.setInstr(in.Jump(in.X))
	t.Poll()
	if t.VM.tiers.compiler == nil || !batchEnded {
		return 0
	}
	r := routineAt(t.base, f.body().Method.ID)
	code := t.countLoopBatch(r, r.IndexOf(f.instr()))
	if code == nil {
		return 0
	}
	t.scratch = append(t.scratch[:0], mem.Slice[uint64](mem.Of(f.reg(0)), r.Regs)...)
	t.Transfer.Args[0] = uint64(mem.Of(&t.scratch[0]))
	return t.replaceFrame(code)
}

// countLoopBatch returns the loop's own code, if it has any. That stays good until the next safepoint.
//
//go:norace
func (t *Thread) countLoopBatch(r *Routine, head int) *compiled.Code {
	ts := &t.VM.tiers
	if r.activity != r.Budget+int32(r.calls) {
		r.looped = min(r.looped, 0)
	}
	r.Budget, r.looped = max(0, r.Budget-compiled.LoopBatch), r.looped+compiled.LoopBatch
	if r.activity = r.Budget + int32(r.calls); r.looped > ts.scaled(longLoop) {
		r.looped = 0
		t.askForCode(r, head, ts.Last)
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return r.loopCode[head]
}

// countHot takes a batch of calls or of loop turns from quick code. It reports whether the
// frame should go back to the interpreter, which will enter the loop's own code.
//
//go:norace
func (t *Thread) countHot(f *codeFrame) (leave bool) {
	at, ts := f.site.Position, &t.VM.tiers
	r := routineAt(t.base, f.code.Body.Method.ID)
	in := &at.Body.Code[at.Index]
	if r.heat += compiled.LoopBatch; r.heat >= ts.scaled(hotBudget) {
		r.heat = 0
		t.askForCode(r, compiled.NoLoop, ts.Last)
	}
	if in.Base != rc.Loop || at.Caller != nil || t.countLoopBatch(r, rc.Target(at.Index, in.X)) == nil {
		return false
	}
	in.Counts[0]--
	return true
}
