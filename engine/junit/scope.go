package junit

import (
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
)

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

// misdeclares reports whether JUnit might fail over a test, or a method that sets up or tears down. Jupiter only passes over such tests.
func (s *scope) misdeclares(m member, d dialect) bool {
	_, isTest := s.dialectOf(m)
	forAll := m.marks.has(d.beforeAll, d.afterAll)
	switch {
	case isTest && d.driver == engineDriver, !isTest && !forAll && !m.marks.has(d.before, d.after):
		return false
	case m.Descriptor != "()V", m.Flags.Has(classfile.Private):
		return true
	case d.driver == runnerDriver:
		return m.IsStatic() != forAll || !m.Flags.Has(classfile.Public) || !s.class.Flags.Has(classfile.Public)
	}
	return m.IsStatic() != forAll && (m.IsStatic() || !s.isPerClass())
}

// constructor takes nothing but the enclosing instance. It is nil if the class has no such one.
func (s *scope) constructor() *classloader.Method {
	if row, _ := s.class.OwnRow(); isInner(row) {
		return s.class.DeclaredMethod("<init>", "(L"+s.class.File.Pool.ClassName(row.Outer)+";)V")
	}
	return s.class.DeclaredMethod("<init>", "()V")
}

func (s *scope) isPerClass() (is bool) {
	for _, owner := range s.lineage {
		for _, a := range owner.File.Attributes.Annotations("L" + jupiterAPI + "TestInstance;") {
			is = a.Text("value") == "PER_CLASS"
		}
	}
	return is
}
