package junit

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// direct stops at the first failure, which is a finding. After a failed assumption it still tears down.
func (test *Test) direct() Run {
	p := test.newPlan()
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

func isA(t *vm.Thread, object heap.Ref, name string) bool {
	class := t.ClassOf(object)
	for class != nil && class.Name != name {
		class = class.Super
	}
	return class != nil
}

func isAssumption(t *vm.Thread, exception heap.Ref) bool {
	return isA(t, exception, "org/junit/internal/AssumptionViolatedException") || isA(t, exception, "org/opentest4j/TestAbortedException")
}

func expect(t *vm.Thread, thrown error, name string) error {
	switch {
	case name == "":
		return thrown
	case thrown == nil:
		return vm.Throw("IllegalStateException", "the test did not throw %s", classloader.Dotted(name))
	}
	if exception := t.Catch(thrown); !isA(t, exception, name) {
		return t.ThrowObject(exception)
	}
	return nil
}
