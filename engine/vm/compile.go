package vm

import (
	"errors"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
)

// Compiler turns bodies into generated code.
type Compiler interface {
	Stubs() compiled.Stubs
	Cache() *compiled.Cache
	// Compile runs on any goroutine. It returns nil for a body that it cannot compile.
	// The only error is compiled.ErrCacheFull.
	Compile(task compiled.Task) (*compiled.Code, error)
	// Stop makes the frames of code leave as their calls return. The world is stopped.
	Stop(code *compiled.Code)
	// Retired is told that code will not be entered again.
	Retired(code *compiled.Code, why string)
	Close() error
}

// UseCompiler turns compilation on. Call it before the first thread starts.
func (vm *VM) UseCompiler(c Compiler, policy Policy) error {
	if !vm.direct {
		return c.Close()
	}
	if policy.Eager {
		policy.First, policy.Foreground = policy.Last, true
	}
	ts := &vm.tiers
	ts.Policy, ts.compiler, ts.stubs, ts.cache = policy, c, c.Stubs(), c.Cache()
	return nil
}

func (ts *tiers) close() error {
	ts.mu.Lock()
	ts.closed, ts.queue = true, nil
	ts.mu.Unlock()
	ts.working.Wait()
	if ts.compiler == nil {
		return nil
	}
	return ts.compiler.Close()
}

// CodeSize is the size of a body's optimised code, or zero if it has none.
func (vm *VM) CodeSize(b *rc.Body) int {
	if code := routineAt(vm.Heap.Base, b.Method.ID).code.Load(); code != nil && code.Tier == compiled.Optimized {
		return code.Size
	}
	return 0
}

// askForCode has a routine or one of its loops compiled, in at least some tier.
func (t *Thread) askForCode(r *Routine, loop int, tier compiled.Tier) {
	vm, ts := t.VM, &t.VM.tiers
	if r.Brief {
		tier = ts.Last // there is nothing to learn about it
	}
	ts.mu.Lock()
	task := compiled.Task{Body: &r.Body, Loop: loop, Tier: max(tier, r.next), Retired: r.retired}
	if task.Tier != ts.Last {
		task.Calls = &r.calls
	}
	isNew := !r.asked[entryPoint{loop, task.Tier}] && !ts.closed
	if isNew {
		if r.asked == nil {
			r.asked = map[entryPoint]bool{}
		}
		r.asked[entryPoint{loop, task.Tier}] = true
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

// errStale is the error of code that was out of date by the time that it was ready.
const errStale = signal("the code is out of date")

func (vm *VM) compile(task compiled.Task) {
	ts := &vm.tiers
	r, err := vm.compileAndInstall(task)
	if err != nil {
		ts.mu.Lock()
		delete(r.asked, entryPoint{task.Loop, task.Tier})
		ts.mu.Unlock()
	}
	vm.sweepIfDue(errors.Is(err, compiled.ErrCacheFull))
}

//go:norace
func (vm *VM) install(r *Routine, code *compiled.Code) {
	ts := &vm.tiers
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.noteInstalled(code)
	if code.Loop != compiled.NoLoop {
		if r.loopCode == nil {
			r.loopCode = map[int]*compiled.Code{}
		}
		r.loopCode[code.Loop] = code
		return
	}
	old := r.code.Load()
	if old != nil && old.Tier > code.Tier {
		ts.noteRetired(code)
		return
	}
	if old != nil {
		ts.noteRetired(old)
	}
	r.code.Store(code)
	if r.shortcut == nil {
		compiled.SetEntry(vm.Heap.Base, r.Method.ID, code.Start)
	}
	r.Budget, r.next = ts.budgetWithCode(r), code.Tier
}

// retire lets no new call enter code. Its frames run on.
//
//go:norace
func (vm *VM) retire(code *compiled.Code, why string) {
	ts := &vm.tiers
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if !ts.noteRetired(code) {
		return
	}
	r := routineAt(vm.Heap.Base, code.Body.Method.ID)
	if code.Loop != compiled.NoLoop {
		delete(r.loopCode, code.Loop)
		r.looped = -compiled.LoopBatch << min(r.retired, 16)
	} else {
		r.code.Store(nil)
		compiled.SetEntry(vm.Heap.Base, r.Method.ID, ts.stubs.Interpret)
		if r.Budget = ts.scaled(retryBudget << min(r.retired, 16)); ts.Eager {
			r.Budget = callCost << min(2*r.retired, 24)
		}
	}
	if code.Tier == ts.Last {
		r.retired++
	}
	delete(r.asked, entryPoint{code.Loop, code.Tier})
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
