package snapshot

import (
	"slices"
	"time"

	"actorjvm/actors"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/threads"
)

// Player is a thread of the VM that plays a thread of the program in each execution that needs it.
// With its Part, which embeds it, it is that thread's memory and its supervisor.
type Player struct {
	Elements
	Host    jmm.Host
	Number  int
	Request actors.Access
	Role
	performance

	world *World
	part  Part
	arena span
}

// Part is what litmus and check decide differently for a player.
type Part interface {
	jmm.Modelled
	threads.Supervisor
	// Begin comes before each role.
	Begin()
	// Route says how an access is made. Performed follows it if the route is to main memory.
	Route(at jmm.Location, mode jmm.Mode, op actors.Op) Route
	Performed(at jmm.Location, r Route, op actors.Op)
	// Ask gives an action its site, and has Send perform it.
	Ask(action actors.Action, state uint64) uint64
	// IsOutside reports whether the running code takes one step, outside the model.
	IsOutside() bool
	// IsLasting reports whether the running code's writes stay after an execution that cannot be undone,
	// unless they are to a static field that the part Reinitializes.
	IsLasting() bool
	Reinitializes(static jmm.Location) bool
	// Endure gives the time-out that a wait really has, and whether it may end spuriously.
	Endure(timeout time.Duration) (_ time.Duration, wakeable bool)
	// Fail is told of the exception that has ended the role's task.
	Fail(error)
	// Refuse ends the search because of what the program does. It never returns.
	Refuse(deed string)
}

// Role is what a player has been started to do. Its Task is nil once that has ended.
type Role struct {
	Object heap.Ref
	Daemon bool
	Task   func(*vm.Thread) error
	// Outlives says that the thread is still alive after the task.
	Outlives bool
}

// performance is what a player keeps for one role.
type performance struct {
	// Nesting is that of calls from Go, in the program's own code.
	Nesting int
	// Steps counts the calls and turns of loops since the last request.
	Steps int
	// WaitsIn is the monitor that the thread has left to wait in it.
	WaitsIn heap.Ref
	// AtGate is the synchronizer at whose gate it waits.
	AtGate heap.Ref

	// private is a hash of what the thread has changed in the heap without main memory, and published is what that was at the last Publish.
	private, published uint64
	publications       uint64
	looks              uint64 // at the clock
	landmark           uint64 // the thread's state at some earlier step
	unfrozen           []heap.Ref
	lockStep           lockStep
	gates              []heap.Ref // that it has passed, and not left
	wasInVM            bool
	children           int
}

// abandoned is the panic that unwinds a thread whose execution is over.
type abandoned struct{}

func (p *Player) live(java *vm.Thread) error {
	p.Elements, java.Memory = Elements{java, p.part}, p.part
	java.Supervise(p.part)
	for start := java.Position(); ; java.Rewind(start) {
		p.Request.Action, p.Request.State, p.Request.Steering, p.Request.Timeout = actors.Action{Thread: p.Number, Op: actors.End}, 0, 0, 0
		p.await()
		p.performance = performance{Nesting: java.Nesting() + 1, unfrozen: p.unfrozen[:0]}
		if p.play(); !p.Outlives {
			p.Task, java.Self = nil, heap.Null
		}
	}
}

func (p *Player) play() {
	defer func() {
		if reason := recover(); reason != nil && reason != any(abandoned{}) {
			panic(reason)
		}
	}()
	java, object := p.Java, p.Object
	p.part.Begin()
	java.Impersonate(object)
	if err := p.Task(java); err != nil {
		p.part.Fail(err)
	}
	if p.Outlives {
		return
	}
	if _, err := java.CallSpecial(java.VM.Known.Thread, "exit", "()V", vm.Bits(object)); err != nil {
		java.Catch(err)
	}
	p.enter(object, 0)
	java.ShowLife(object, nil, threads.Terminated)
	p.Notify(object, true)
	p.exit(object)
}

// InVM reports whether the VM has called Java for its own ends, as to link a call or to make an exception.
func (p *Player) InVM() bool { return p.Java.Nesting() > p.Nesting }

