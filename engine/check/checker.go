// Package check runs a whole program again and again from a snapshot, with the choices of jmm/sample,
// and describes the races, exceptions, deadlocks and hangs that it meets. docs/check.md is its manual.
package check

import (
	"time"

	"actorjvm/classloader"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm/race"
	"actorjvm/jmm/sample"
	"actorjvm/threads"
)

// Rules say what counts as a finding, and what the program may do.
type Rules struct {
	// Sequential makes every read see the newest write.
	Sequential bool
	// IgnoreRaces reports only the failures that races lead to.
	IgnoreRaces  bool
	Suppressions Suppressions
	Allowed      []Effect
	// ExitFails makes even status 0 a failure, as it is of a test that has yet to end.
	ExitFails bool
}

// Checker checks one program in one VM, on one goroutine.
type Checker struct {
	// Output must be the VM's standard output and error.
	Output Output

	rules   Rules
	world   *snapshot.World
	machine *vm.VM
	// drawing is main memory's model, unless the search is exhaustive.
	drawing *sample.Sampler
	course  course
	library library
	outside outside
	main    snapshot.Role
	threads []*thread

	steerings vm.Steerings

	// What spoiled executions have taught: the groups that race, with whether they do so deliberately, and a typical length.
	racy   map[group]bool
	length sample.Length

	execution
}

// execution is what is kept of the one under way.
type execution struct {
	reportsRaces bool
	exited       bool
	found        *Finding

	races     race.Detector[origin]
	classes   map[*classloader.Class]initialization
	notes     []note    // by event
	witnesses []witness // the first is unused
	frames    []vm.Frame
}

// New makes a checker for the VM that a world is about to boot.
func New(world *snapshot.World, rules Rules) *Checker {
	c := &Checker{rules: rules, world: world, library: readLibrary(), racy: map[group]bool{}}
	c.classes, world.Natives = map[*classloader.Class]initialization{}, c.guard
	return c
}

// Load gives the checker of a world that has booted what each execution runs.
func (c *Checker) Load(main func(*vm.Thread) error) {
	java := c.world.Main()
	c.machine, c.main = java.VM, snapshot.Role{Object: java.Self, Task: func(t *vm.Thread) error {
		t.ShowLife(t.Self, t, threads.Runnable)
		return main(t)
	}}
}

// running is the thread whose turn it is, or nil.
func (c *Checker) running() *thread {
	if p := c.world.Current; p != nil {
		return c.threads[p.Number]
	}
	return nil
}

// started is the threads up to the highest that has a role in this execution.
func (c *Checker) started() []*thread { return c.threads[:len(c.world.Cast())] }

// Restored reports whether the VM has started from the start-up snapshot.
func (c *Checker) Restored() bool { return c.world.Restored }

// open takes the first snapshot. Main memory must have its model.
func (c *Checker) open(now func() time.Duration, locks snapshot.Locking) error {
	err := c.world.Open(snapshot.Troupe{Leads: 1, Now: now, Explored: c.drawing == nil, Locks: locks, Prepare: c.prepare, Part: func(p *snapshot.Player) snapshot.Part {
		c.threads = append(c.threads, &thread{Player: p, checker: c})
		return c.threads[p.Number]
	}})
	if err == nil {
		c.reset()
	}
	return err
}

func (c *Checker) prepare(main *vm.Thread) error {
	c.keepOutside()
	vm.SetField(main, main.Self, "threadLocals", heap.Null)
	for class := range c.classes {
		// An enum's constants are made anew.
		vm.SetField(main, class.Mirror, "enumConstants", heap.Null)
		vm.SetField(main, class.Mirror, "enumConstantDirectory", heap.Null)
	}
	return nil
}

// reset gets ready for an execution.
func (c *Checker) reset() {
	c.execution = execution{
		reportsRaces: !c.rules.IgnoreRaces,
		races:        c.races, classes: c.classes, notes: c.notes[:0], witnesses: append(c.witnesses[:0], witness{}), frames: c.frames[:0],
	}
	c.races.Reset()
	clear(c.classes)
	c.Output.reset()
	c.course, c.threads[0].Role, c.world.Alone = course{Execution: c.course.Execution}, c.main, true
}

func (c *Checker) restore() (changed bool, err error) {
	if changed, err = c.world.Restore(); err == nil {
		err = c.tidyOutside()
	}
	c.reset()
	return changed, err
}
