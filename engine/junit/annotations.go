package junit

import (
	"slices"
	"strings"

	"actorjvm/classloader"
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
		name := strings.TrimSuffix(strings.TrimPrefix(pending[0], "L"), ";")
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

// member is a method of a test class.
type member struct {
	*classloader.Method
	marks marks
	// marked is the method that has the marks. In JUnit 4, an overriding method need not repeat them.
	marked *classloader.Method
}

// scope is a test class with all that it inherits.
type scope struct {
	class *classloader.Class
	// lineage has each supertype before its subtypes, and members are in that order.
	lineage []*classloader.Class
	members []member
	// marks are those of all the lineage and its fields, and ownMarks those of the class alone.
	marks, ownMarks marks
}

func appendLineage(lineage []*classloader.Class, class *classloader.Class) []*classloader.Class {
	if class == nil || class.Loader.Privileged || slices.Contains(lineage, class) {
		return lineage
	}
	lineage = appendLineage(lineage, class.Super)
	for _, super := range class.Interfaces {
		lineage = appendLineage(lineage, super)
	}
	return append(lineage, class)
}

func (f finder) scopeOf(class *classloader.Class) *scope {
	s := &scope{class: class, lineage: appendLineage(nil, class)}
	for _, owner := range s.lineage {
		s.ownMarks = f.marksOf(owner.File.Attributes)
		s.marks = append(s.marks, s.ownMarks...)
		for i := range owner.Fields {
			s.marks = append(s.marks, f.marksOf(owner.Fields[i].Attributes)...)
		}
		for i := range owner.Methods {
			m := &owner.Methods[i]
			s.add(member{m, f.marksOf(m.Attributes), m})
		}
	}
	return s
}

// add lets a method take the place of one that it overrides or hides.
func (s *scope) add(m member) {
	i := slices.IndexFunc(s.members, func(old member) bool {
		return old.Name == m.Name && old.Descriptor == m.Descriptor && !old.Flags.Has(classfile.Private)
	})
	if i >= 0 {
		old := s.members[i]
		if m.Class.IsInterface() && !old.Class.IsInterface() {
			return
		}
		if len(m.marks) == 0 && !slices.ContainsFunc(old.marks, func(mark string) bool { return strings.HasPrefix(mark, junitRoot+"jupiter/") }) {
			m.marks, m.marked = old.marks, old.marked
		}
		s.members = slices.Delete(s.members, i, i+1)
	}
	s.members = append(s.members, m)
}

func (s *scope) isTestCase() bool {
	return slices.ContainsFunc(s.lineage, func(c *classloader.Class) bool { return c.Name == "junit/framework/TestCase" })
}

func (s *scope) dialectOf(m member) (d dialect, isTest bool) {
	switch {
	case m.marks.has(jupiterAPI+"Test", jupiterAPI+"RepeatedTest", jupiterAPI+"TestFactory", jupiterAPI+"TestTemplate",
		junitRoot+"jupiter/params/ParameterizedTest", junitRoot+"platform/commons/annotation/Testable"):
		return jupiter(), true
	case m.marks.has(junitRoot+"Test", junitRoot+"experimental/theories/Theory"),
		strings.HasPrefix(m.Name, "test") && m.Descriptor == "()V" && m.Flags.Has(classfile.Public) && s.isTestCase():
		return junit4(), true
	}
	return d, false
}
