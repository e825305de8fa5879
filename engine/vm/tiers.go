package vm

import (
	"math"
	"sync"
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// Compiler turns bodies into generated code.
type Compiler interface {
	Stubs() compiled.Stubs
	Cache() *compiled.Cache
	// Compile runs on any goroutine. It returns nil for a body that it cannot compile.
	// retired is how often earlier code for the body has been given up.
	Compile(b *rc.Body, loop, retired int) *compiled.Code
	// Stop makes the frames of code leave as their calls return. The world is stopped.
	Stop(code *compiled.Code)
	// Retired is told that code will not be entered again.
	Retired(code *compiled.Code, why string)
}

// Policy says when methods are compiled.
type Policy struct {
	// Eager compiles each method before its first call. It implies Foreground.
	Eager bool
	// Foreground makes the thread that finds a method hot wait for its code.
	Foreground bool
	// DeoptimizeEvery, if not zero, stops all the code on a thread's stack each so many times that it leaves it.
	DeoptimizeEvery uint32
}

// Budgets, in loop turns.
const (
	firstBudget = 1500 * callCost
	// retryBudget lets the interpreter learn what retired code had not seen. It doubles each time.
	retryBudget = 200 * callCost
	// osrBatches is how many loopBatches one call must run before its loop gets code of its own.
	osrBatches = 8
)

// tier is a routine's progress towards compiled code.
type tier struct {
	code    atomic.Pointer[compiled.Code]
	started bool
	// loopBudget and batches tell a call that loops for long from many that loop a little.
	loopBudget, batches int32

	// guarded by tiers.mu:
	retired  int
	loopCode map[int]*compiled.Code
	asked    map[int]bool // by loop; stays set if compiling failed
}

type compileTask struct {
	routine       *Routine
	loop, retired int
}

// tiers decides what to compile, and runs the compiler in the background.
type tiers struct {
	Policy
	compiler Compiler
	stubs    compiled.Stubs
	cache    *compiled.Cache

	mu      sync.Mutex
	queue   []compileTask
	working sync.WaitGroup
	busy    bool
	closed  bool
}

// UseCompiler turns compilation on. Call it before the first thread starts.
func (vm *VM) UseCompiler(c Compiler, policy Policy) {
	if vm.direct {
		policy.Foreground = policy.Foreground || policy.Eager
		vm.tiers.Policy, vm.tiers.compiler, vm.tiers.stubs = policy, c, c.Stubs()
	}
	vm.tiers.cache = c.Cache()
}

func (ts *tiers) close() error {
	ts.mu.Lock()
	ts.closed, ts.queue = true, nil
	ts.mu.Unlock()
	ts.working.Wait()
	if ts.cache == nil {
		return nil
	}
	return ts.cache.Close()
}

// begin starts the frame that a call has just pushed. If the method has compiled code,
// that takes the frame's place, and begin returns the stub to enter it by.
//
//go:norace
func (t *Thread) begin() mem.Addr {
	t.Poll()
	f := t.top
	r := routineAt(t.base, f.body().Method.ID)
	if r.Budget <= 0 && r.code.Load() == nil {
		t.renewBudget(r)
	}
	code := r.code.Load()
	if code == nil {
		r.Budget -= callCost
		return 0
	}
	r.Budget = 0
	for i := range len(r.Params) {
		*t.argument(i) = *f.reg(rc.Reg(i))
	}
	return t.replaceFrame(code)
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
	case first && !ts.Eager:
		r.started, r.Budget = true, firstBudget
	default:
		r.started, r.Budget = true, retryBudget
		t.askForCode(r, compiled.NoLoop)
	}
}

// loop is the slow form of a Loop. It returns a stub if compiled code takes the frame's place.
//
//go:norace
func (t *Thread) loop(f frame) mem.Addr {
	in, ts := f.instr(), &t.VM.tiers
	batchEnded := in.Counts[0]%loopBatch == 0
	f.setInstr(in.Jump(in.X))
	t.Poll()
	if ts.compiler == nil || !batchEnded {
		return 0
	}
	r := routineAt(t.base, f.body().Method.ID)
	head := r.IndexOf(f.instr())
	if r.batches++; r.Budget != r.loopBudget {
		r.batches = 0
	}
	r.Budget = max(0, r.Budget-loopBatch)
	if r.loopBudget = r.Budget; r.batches >= osrBatches {
		r.batches = 0
		t.askForCode(r, head)
	}
	ts.mu.Lock()
	code := r.loopCode[head]
	ts.mu.Unlock()
	if code == nil {
		return 0
	}
	t.scratch = append(t.scratch[:0], mem.Slice[uint64](mem.Of(f.reg(0)), r.Regs)...)
	t.Transfer.Args[0] = uint64(mem.Of(&t.scratch[0]))
	return t.replaceFrame(code)
}

