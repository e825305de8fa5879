package junit

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

//go:embed *.java
var driverSources embed.FS

// Driver is a class that has JUnit itself run one test. It is compiled against the JUnit that the tests use.
type Driver string

const (
	runnerDriver Driver = "RunnerDriver"
	engineDriver Driver = "EngineDriver"
)

// Source is the name and the text of the driver's file.
func (d Driver) Source() (name string, text []byte) {
	name = string(d) + ".java"
	text, _ = driverSources.ReadFile(name) // it is embedded
	return name, text
}

// obstacle names something of the test's that the direct way cannot do, or is empty.
func (test *Test) obstacle() string {
	all := slices.Clone(test.method.marks)
	for _, s := range test.scopes {
		all = append(all, s.marks...)
		for _, m := range s.members {
			_, isTest := s.dialectOf(m)
			if isTest && (s != test.scopes[len(test.scopes)-1] || m.Name != test.method.Name) {
				continue
			}
			if all = append(all, m.marks...); len(m.marks) > 0 && !strings.HasPrefix(m.Descriptor, "()") {
				return "the parameters of " + m.Name
			} else if s.misdeclares(m, test.dialect) {
				return "the modifiers of " + m.Name
			}
		}
		if s.constructor() == nil {
			return "the parameters of its constructor"
		} else if s.isTestCase() {
			return "TestCase"
		}
	}
	if i := slices.IndexFunc(all, func(mark string) bool { return !isSimple(mark) }); i >= 0 {
		return "@" + all[i][strings.LastIndexAny(all[i], "/$")+1:]
	}
	return ""
}

// chooseDriver is told whether the class path offers extensions to all of Jupiter's tests.
func (f finder) chooseDriver(test *Test, offersExtensions bool) {
	isJupiter := test.dialect.driver == engineDriver
	hasEngine := isJupiter && f.optional(junitRoot+"jupiter/engine/JupiterTestEngine") != nil
	switch obstacle := test.obstacle(); {
	case test.isDisabled(), obstacle == "" && (!hasEngine || !offersExtensions):
	case isJupiter && !hasEngine:
		test.Refusal = fmt.Errorf("%s#%s needs JUnit's engine for %s; put junit-jupiter-engine on the class path",
			classloader.Dotted(test.scopes[0].class.Name), test.path(), obstacle)
	default:
		test.Driver = test.dialect.driver
	}
}

// throughJUnit makes an instance of the driver, whose run method gives what Run does.
func (test *Test) throughJUnit(t *vm.Thread) (Run, error) {
	f, err := newFinder(t)
	if err != nil {
		return nil, err
	}
	class, err := f.load("ajvm/junit/" + string(test.Driver))
	if err == nil {
		err = class.Initialize(t)
	}
	if err != nil {
		return nil, err
	}
	driver, err := t.New(class)
	if err != nil {
		return nil, err
	}
	path, err := t.NewString(test.path())
	if err == nil {
		_, err = t.CallSpecial(class, "<init>", "(Ljava/lang/Class;Ljava/lang/String;)V", vm.Bits(driver), vm.Bits(test.scopes[0].class.Mirror), vm.Bits(path))
	}
	return func(t *vm.Thread) (string, error) {
		skipped, err := t.CallVirtual("run", "()Ljava/lang/String;", vm.Bits(driver))
		if err != nil {
			return "", err
		}
		return t.Text(heap.Ref(skipped)), nil
	}, err
}
