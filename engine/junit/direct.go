package junit

import (
	"cmp"
	"slices"
	"unicode/utf16"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// constructor takes nothing but the enclosing instance. It is nil if the class has no such one.
func (s *scope) constructor() *classloader.Method {
	if row, _ := s.class.OwnRow(); isInner(row) {
		return s.class.DeclaredMethod("<init>", "(L"+s.class.File.Pool.ClassName(row.Outer)+";)V")
	}
	return s.class.DeclaredMethod("<init>", "()V")
}

func javaHash(name string) (hash int32) {
	for _, unit := range utf16.Encode([]rune(name)) {
		hash = 31*hash + int32(unit)
	}
	return hash
}

// call is a method to run, on the instance of one of the test's scopes.
type call struct {
	*classloader.Method
	scope int
}

// calls lists a scope's marked methods as JUnit orders them: by class, and within one by the hash of the name.
func (test *Test) calls(number int, mark string) (calls []call) {
	s, byClass, byHash := test.scopes[number], 1, 1
	for _, m := range s.members {
		if m.marks.has(mark) {
			calls = append(calls, call{m.Method, number})
		}
	}
	if d := test.dialect; mark == d.after || mark == d.afterAll {
		byClass = -1
	} else if d.driver == runnerDriver {
		byHash = -1
	}
	slices.SortFunc(calls, func(a, b call) int {
		return cmp.Or(byClass*(slices.Index(s.lineage, a.Class)-slices.Index(s.lineage, b.Class)), byHash*cmp.Compare(javaHash(a.Name), javaHash(b.Name)))
	})
	return calls
}

// plan is all that the direct way runs.
type plan struct {
	setUp, tearDown []call
	test            call
	// expected is the descriptor of the exception that the test must throw, if any.
	expected string
}

func (test *Test) plan() *plan {
	d, p := test.dialect, &plan{test: call{test.method.Method, len(test.scopes) - 1}}
	var each, afterEach []call
	constructed := 0
	construct := func(upTo int) {
		for ; constructed <= upTo; constructed++ {
			p.setUp = append(p.setUp, call{test.scopes[constructed].constructor(), constructed})
		}
	}
	for i := range test.scopes {
		all := test.calls(i, d.beforeAll)
		if test.scopes[i].isPerClass() || slices.ContainsFunc(all, func(c call) bool { return !c.IsStatic() }) {
			construct(i)
		}
		p.setUp, p.tearDown = append(p.setUp, all...), append(test.calls(i, d.afterAll), p.tearDown...)
		each, afterEach = append(each, test.calls(i, d.before)...), append(test.calls(i, d.after), afterEach...)
	}
	construct(p.test.scope)
	p.setUp, p.tearDown = append(p.setUp, each...), append(afterEach, p.tearDown...)
	marked := test.method.marked
	for _, a := range marked.Class.File.Annotations(marked.Attributes, "L"+junitRoot+"Test;") {
		p.expected = a.Text("expected")
	}
	return p
}

func (s *scope) isPerClass() (is bool) {
	for _, owner := range s.lineage {
		for _, a := range owner.File.Annotations(owner.File.Attributes, "L"+jupiterAPI+"TestInstance;") {
			is = a.Text("value") == "PER_CLASS"
		}
	}
	return is
}

// direct stops at the first failure, which is a finding. After a failed assumption it still tears down.
func (test *Test) direct() Run {
	p := test.plan()
	return func(t *vm.Thread) (skipped string, err error) {
		r := directRun{t, make([]heap.Ref, len(test.scopes))}
		if err = test.scopes[0].class.Initialize(t); err == nil {
			err = r.all(p.setUp)
		}
		if err == nil {
			err = expect(t, r.one(p.test), p.expected)
		}
		if err != nil {
			exception := t.Catch(err)
			if !isAssumption(t, exception) {
				return "", t.ThrowObject(exception)
			}
			skipped = "an assumption does not hold"
		}
		return skipped, r.all(p.tearDown)
	}
}

type directRun struct {
	thread    *vm.Thread
	instances []heap.Ref // by scope
}

func (r directRun) all(calls []call) error {
	for _, c := range calls {
		if err := r.one(c); err != nil {
			return err
		}
	}
	return nil
}

func (r directRun) one(c call) (err error) {
	t, instance := r.thread, &r.instances[c.scope]
	constructs := c.Name == "<init>"
	if constructs || c.IsStatic() {
		if err := c.Class.Initialize(t); err != nil {
			return err
		}
	}
	switch {
	case c.IsStatic():
		_, err = t.Call(c.Method)
	case constructs:
		if *instance, err = t.New(c.Class); err == nil {
			arguments := []uint64{vm.Bits(*instance)}
			if c.scope > 0 {
				arguments = append(arguments, vm.Bits(r.instances[c.scope-1]))
			}
			_, err = t.Call(c.Method, arguments...)
		}
	case *instance != heap.Null:
		_, err = t.Call(c.Method, vm.Bits(*instance))
	}
	return err
}

func isA(t *vm.Thread, object heap.Ref, descriptor string) bool {
	class := t.ClassOf(object)
	for class != nil && "L"+class.Name+";" != descriptor {
		class = class.Super
	}
	return class != nil
}

func isAssumption(t *vm.Thread, exception heap.Ref) bool {
	return isA(t, exception, "Lorg/junit/internal/AssumptionViolatedException;") || isA(t, exception, "Lorg/opentest4j/TestAbortedException;")
}

func expect(t *vm.Thread, thrown error, descriptor string) error {
	switch {
	case descriptor == "":
		return thrown
	case thrown == nil:
		return vm.Throw("IllegalStateException", "the test did not throw %s", classloader.Dotted(descriptor[1:len(descriptor)-1]))
	}
	if exception := t.Catch(thrown); !isA(t, exception, descriptor) {
		return t.ThrowObject(exception)
	}
	return nil
}