// await sends the request, and lets other threads run until the reply.
func (p *Player) await() {
	p.world.Current = nil
	p.Java.Ask(&p.Request)
	p.world.Current = p
}

// Send has main memory perform an action, and gives the value that it finds.
func (p *Player) Send(action actors.Action, state uint64) uint64 {
	action.Thread, p.lockStep.open = p.Number, heap.Null
	p.Request.Action, p.Request.State, p.Steps, p.landmark = action, state, 0, 0
	if p.await(); p.Request.Abandoned {
		panic(abandoned{})
	}
	p.Request.Timeout = 0
	return p.Request.Found
}

// Publish says that other threads may see what the thread has changed without main memory. If it puts that back, its state still differs.
func (p *Player) Publish() {
	if p.private != p.published {
		p.published = p.private
		p.publications++
	}
}

// State is a hash of all that is private to the thread.
func (p *Player) State() uint64 {
	return vm.Mix(vm.Mix(p.Java.StackHash(), p.private), p.publications<<32|p.looks<<8|uint64(p.Number)) | 1
}

// stateAt is the state that the explorer needs to find idle turns. It is only for an action before which
// no Go code of the same instruction has learnt more than a detail.
func (p *Player) stateAt(v actors.Variable, detail uint64) uint64 {
	if !p.world.Explored {
		return 0
	}
	return vm.Mix(vm.Mix(p.State(), detail), vm.Mix(uint64(v.Object), uint64(v.Offset))) | 1
}

// GiveUp ends the thread's part of an execution that cannot be explored to its end. It never returns.
func (p *Player) GiveUp(reason string) {
	p.world.RaiseDoubt(reason)
	p.part.Ask(actors.Action{Op: actors.GiveUp}, 0)
}

// Inspect implements threads.Supervisor. The explorer does not try each place at which another thread may be.
func (p *Player) Inspect() {
	if p.world.Explored && !p.world.Alone {
		p.world.RaiseDoubt("it looks at other threads or their stacks")
	}
}

// Pause implements threads.Supervisor. A player that waits for its turn is at no safepoint.
func (p *Player) Pause() {
	if slices.ContainsFunc(p.world.Cast(), func(other *Player) bool { return other != p && other.Task != nil }) {
		p.part.Refuse("has the VM stop all its threads")
	}
}

// Step implements threads.Supervisor. It finds a loop that has no shared action and changes nothing, by Brent's method.
func (p *Player) Step() {
	const stride, mostSteps = 64, 1 << 22
	if p.lockStep.open != heap.Null {
		p.endStepOutsideLock()
	}
	p.WatchUpcalls()
	if p.Steps++; p.Steps%stride != 0 || p.part.IsOutside() {
		return
	}
	switch state := p.State(); {
	case state == p.landmark:
		p.part.Ask(actors.Action{Op: actors.Spin}, 0)
	case p.Steps >= mostSteps:
		p.GiveUp("a thread ran on for too long between two shared actions")
	case p.landmark == 0, p.Steps&(p.Steps-1) == 0:
		p.landmark = state
	}
}

// upcall is a method that the VM has called, and the site that made it do so.
type upcall [2]actors.Site

// WatchUpcalls, at each step, spoils the execution if the VM may be doing something for the only time, such as resolving a name.
// What it allocates for that gives the thread's later objects other addresses, and so other identity hashes.
func (p *Player) WatchUpcalls() {
	if inVM := p.InVM(); inVM != p.wasInVM {
		if p.wasInVM = inVM; inVM {
			p.noteUpcall()
		}
		// One site may ask for many names, as Class.forName does.
		if w := p.world; w.initiations != w.machine.Area.Initiations() {
			w.initiations, w.learnt = w.machine.Area.Initiations(), true
		}
	}
}

func (p *Player) noteUpcall() {
	var call upcall
	depth := 0
	for f := range p.Java.Frames() {
		if call[depth], depth = SiteOf(f), depth+1; depth == len(call) {
			break
		}
	}
	if w := p.world; !w.upcalls[call] {
		w.upcalls[call], w.learnt = true, true
	}
}