func (t *Thread) askForCode(r *Routine, loop int) {
	vm, ts := t.VM, &t.VM.tiers
	ts.mu.Lock()
	task, isNew := compileTask{r, loop, r.retired}, !r.asked[loop] && !ts.closed
	if isNew {
		if r.asked == nil {
			r.asked = map[int]bool{}
		}
		r.asked[loop] = true
		if ts.Foreground {
			ts.working.Add(1)
		} else if ts.queue = append(ts.queue, task); !ts.busy {
			ts.busy = true
			ts.working.Go(vm.compileQueued)
		}
	}
	ts.mu.Unlock()
	if isNew && ts.Foreground {
		t.Outside(func() {
			defer ts.working.Done()
			vm.compile(task)
		})
	}
}

func (vm *VM) compileQueued() {
	defer vm.reportPanic()
	for ts := &vm.tiers; ; {
		ts.mu.Lock()
		if ts.busy = len(ts.queue) > 0; !ts.busy {
			ts.mu.Unlock()
			return
		}
		task := ts.queue[0]
		ts.queue = ts.queue[1:]
		ts.mu.Unlock()
		vm.compile(task)
	}
}

func (vm *VM) compile(task compileTask) {
	r, ts := task.routine, &vm.tiers
	if !vm.compileAndInstall(task) {
		ts.mu.Lock()
		delete(r.asked, task.loop)
		ts.mu.Unlock()
	}
}

//go:norace
func (vm *VM) install(r *Routine, code *compiled.Code) {
	vm.tiers.mu.Lock()
	defer vm.tiers.mu.Unlock()
	if code.Loop == compiled.NoLoop {
		r.code.Store(code)
		compiled.SetEntry(vm.Heap.Base, r.Method.ID, code.Start)
		r.Budget = 0
		return
	}
	if r.loopCode == nil {
		r.loopCode = map[int]*compiled.Code{}
	}
	r.loopCode[code.Loop] = code
}

// retire lets no new call enter code. Its frames run on.
//
//go:norace
func (vm *VM) retire(code *compiled.Code, why string) {
	r, ts := routineAt(vm.Heap.Base, code.Body.Method.ID), &vm.tiers
	ts.mu.Lock()
	defer ts.mu.Unlock()
	switch {
	case r.code.CompareAndSwap(code, nil):
		compiled.SetEntry(vm.Heap.Base, r.Method.ID, ts.stubs.Interpret)
		if r.Budget = retryBudget << min(r.retired, 16); ts.Eager {
			r.Budget = callCost << min(2*r.retired, 24)
		}
	case r.loopCode[code.Loop] == code:
		delete(r.loopCode, code.Loop)
		r.batches = -1 << min(r.retired, 16)
	default:
		return
	}
	r.retired++
	delete(r.asked, code.Loop)
	ts.compiler.Retired(code, why)
}

// Invalidate implements classloader.Thread.
func (t *Thread) Invalidate(broken []classloader.Dependent) {
	t.StopTheWorld("Deoptimize", func() {
		for _, dependent := range broken {
			t.VM.stop(dependent.(*compiled.Code), "a new class")
		}
	})
}

// stop retires code and makes its frames leave it. The world is stopped.
func (vm *VM) stop(code *compiled.Code, why string) {
	if code.MarkStopped() {
		vm.retire(code, why)
		vm.tiers.compiler.Stop(code)
	}
}

// CodeSize is the size of a body's compiled code, or zero if it has none.
func (vm *VM) CodeSize(b *rc.Body) int {
	if code := routineAt(vm.Heap.Base, b.Method.ID).code.Load(); code != nil {
		return code.Size
	}
	return 0
}
