// Package check runs a whole program again and again from a snapshot, with the choices of jmm/sample,
// and describes the races, exceptions, deadlocks and hangs that it meets. docs/check.md is its manual.
package check

import (
	"errors"
	"fmt"
	"time"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
	"actorjvm/jmm/race"
	"actorjvm/jmm/sample"
)

// Rules say what counts as a finding, and what the program may do.
type Rules struct {
	// Sequential makes every read see the newest write.
	Sequential bool
	// IgnoreRaces reports only the failures that races lead to.
	IgnoreRaces  bool
	Suppressions Suppressions
	Allowed      []Effect
}

// Checker checks one program in one VM, on one goroutine.
type Checker struct {
	// Output must be the VM's standard output and error.
	Output Output

	rules   Rules
	world   *snapshot.World
	machine *vm.VM
	sampler *sample.Sampler
	library library
	main    role
	threads []*thread
	current *thread
	refusal error
	undoLog

	// What spoiled executions have taught: the groups that race, with whether they do so deliberately, and a typical length.
	racy   map[group]bool
	length int

	execution
}

// execution is what is kept of the one under way.
type execution struct {
	// alone says that no second thread has been started yet, so that nothing can race.
	alone        bool
	cast         int // players used
	reportsRaces bool
	learnt       bool
	exited       bool
	found        *Finding

	races     race.Detector
	classes   map[*classloader.Class]initialization
	waiting   []*thread // in any monitor's wait set
	notes     []note    // by event
	witnesses []witness // the first is unused
	frames    []vm.Frame
}

var errNeverSettles = errors.New("the program defines classes or interns new strings each time that it runs, which cannot be checked")

// New makes a checker for the VM that a world is about to boot.
func New(world *snapshot.World, rules Rules) *Checker {
	c := &Checker{rules: rules, world: world, sampler: sample.New(), library: readLibrary(), racy: map[group]bool{}}
	c.classes = map[*classloader.Class]initialization{}
	world.Starts, world.Natives = c.divert, c.guard
	return c
}

// Load takes the first snapshot of a world that has booted. Each execution runs main.
func (c *Checker) Load(main func(*vm.Thread) error) error {
	err := c.world.Do(func(java *vm.Thread) (err error) {
		c.machine, c.main = java.VM, role{object: java.Self, task: main}
		c.machine.MainMemory().Model = c.sampler
		for i := 0; err == nil && i < model.MaxThreads; i++ {
			t := &thread{checker: c, number: i, host: jmm.Host{Base: c.machine.Heap.Base}}
			c.threads = append(c.threads, t)
			err = c.machine.Spawn(heap.Null, true, 0, t.live)
		}
		return err
	})
	if err != nil {
		return err
	}
	epoch := c.world.Dispatcher.Now()
	c.world.Dispatcher.Clock = func() time.Duration {
		if c.current == nil {
			return epoch
		}
		return epoch + c.sampler.Now()
	}
	return c.takeSnapshot()
}

// refuse ends the check with an error. It never returns.
func (t *thread) refuse(format string, args ...any) {
	t.checker.refusal = fmt.Errorf("%w\n%s", fmt.Errorf(format, args...), stackText(t.stack()))
	t.stop()
}

// isSpoiled reports whether the execution changes what later ones start from. Nothing that it finds counts.
func (c *Checker) isSpoiled() bool { return c.learnt || c.cannotUndo() }

// outcome is how an execution has gone.
type outcome struct {
	spoiled bool
	ending  sample.Ending
	finding *Finding
}

// execute runs the program once, and restores the snapshot.
func (c *Checker) execute(p sample.Parameters) (o outcome, err error) {
	c.execution = execution{
		alone: true, cast: 1, reportsRaces: !c.rules.IgnoreRaces,
		races: c.races, classes: c.classes, notes: c.notes[:0], witnesses: append(c.witnesses[:0], witness{}), frames: c.frames[:0],
	}
	c.races.Reset()
	clear(c.classes)
	c.Output.reset()
	p.Length = c.length
	c.threads[0].role, c.sampler.Next = c.main, p
	c.machine.MainMemory().Send(actors.Execute{})
	if err := c.settle(); err != nil {
		return o, err
	}
	if o = (outcome{spoiled: c.isSpoiled(), ending: c.sampler.Ending}); o.ending == sample.Running {
		return o, fmt.Errorf("the program waits for something outside it, which cannot be checked\n%s", stackText(c.current.stack()))
	}
	if !o.spoiled {
		o.finding = c.judge()
	} else if !c.sampler.InTail() {
		c.length = max(c.length, c.sampler.Choices)
	}
	c.sampler.Abandon()
	if err := c.settle(); err != nil {
		return o, err
	}
	return o, c.restore()
}

func (c *Checker) settle() error {
	c.world.Dispatcher.Settle()
	return errors.Join(c.refusal, c.world.Fault())
}

// Output keeps the end of what an execution prints.
type Output struct{ text []byte }

const mostOutput = 16 << 10

func (o *Output) reset() { o.text = o.text[:0] }

func (o *Output) Write(p []byte) (int, error) {
	if o.text = append(o.text, p...); len(o.text) > 2*mostOutput {
		o.text = append(o.text[:0], o.text[len(o.text)-mostOutput:]...)
	}
	return len(p), nil
}

func (o *Output) String() string { return string(o.text) }
