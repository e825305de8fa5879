package check

import (
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/jmm/model"
)

// The program's classes are initialised afresh in each execution. To the VM they stay uninitialised,
// so it asks at each use. A class's state (JVMS 5.5) is a variable of the model.
const (
	uninitialized uint64 = iota
	initializing
	initialized
	erroneous
)

// initialization is a class's in one execution.
type initialization struct {
	by *thread
	// knownTo need not ask again.
	knownTo model.Threads
}

// runsCode reports whether initialising a class may run a static initialiser of the program's.
func runsCode(c *classloader.Class) bool {
	return c != nil && isOwn(c) && !c.IsInitialized() &&
		(c.DeclaredMethod("<clinit>", "()V") != nil || runsCode(c.Super) || slices.ContainsFunc(c.Interfaces, runsCode)) && !isPlainEnum(c)
}

// Initialize implements vm.Initializer.
func (t *thread) Initialize(class *classloader.Class) (done bool, err error) {
	c := t.checker
	state, known := c.classes[class]
	switch {
	case state.knownTo.Has(t.Number):
		return true, nil
	case t.passing == class:
		return false, nil
	case !known && (class.Hidden || !runsCode(class)):
		return true, t.initializeForGood(class)
	}
	if err := class.Link(t.Java); err != nil {
		return true, err
	}
	claim := actors.Action{Op: actors.Update, Mode: actors.Acquire, Traits: actors.Blocking}
	t.Request.Compute = func(found uint64) (uint64, bool) { return max(found, initializing), found != initializing }
	found := t.OnVariable(claim, class.Mirror, actors.ClassOffset, 0)
	if found == erroneous {
		return true, class.NotInitializable()
	}
	if state = c.classes[class]; found == uninitialized {
		state.by = t
	}
	state.knownTo = state.knownTo.With(t.Number)
	if c.classes[class] = state; found == initialized {
		return true, nil
	}
	return true, t.runInitializer(class)
}

func (t *thread) runInitializer(class *classloader.Class) error {
	outer := t.Nesting
	if !t.inVM() {
		t.Nesting = t.Java.Nesting() + 1
	}
	err := t.Java.RunInitializer(class)
	end := actors.Action{Op: actors.Write, Mode: actors.Release, Traits: actors.Immediate, Value: initialized}
	if t.Nesting = outer; err != nil {
		end.Value, t.checker.classes[class] = erroneous, initialization{}
	} else if w := t.checker.world; w.Alone && w.Explored {
		// Each thread's asking would only be one more thing to try in every order.
		t.checker.classes[class] = initialization{t, model.AllThreads}
	}
	t.OnVariable(end, class.Mirror, actors.ClassOffset, 0)
	return err
}

// initializeForGood notes what the initialiser makes, such as the common pool, so that the program's changes to it are undone.
func (t *thread) initializeForGood(class *classloader.Class) error {
	from, outer := t.Java.TLAB.Top, t.passing
	t.passing, t.cachedAt = class, vm.Position{}
	err := class.Initialize(t.Java)
	if t.passing, t.cachedAt = outer, (vm.Position{}); outer == nil {
		t.Perpetuate(from)
	}
	return err
}

func isUnsafeAccess(m *classloader.Method) bool {
	return m.Class.Name == "jdk/internal/misc/Unsafe" && strings.HasPrefix(m.Descriptor, "(Ljava/lang/Object;J") &&
		(strings.HasPrefix(m.Name, "get") || strings.HasPrefix(m.Name, "put"))
}

// initializeReflected comes before such an access. JDK 17's accessor of a static field initialises the class only when it
// is made, and may be left from an earlier execution.
func (c *Checker) initializeReflected(argument func(int) uint64) error {
	t, at := c.running(), jmm.Location{Object: heap.Ref(argument(1)), Offset: heap.Offset(argument(2))}
	if t == nil || !c.isOwnStatic(at) || !t.isIn("jdk/internal/reflect/Unsafe") {
		return nil
	}
	return c.machine.Reflected(at.Object).Initialize(t.Java)
}
