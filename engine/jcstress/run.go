package jcstress

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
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
	if threads = len(p.actors) + 1; threads > model.MaxThreads {
		return 0, fmt.Errorf("the test has more than %d actors", model.MaxThreads-1)
	}
	p.stage = stage
	err := p.Do(p.load)
	if err == nil {
		err = p.Open(snapshot.Troupe{Leads: threads, Prepare: p.prepare, Now: stage.Now, Explored: true, WholeLocks: !p.InsideLibrary, Part: func(player *snapshot.Player) snapshot.Part {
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
				c.arguments = append(c.arguments, vm.Bits(p.instances[classNamed(parameter)]))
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

// resultText is the result's own text, or if it has no toString that of its fields.
func (p *program) resultText(t *vm.Thread) (string, error) {
	const toString = "()Ljava/lang/String;"
	class, result := p.classes[p.result], p.instances[p.result]
	for c := class; c.Super != nil; c = c.Super {
		if m := c.DeclaredMethod("toString", toString); m != nil {
			text, err := t.Call(m, vm.Bits(result))
			return textOf(t, text), err
		}
	}
	var parts []string
	for i := range class.Fields {
		if f := &class.Fields[i]; !f.IsStatic() {
			parameter := map[byte]string{'B': "I", 'S': "I", 'L': "Ljava/lang/Object;"}[f.Kind()]
			if parameter == "" {
				parameter = f.Descriptor
			}
			value := t.Memory.Load(jmm.Location{Object: result, Offset: f.Offset, Kind: f.Kind()}, jmm.Plain)
			text, err := t.CallStatic("java/lang/String", "valueOf", "("+parameter+")Ljava/lang/String;", value)
			if err != nil {
				return "", err
			}
			parts = append(parts, textOf(t, text))
		}
	}
	return strings.Join(parts, ", "), nil
}

func textOf(t *vm.Thread, s uint64) string {
	if heap.Ref(s) == heap.Null {
		return "null"
	}
	return t.Text(heap.Ref(s))
}

// Outcome implements explore.Program. As in jcstress, a thread that an actor has started need not end.
func (p *program) Outcome(_ *model.Execution, stuck []explore.Stuck) (string, bool) {
	for _, a := range p.parts[:len(p.Cast())] {
		if a.failure != nil && p.termination {
			return "ERROR", true
		} else if a.failure != nil {
			return fmt.Sprintf("%s%s throws %v", litmus.ErrorPrefix, p.ThreadName(a.Number), a.failure), true
		}
	}
	switch ended := len(stuck) == 0 || stuck[0].Request.Thread >= p.Leads; {
	case p.termination && ended:
		return "TERMINATED", true
	case p.termination && stuck[0].Request.Thread == 0:
		return "STALE", true
	case ended:
		return p.text, true
	}
	var places []string
	for _, s := range stuck {
		if s.Request.Site != 0 {
			places = append(places, fmt.Sprintf("%s never gets past %s", p.ThreadName(s.Request.Thread), p.SiteText(s.Request.Site)))
		}
	}
	return litmus.ErrorPrefix + strings.Join(places, ", and "), true
}
