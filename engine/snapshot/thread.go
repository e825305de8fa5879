package snapshot

import (
	"time"

	"actorjvm/actors"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// maxSteps bounds a thread's calls and loop turns between two shared actions.
const maxSteps = 1 << 20

// thread is the memory and the supervisor of a Java thread that is explored.
type thread struct {
	jmm.Exclusive
	world    *World
	java     *vm.Thread
	home     heap.Ref // its own java.lang.Thread
	role     role
	elements Elements
	arena    heap.TLAB
	nesting  int // of the plan's own calls
	request  actors.Access
	clock    func() time.Duration
	run
}

// run is what a thread keeps for one execution.
type run struct {
	failure error
	// private is a hash of what the thread has changed that only it can see.
	private  uint64
	unfrozen []heap.Ref // objects that have a shared final field set
	elapsed  time.Duration
	steps    int
	children int
	landmark uint64 // the thread's state at some earlier step
	grown    heap.Words
}

// abandoned is the panic that unwinds a thread whose execution is over.
type abandoned struct{}

func (t *thread) live(java *vm.Thread, group heap.Ref) error {
	if err := java.Attach(group, t.world.ThreadName(t.request.Thread)); err != nil {
		return err
	}
	t.java, t.home, t.nesting, t.clock = java, java.Self, java.Nesting()+1, t.now
	java.Memory, t.elements = t, Elements{java, t}
	java.Supervise(t)
	for start := java.Position(); ; java.Rewind(start) {
		t.request.Op = actors.End
		t.await()
		t.run = run{unfrozen: t.unfrozen[:0]}
		t.play()
	}
}

func (t *thread) play() {
	defer func() {
		if reason := recover(); reason != nil && reason != any(abandoned{}) {
			panic(reason)
		}
	}()
	if t.isLast() {
		t.ask(actors.Action{Op: actors.Join}, 0)
	}
	var err error
	if number := t.request.Thread; number < len(t.world.Plan.Names) {
		err = t.world.Plan.Run(t.java, number)
	} else {
		err = t.playRole()
	}
	if err != nil {
		t.failure = t.java.Describe(err)
	}
}

func (t *thread) isLast() bool { return t.request.Thread == len(t.world.Plan.Names)-1 }

// inVM reports whether the VM has called Java for its own ends, as to link a call or to make an exception.
// Such code runs in one piece, outside the model.
func (t *thread) inVM() bool { return t.java.Nesting() > t.nesting }

// await sends the request, and lets other threads run until the reply.
func (t *thread) await() {
	w := t.world
	w.current, w.Dispatcher.Clock = nil, nil
	t.java.Ask(&t.request)
	w.current, w.Dispatcher.Clock = t, t.clock
}

// now is the thread's own time. Each look moves it on, so that a loop that watches it is not taken for idle.
func (t *thread) now() time.Duration {
	t.elapsed += time.Millisecond
	t.private++
	return t.world.epoch + t.elapsed
}

func (t *thread) state() uint64 { return vm.Mix(t.java.StackHash(), t.private) | 1 }

// ask has main memory perform an action. state is zero unless the action is all that its instruction does.
func (t *thread) ask(action actors.Action, state uint64) uint64 {
	action.Thread, action.Site = t.request.Thread, t.site()
	t.request.Action, t.request.State, t.steps, t.landmark = action, state, 0, 0
	if t.await(); t.request.Abandoned {
		panic(abandoned{})
	}
	return t.request.Found
}

// Step finds a loop that has no shared action and changes nothing, by Brent's method.
func (t *thread) Step() {
	const stride = 64
	if t.inVM() {
		return
	}
	if t.steps++; t.steps%stride != 0 {
		return
	}
	switch state := t.state(); {
	case state == t.landmark:
		t.ask(actors.Action{Op: actors.Spin}, 0)
	case t.steps >= maxSteps:
		t.ask(actors.Action{Op: actors.GiveUp}, 0)
	case t.steps&(t.steps-1) == 0:
		t.landmark = state
	}
}

// Exhausted spoils the execution, and gives the next one larger arenas.
func (t *thread) Exhausted(size heap.Words) {
	const mostInOneRefill = 256 << 10 / heap.WordSize
	w := t.world
	t.grown += max(size, mostInOneRefill)
	switch undoable := !w.cannotUndo(); {
	case t.inVM() && !undoable:
	case undoable && w.arenaSize < largestArena:
		w.arenaSize *= 4
	case !t.inVM() && (undoable || t.grown > 4*largestArena):
		t.ask(actors.Action{Op: actors.GiveUp}, 0)
	}
	w.irreversible = true
}
