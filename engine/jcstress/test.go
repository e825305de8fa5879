package jcstress

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
)

// Test is a class marked with JCStressTest.
type Test struct {
	// InsideLibrary holds java.util.concurrent to the model, access by access, instead of trusting it.
	InsideLibrary bool

	Name string

	class       string
	termination bool
	actors      []*classfile.Member // in Termination mode, the actor and then the signal
	arbiter     *classfile.Member
	shared      []string // the classes of which there is one instance, the test's own first
	result      string
	rules       []rule
}

// rule is one id of an Outcome.
type rule struct {
	id, description string
	expect          litmus.Expect
}

func (f finder) appendTest(tests []*Test, file *classfile.File) ([]*Test, error) {
	marks := annotationsOf(file.Attributes, "JCStressTest")
	if len(marks) == 0 {
		return tests, nil
	}
	t := &Test{
		Name: strings.ReplaceAll(classloader.Dotted(file.Name), "$", "."), class: file.Name,
		termination: marks[0].Text("value") == "Termination", shared: []string{file.Name},
	}
	if err := cmp.Or(f.findMethods(t, file), f.findRules(t, file)); err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return append(tests, t), nil
}

func marked(file *classfile.File, name string) (methods []*classfile.Member) {
	for i := range file.Methods {
		if m := &file.Methods[i]; len(annotationsOf(m.Attributes, name)) > 0 {
			methods = append(methods, m)
		}
	}
	return methods
}

func (f finder) findMethods(t *Test, file *classfile.File) error {
	actors, signals, arbiters := marked(file, "Actor"), marked(file, "Signal"), marked(file, "Arbiter")
	switch {
	case t.termination && (len(actors) != 1 || len(signals) != 1 || len(arbiters) > 0):
		return errors.New("a Termination test has one @Actor, one @Signal and no @Arbiter")
	case !t.termination && (len(actors) == 0 || len(signals) > 0 || len(arbiters) > 1):
		return errors.New("a test has at least one @Actor, at most one @Arbiter, and a @Signal only in Termination mode")
	case len(actors) >= model.MaxThreads:
		return fmt.Errorf("a test may have at most %d actors", model.MaxThreads-1)
	case len(arbiters) == 1:
		t.arbiter = arbiters[0]
	}
	t.actors = append(actors, signals...)
	for _, m := range slices.Concat(t.actors, arbiters) {
		parameters, _ := classfile.SplitDescriptor(m.Descriptor)
		for _, descriptor := range parameters {
			if err := f.addParameter(t, descriptor); err != nil {
				return fmt.Errorf("%s: %w", m.Name, err)
			}
		}
	}
	if !t.termination && t.result == "" {
		return errors.New("no method takes a result object")
	}
	return nil
}

func (f finder) addParameter(t *Test, descriptor string) error {
	class := classfile.ClassNameOf(descriptor)
	if slices.Contains(t.shared, class) {
		return nil
	}
	file, err := f.read(class)
	switch {
	case err != nil:
		return err
	case descriptor[0] != 'L':
		return errors.New("a parameter must be a state or a result object")
	case file == nil:
		return fmt.Errorf("%s is not on the class path", classloader.Dotted(class))
	}
	states, err := f.inherited(file, "State")
	if t.shared = append(t.shared, class); len(states) > 0 || err != nil {
		return err
	} else if t.result != "" {
		return fmt.Errorf("neither %s nor %s is a @State, and a test has only one result", classloader.Dotted(t.result), classloader.Dotted(class))
	}
	t.result = class
	return nil
}

// findRules takes the Outcomes of the nearest class that has any, and then those of a JCStressMeta class.
func (f finder) findRules(t *Test, file *classfile.File) error {
	own, err := f.inherited(file, "Outcome")
	metas, _ := f.inherited(file, "JCStressMeta")
	for _, meta := range metas {
		name := classfile.ClassNameOf(meta.Text("value"))
		other, failure := f.read(name)
		if other == nil {
			return cmp.Or(failure, fmt.Errorf("%s is not on the class path", classloader.Dotted(name)))
		}
		more, failure := f.inherited(other, "Outcome")
		own, err = append(own, more...), cmp.Or(err, failure)
	}
	for _, outcome := range own {
		ids := outcome.Elements["id"]
		if len(ids) == 0 {
			ids = []string{""}
		}
		for _, id := range ids {
			t.rules = append(t.rules, rule{id, outcome.Text("desc"), litmus.Expect(outcome.Text("expect"))})
		}
	}
	return err
}

// maxAncestors ends the climb through class files that extend each other.
const maxAncestors = 100

func (f finder) inherited(file *classfile.File, name string) (found []classfile.AnnotationValues, err error) {
	for i := 0; file != nil && i < maxAncestors; i++ {
		if found = annotationsOf(file.Attributes, name); len(found) > 0 {
			break
		}
		file, err = f.read(file.Super)
	}
	return found, err
}

func annotationsOf(attributes classfile.Attributes, name string) []classfile.AnnotationValues {
	return attributes.Annotations("Lorg/openjdk/jcstress/annotations/" + name + ";")
}
