package junit

import (
	"errors"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// finder loads classes from the class path, and initialises none.
type finder struct {
	thread *vm.Thread
	// loader needs no handle, since nothing moves in a heap that is checked.
	loader heap.Ref
}

func newFinder(t *vm.Thread) (finder, error) {
	loader, err := t.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
	return finder{t, heap.Ref(loader)}, err
}

func (f finder) ask(method, result, argument string) (heap.Ref, error) {
	text, err := f.thread.NewString(argument)
	if err != nil {
		return heap.Null, err
	}
	answer, err := f.thread.CallVirtual(method, "(Ljava/lang/String;)"+result, vm.Bits(f.loader), vm.Bits(text))
	return heap.Ref(answer), err
}

func (f finder) load(name string) (*classloader.Class, error) {
	mirror, err := f.ask("loadClass", "Ljava/lang/Class;", classloader.Dotted(name))
	if err != nil {
		return nil, err
	}
	return f.thread.VM.Reflected(mirror), nil
}

// optional is nil for a class that cannot be loaded.
func (f finder) optional(name string) *classloader.Class {
	class, err := f.load(name)
	if err != nil {
		f.thread.Catch(err)
	}
	return class
}

// Find lists the tests of a class on the class path, with those that it inherits and those of its @Nested classes.
func Find(t *vm.Thread, name string) ([]Test, error) {
	f, err := newFinder(t)
	if err != nil {
		return nil, err
	}
	class, err := f.load(name)
	if err != nil {
		return nil, err
	}
	if class.Flags.Has(classfile.Abstract) {
		return nil, errors.New("it is abstract; name a class that extends it")
	}
	scopes, err := f.enclosing(class)
	if err != nil {
		return nil, err
	}
	tests, err := f.testsIn(scopes, "")
	if err != nil {
		return nil, err
	} else if len(tests) == 0 {
		return nil, errors.New("it has no JUnit test method; of a suite, name the classes")
	}
	extensions, err := f.ask("getResource", "Ljava/net/URL;", "META-INF/services/org.junit.jupiter.api.extension.Extension")
	for i := range tests {
		f.chooseDriver(&tests[i], extensions != heap.Null)
	}
	return tests, err
}

// enclosing is the scopes of a class that may be a @Nested one, the outermost first.
func (f finder) enclosing(class *classloader.Class) (scopes []*scope, err error) {
	if row, _ := class.OwnRow(); isInner(row) {
		outer, err := f.load(class.File.Pool.ClassName(row.Outer))
		if err != nil {
			return nil, err
		}
		if scopes, err = f.enclosing(outer); err != nil {
			return nil, err
		}
	}
	return append(scopes, f.scopeOf(class)), nil
}

func isInner(row classfile.InnerClass) bool {
	return row.Outer != 0 && !row.Flags.Has(classfile.Static)
}

func (f finder) testsIn(scopes []*scope, prefix string) (tests []Test, _ error) {
	last := scopes[len(scopes)-1]
	for _, m := range last.members {
		if d, isTest := last.dialectOf(m); isTest && !slices.ContainsFunc(tests, func(t Test) bool { return t.Name == prefix+m.Name }) {
			tests = append(tests, Test{Name: strings.Clone(prefix + m.Name), method: m, dialect: d, scopes: scopes})
		}
	}
	for _, owner := range last.lineage {
		pool := &owner.File.Pool
		for _, row := range owner.File.InnerClasses() {
			if !isInner(row) || row.Flags.Has(classfile.Abstract) || pool.ClassName(row.Outer) != owner.Name {
				continue
			}
			class, err := f.load(pool.ClassName(row.Inner))
			if err != nil {
				return nil, err
			}
			inner := f.scopeOf(class)
			if !inner.marks.has(jupiterAPI+"Nested") || slices.ContainsFunc(scopes, func(s *scope) bool { return s.class == class }) {
				continue
			}
			found, err := f.testsIn(append(slices.Clip(scopes), inner), prefix+simpleName(class)+".")
			if err != nil {
				return nil, err
			}
			tests = append(tests, found...)
		}
	}
	return tests, nil
}
