package jcstress

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
)

// program is a test in a VM. It implements explore.Program.
type program struct {
	*Test
	*snapshot.World
	classes   map[string]*classloader.Class
	instances map[string]heap.Ref // the heap is never collected
	calls     []call              // by thread; the last is the arbiter's, if there is one
	text      string              // of the last execution's result
}

type call struct {
	method    *classloader.Method
	arguments []uint64
}

// Run finds every outcome of the test, in a world that has booted.
func (t *Test) Run(ctx context.Context, world *snapshot.World, options explore.Options) (*litmus.Report, error) {
	p := &program{Test: t, World: world, classes: map[string]*classloader.Class{}, instances: map[string]heap.Ref{}}
	world.Plan = snapshot.Plan{Prepare: p.prepare, Run: p.play}
	for _, m := range t.actors {
		world.Plan.Names = append(world.Plan.Names, m.Name)
	}
	last := "result"
	if t.arbiter != nil {
		last = t.arbiter.Name
	}
	world.Plan.Names = append(world.Plan.Names, last)
	if err := world.Do(p.load); err != nil {
		return nil, err
	}
	result, err := explore.Run(ctx, p, options)
	if err != nil {
		return nil, err
	}
	report := litmus.NewReport(t.Name, result)
	return report, world.Do(func(main *vm.Thread) error { return t.grade(main, report) })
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
	p.calls = p.calls[:0]
	for _, m := range append(slices.Clip(p.actors), p.arbiter) {
		var c call
		if m != nil {
			if c.method = p.classes[p.class].DeclaredMethod(m.Name, m.Descriptor); !c.method.IsStatic() {
				c.arguments = append(c.arguments, vm.Bits(p.instances[p.class]))
			}
			classfile.EachParameter(m.Descriptor, func(parameter string) {
				c.arguments = append(c.arguments, vm.Bits(p.instances[classNamed(parameter)]))
			})
		}
		p.calls = append(p.calls, c)
	}
	return nil
}

func (p *program) play(t *vm.Thread, number int) (err error) {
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

// Outcome implements explore.Program.
func (p *program) Outcome(_ *model.Execution, stuck []int) (string, bool) {
	for i := range p.Threads() {
		if failure := p.Failure(i); failure != nil && p.termination {
			return "ERROR", true
		} else if failure != nil {
			return fmt.Sprintf("%s%s throws %v", litmus.ErrorPrefix, p.ThreadName(i), failure), true
		}
	}
	switch {
	case p.termination && len(stuck) == 0:
		return "TERMINATED", true
	case p.termination && stuck[0] == 0:
		return "STALE", true
	case len(stuck) == 0:
		return p.text, true
	}
	places := make([]string, len(stuck))
	for i, thread := range stuck {
		places[i] = fmt.Sprintf("%s never gets past %s", p.ThreadName(thread), p.Where(thread))
	}
	return litmus.ErrorPrefix + strings.Join(places, ", and "), true
}
