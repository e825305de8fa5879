package jcstress

import (
	"context"
	"slices"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/threads"
)

// program is a test in a VM. It implements explore.Program.
type program struct {
	*Test
	*snapshot.World
	classes   map[string]*classloader.Class
	instances map[string]heap.Ref // the heap is never collected
	calls     []call              // by thread; the last is the arbiter's, if there is one
	text      string              // of the last execution's result
	parts     []*actor
	usage     map[uint64]usage
	execution uint32
	stage     explore.Stage
}

type call struct {
	method    *classloader.Method
	arguments []uint64
}

// Run finds every outcome of the test, in a world that has booted. twin boots another, for as long as it is used.
func (t *Test) Run(ctx context.Context, world *snapshot.World, twin func(use func(*snapshot.World)) error, options explore.Options) (*litmus.Report, error) {
	options.Alone, options.Twin = snapshot.WorthATwin, func(use func(explore.Program)) error {
		return twin(func(w *snapshot.World) { use(t.in(w)) })
	}
	result, err := explore.Run(ctx, t.in(world), options)
	if err != nil {
		return nil, err
	}
	report := litmus.NewReport(t.Name, result)
	return report, world.Do(func(main *vm.Thread) error { return t.grade(main, report) })
}

func (t *Test) in(world *snapshot.World) *program {
	return &program{Test: t, World: world, classes: map[string]*classloader.Class{}, instances: map[string]heap.Ref{}, usage: map[uint64]usage{}}
}

// Start implements explore.Program. The first execution is only a warm-up.
func (p *program) Start(stage explore.Stage) (threads int, _ error) {
	threads, p.stage = len(p.actors)+1, stage
	locks := snapshot.WholeCalls
	if p.InsideLibrary {
		locks = snapshot.EachAccess
	}
	err := p.Do(p.load)
	if err == nil {
		err = p.Open(snapshot.Troupe{Leads: threads, Prepare: p.prepare, Now: stage.Now, Explored: true, Locks: locks, Part: func(player *snapshot.Player) snapshot.Part {
			p.parts = append(p.parts, &actor{Player: player, program: p})
			return p.parts[player.Number]
		}})
	}
	p.Keep()
	return threads, err
}

// Restore implements explore.Program.
func (p *program) Restore() (changed bool, err error) {
	for _, a := range p.parts[:len(p.Cast())] {
		a.failure = nil
	}
	p.execution++
	return p.World.Restore()
}

func (p *program) load(t *vm.Thread) error {
	loader, err := t.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
	if err != nil {
		return err
	}
	for _, class := range p.shared {
		name, err := t.NewString(classloader.Dotted(class))
		if err != nil {
			return err
		}
		mirror, err := t.CallStatic("java/lang/Class", "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;",
			vm.Bits(name), vm.Bits(true), loader)
		if err != nil {
			return err
		}
		p.classes[class] = t.VM.Reflected(heap.Ref(mirror))
	}
	return nil
}

func (p *program) prepare(t *vm.Thread) error {
	for _, name := range p.shared {
		class := p.classes[name]
		constructor := class.DeclaredMethod("<init>", "()V")
		if constructor == nil || class.Flags.Has(classfile.Abstract) {
			return vm.Throw("InstantiationException", "%s is abstract, or has no constructor without parameters", class)
		}
		instance, err := t.New(class)
		if err == nil {
			_, err = t.Call(constructor, vm.Bits(instance))
		}
		if p.instances[name] = instance; err != nil {
			return err
		}
	}
	clear(p.usage)
	p.calls = p.calls[:0]
	for number, m := range append(slices.Clip(p.actors), p.arbiter) {
		c, name := call{}, "result"
		if m != nil {
			name = m.Name
			if c.method = p.classes[p.class].DeclaredMethod(m.Name, m.Descriptor); !c.method.IsStatic() {
				c.arguments = append(c.arguments, vm.Bits(p.instances[p.class]))
			}
			classfile.EachParameter(m.Descriptor, func(parameter string) {
				c.arguments = append(c.arguments, vm.Bits(p.instances[classfile.ClassNameOf(parameter)]))
			})
		}
		object, err := build.New("java/lang/Thread", "(Ljava/lang/String;)V", build.Ref(build.String(name)))(t)
		if err != nil {
			return err
		}
		player := p.Players[number]
		t.ShowLife(object, player.Java, threads.Runnable)
		player.Role = snapshot.Role{Object: object, Outlives: true, Task: func(t *vm.Thread) error { return p.play(t, number) }}
		p.calls = append(p.calls, c)
	}
	return nil
}

func (p *program) play(t *vm.Thread, number int) (err error) {
	if number == len(p.actors) {
		p.parts[number].Ask(actors.Action{Op: actors.Join}, 0)
	}
	if c := p.calls[number]; c.method != nil {
		_, err = t.Call(c.method, c.arguments...)
	}
	if err == nil && number == len(p.actors) && !p.termination {
		p.text, err = p.resultText(t)
	}
	return err
}
