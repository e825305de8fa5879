package check

import (
	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// thread is the memory and the supervisor of a player: a thread of the VM that plays
// a thread of the program in each execution that needs it.
type thread struct {
	snapshot.Elements
	host    jmm.Host
	checker *Checker
	java    *vm.Thread
	number  int
	request actors.Access
	role
	run
}

// role is what a player has been started to do.
type role struct {
	object heap.Ref
	daemon bool
	task   func(*vm.Thread) error
}

// run is what a player keeps for one role.
type run struct {
	nesting  int // of calls from Go, in the program's own code
	cached   setting
	cachedAt vm.Position
	steps    int // since the last request
	// private is a hash of all that the thread has changed in the heap.
	private  uint64
	unfrozen []heap.Ref
	// optimistic says that the thread reads under a StampedLock's optimistic stamp.
	optimistic bool
	// passing is the class that the VM is initialising for good.
	passing *classloader.Class
	waitsIn heap.Ref
}

// abandoned is the panic that unwinds a thread whose execution is over.
type abandoned struct{}

func (t *thread) live(java *vm.Thread) error {
	t.java, t.Elements = java, snapshot.Elements{Java: java, Each: t}
	java.Memory = t
	java.Supervise(t)
	for start := java.Position(); ; java.Rewind(start) {
		t.request.Action, t.request.State, t.request.Timeout = actors.Action{Thread: t.number, Op: actors.End}, 0, 0
		t.await()
		t.run = run{nesting: java.Nesting() + 1, unfrozen: t.unfrozen[:0]}
		t.play()
	}
}

func (t *thread) play() {
	defer func() {
		if reason := recover(); reason != nil && reason != any(abandoned{}) {
			panic(reason)
		}
	}()
	java, object := t.java, t.object
	if java.Impersonate(object); t.checker.alone {
		java.ShowLife(object, java, threads.Runnable)
	} else {
		t.onVariable(actors.Action{Op: actors.Read, Mode: actors.Acquire, Traits: actors.Immediate | actors.Fresh}, object, actors.StartOffset)
	}
	if err := t.task(java); err != nil {
		t.checker.found = t.uncaught(java.Catch(err))
		t.stop()
	}
	if _, err := java.CallSpecial(java.VM.Known.Thread, "exit", "()V", vm.Bits(object)); err != nil {
		java.Catch(err)
	}
	t.enter(object)
	java.ShowLife(object, nil, threads.Terminated)
	t.Notify(object, true)
	t.exit(object)
}

// divert takes over the threads that the program starts.
func (c *Checker) divert(object heap.Ref, task func(*vm.Thread) error) bool {
	parent := c.current
	if parent == nil {
		return false
	}
	if parent.setting().treatment == lasting {
		return true // a cleaner, which has nothing to do where nothing is collected
	}
	// A start may take any time, so it can wait for another thread to end.
	const mostWaits = 2000
	child := c.freePlayer()
	for waits := 0; child == nil && waits < mostWaits; waits++ {
		parent.ask(actors.Action{Op: actors.Spin})
		child = c.freePlayer()
	}
	if child == nil {
		parent.refuse("the program has more than %d threads at once, which cannot be checked", len(c.threads))
		return true
	}
	java := parent.java
	child.role = role{object, vm.Field[bool](java, java.ThreadFields(object), "daemon") || java.IsVirtualThread(object), task}
	java.ShowLife(object, child.java, threads.Runnable)
	start := actors.Action{Op: actors.Write, Mode: actors.Release, Traits: actors.Immediate, Value: uint64(child.number)}
	if child.daemon {
		start.Traits |= actors.Daemon
	}
	c.alone = false
	parent.onVariable(start, object, actors.StartOffset)
	return true
}

// freePlayer takes a used one only if it must: the model orders all that one player does, which may hide a race.
func (c *Checker) freePlayer() *thread {
	if c.cast < len(c.threads) {
		c.cast++
		return c.threads[c.cast-1]
	}
	for _, t := range c.threads {
		if t.task == nil {
			return t
		}
	}
	return nil
}

// inVM reports whether the VM has called Java for its own ends, as to link a call or to make an exception.
func (t *thread) inVM() bool { return t.java.Nesting() > t.nesting || t.passing != nil }

// await sends the request, and lets other threads run until the reply. The arena goes with the turn.
func (t *thread) await() {
	c := t.checker
	if t.request.Op == actors.End {
		t.task = nil
	}
	if c.current == t {
		c.arena, t.java.TLAB = t.java.TLAB, heap.TLAB{}
	}
	c.current = nil
	t.java.Ask(&t.request)
	c.current, t.java.TLAB = t, c.arena
}

// ask has main memory perform an action, and gives the value that it finds.
func (t *thread) ask(action actors.Action) uint64 {
	c, r := t.checker, &t.request
	own, callee := t.place()
	if action.Thread = t.number; own.Routine != nil {
		action.Site = actors.Site(own.Method.ID)<<32 | actors.Site(own.Index)
	}
	if r.Action, r.State, t.steps = action, 0, 0; c.sampler.InTail() || action.Op == actors.Spin {
		r.State = vm.Mix(vm.Mix(t.java.StackHash(), t.private), uint64(t.number)) | 1
	}
	if t.await(); r.Abandoned {
		panic(abandoned{})
	}
	for r.Timeout = 0; len(c.notes) < len(c.sampler.Execution.Events); {
		c.notes = append(c.notes, note{t.object, callee})
	}
	return r.Found
}

// stop ends the execution. It never returns.
func (t *thread) stop() { t.ask(actors.Action{Op: actors.GiveUp}) }

// Step implements threads.Supervisor. It lets other threads run beside a long computation.
func (t *thread) Step() {
	const longestTurn, mostOutside = 1 << 12, 1 << 28
	t.cachedAt = vm.Position{}
	if t.steps++; t.steps%longestTurn != 0 {
		return
	}
	if !t.setting().outside() {
		t.ask(actors.Action{Op: actors.Spin})
	} else if t.steps >= mostOutside {
		t.refuse("the program loops while a class is loaded or linked, which cannot be checked")
	}
}

// Exhausted implements threads.Supervisor.
func (t *thread) Exhausted(heap.Words) {
	t.refuse("the program allocates more than %d MB in one execution, which cannot be checked", leastArena.Bytes()>>20)
}
