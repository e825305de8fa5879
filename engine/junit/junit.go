// Package junit runs a JUnit 4 or 5 test method with its set-up and tear-down methods, and without JUnit's own runner,
// which would cost far more than the test. It refuses tests that need the runner.
package junit

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// marked reports whether attributes have one of JUnit 4's or Jupiter's annotations.
func marked(attributes classfile.Attributes, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return attributes.HasAnnotation("Lorg/junit/"+name+";") || attributes.HasAnnotation("Lorg/junit/jupiter/"+name+";")
	})
}

func needsRunner(attributes classfile.Attributes) bool {
	return marked(attributes, "runner/RunWith", "Rule", "ClassRule", "api/extension/ExtendWith", "api/extension/RegisterExtension",
		"api/io/TempDir", "api/TestInstance", "api/Nested", "api/TestFactory", "api/TestTemplate", "params/ParameterizedTest")
}

// methods lists the marked ones, a superclass's first.
func methods(class *classloader.Class, names ...string) (found []*classloader.Method) {
	if class.Super != nil {
		found = methods(class.Super, names...)
	}
	for i := range class.Methods {
		m := &class.Methods[i]
		found = slices.DeleteFunc(found, func(old *classloader.Method) bool { return old.Name == m.Name && old.Descriptor == m.Descriptor })
		if marked(m.Attributes, names...) {
			found = append(found, m)
		}
	}
	return found
}

// Class is a test class.
type Class struct {
	class                *classloader.Class
	tests, before, after []*classloader.Method
	beforeAll            []*classloader.Method
}

// Load loads a test class from the class path, and does not initialise it.
func Load(t *vm.Thread, name string) (*Class, error) {
	loader, err := t.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
	if err != nil {
		return nil, err
	}
	kept := t.Keep(heap.Ref(loader))
	text, err := t.NewString(name)
	if err != nil {
		return nil, err
	}
	mirror, err := t.CallVirtual("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", vm.Bits(kept.Get()), vm.Bits(text))
	if err != nil {
		return nil, err
	}
	class := t.VM.Reflected(heap.Ref(mirror))
	c := &Class{
		class: class, tests: methods(class, "Test", "api/Test", "api/RepeatedTest"),
		beforeAll: methods(class, "BeforeClass", "api/BeforeAll"), before: methods(class, "Before", "api/BeforeEach"),
		after: append(methods(class, "AfterClass", "api/AfterAll"), methods(class, "After", "api/AfterEach")...),
	}
	slices.Reverse(c.after)
	c.tests = slices.DeleteFunc(c.tests, func(m *classloader.Method) bool {
		return marked(m.Attributes, "Ignore", "api/Disabled") || marked(class.File.Attributes, "Ignore", "api/Disabled")
	})
	return c, c.check()
}

func (c *Class) check() error {
	plain := c.class.DeclaredMethod("<init>", "()V") != nil && !c.class.Flags.Has(classfile.Abstract)
	for class := c.class; class != nil; class = class.Super {
		plain = plain && !needsRunner(class.File.Attributes)
		for i := range class.Fields {
			plain = plain && !needsRunner(class.Fields[i].Attributes)
		}
		for i := range class.Methods {
			plain = plain && !needsRunner(class.Methods[i].Attributes)
		}
	}
	all := slices.Concat(c.tests, c.before, c.after, c.beforeAll)
	if !plain || slices.ContainsFunc(all, func(m *classloader.Method) bool { return !strings.HasPrefix(m.Descriptor, "()") }) {
		return fmt.Errorf("%s is abstract, or needs JUnit's own runner for rules, extensions or parameters", c.class)
	}
	return nil
}

// Tests names the test methods that are not disabled.
func (c *Class) Tests() (names []string) {
	for _, m := range c.tests {
		names = append(names, m.Name)
	}
	return names
}

// Runner gives what runs one test from the class's initialisation on.
func (c *Class) Runner(name string) (func(*vm.Thread) error, error) {
	i := slices.Index(c.Tests(), name)
	if i < 0 {
		return nil, fmt.Errorf("%s has no enabled test %s", c.class, name)
	}
	test, expected := c.tests[i], ""
	for _, a := range test.Class.File.Annotations(test.Attributes, "Lorg/junit/Test;") {
		expected = a.Text("expected")
	}
	return func(t *vm.Thread) error {
		err := c.run(t, test, expected)
		if err == nil {
			return nil
		}
		exception := t.Catch(err)
		if isA(t, exception, "Lorg/junit/internal/AssumptionViolatedException;") || isA(t, exception, "Lorg/opentest4j/TestAbortedException;") {
			return nil
		}
		return t.ThrowObject(exception)
	}, nil
}

func isA(t *vm.Thread, object heap.Ref, descriptor string) bool {
	class := t.ClassOf(object)
	for class != nil && "L"+class.Name+";" != descriptor {
		class = class.Super
	}
	return class != nil
}

// run stops at the first failure, which is a finding. Nothing moves in a heap that is checked.
func (c *Class) run(t *vm.Thread, test *classloader.Method, expected string) error {
	if err := c.class.Initialize(t); err != nil {
		return err
	}
	instance, err := t.New(c.class)
	for _, m := range slices.Concat(c.beforeAll, []*classloader.Method{c.class.DeclaredMethod("<init>", "()V")}, c.before, []*classloader.Method{test}, c.after) {
		switch {
		case err != nil:
			return err
		case m.IsStatic():
			_, err = t.Call(m)
		default:
			_, err = t.Call(m, vm.Bits(instance))
		}
		if m == test && expected != "" {
			err = expect(t, err, expected)
		}
	}
	return err
}

func expect(t *vm.Thread, thrown error, descriptor string) error {
	if thrown == nil {
		return vm.Throw("IllegalStateException", "the test did not throw %s", classloader.Dotted(descriptor[1:len(descriptor)-1]))
	}
	if exception := t.Catch(thrown); !isA(t, exception, descriptor) {
		return t.ThrowObject(exception)
	}
	return nil
}
