package junit

import (
	"slices"
	"strings"

	"actorjvm/classloader/classfile"
)

const (
	junitRoot  = "org/junit/"
	jupiterAPI = junitRoot + "jupiter/api/"
)

// dialect is the annotations of JUnit 4 or of Jupiter.
type dialect struct {
	driver                                       Driver
	beforeAll, before, after, afterAll, disabled string
}

func junit4() dialect {
	return dialect{runnerDriver, junitRoot + "BeforeClass", junitRoot + "Before", junitRoot + "After", junitRoot + "AfterClass", junitRoot + "Ignore"}
}

func jupiter() dialect {
	return dialect{engineDriver, jupiterAPI + "BeforeAll", jupiterAPI + "BeforeEach", jupiterAPI + "AfterEach", jupiterAPI + "AfterAll", jupiterAPI + "Disabled"}
}

// isSimple reports whether the direct way honours an annotation, or it has no bearing on one run of one test in virtual time.
func isSimple(mark string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(mark, jupiterAPI), junitRoot) {
	case "Test", "RepeatedTest", "Ignore", "Disabled", "Nested", "TestInstance",
		"BeforeClass", "Before", "After", "AfterClass", "BeforeAll", "BeforeEach", "AfterEach", "AfterAll",
		"Timeout", "DisplayName", "DisplayNameGeneration", "Tag", "Tags", "experimental/categories/Category",
		"Order", "TestMethodOrder", "TestClassOrder", "FixMethodOrder":
		return true
	}
	return strings.HasPrefix(mark, jupiterAPI+"parallel/")
}

// marks are JUnit's annotations on something, with those that its other annotations are composed of.
type marks []string

func (m marks) has(names ...string) bool {
	return slices.ContainsFunc(m, func(mark string) bool { return slices.Contains(names, mark) })
}

func (f finder) marksOf(attributes classfile.Attributes) (found marks) {
	seen := map[string]bool{}
	for pending := attributes.AnnotationTypes(); len(pending) > 0; pending = pending[1:] {
		name := classfile.ClassNameOf(pending[0])
		if seen[name] {
			continue
		}
		if seen[name] = true; strings.HasPrefix(name, junitRoot) {
			found = append(found, name)
		} else if class := f.optional(name); class != nil && class.File != nil {
			pending = append(pending, class.File.Attributes.AnnotationTypes()...)
		}
	}
	return found
}
