// Package junit finds the tests of a JUnit 4 or Jupiter class, and gives what runs one of them.
//
// JUnit's own runners cost far more than a small test, so a test that needs only its set-up and tear-down methods is called
// directly. Any annotation of JUnit's that is not known to be that simple sends the test through JUnit. docs/check-junit.md is the manual.
package junit

import (
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
)

// Test is the test methods of one name in a class. Only its exported fields outlive the VM.
type Test struct {
	// Name is the method's, after those of the @Nested classes that lead to it, with dots between.
	Name string
	// Driver must be on the class path, unless it is empty.
	Driver Driver
	// Refusal says why the test cannot be run, if it cannot.
	Refusal error

	method  member
	dialect dialect
	// scopes are the class and the @Nested classes that lead to the method.
	scopes []*scope
}

// Run runs a test once, from its class's initialisation on. It gives a reason if JUnit would report the test as skipped.
type Run func(*vm.Thread) (skipped string, err error)

func simpleName(inner *classloader.Class) string {
	row, _ := inner.OwnRow()
	return inner.File.Pool.UTF8(row.Name)
}

// path is the test's name as seen from the outermost class.
func (test *Test) path() string {
	var path strings.Builder
	for _, s := range test.scopes[1:] {
		path.WriteString(simpleName(s.class) + ".")
	}
	return path.String() + test.method.Name
}

// Prepare does what need not be done in each execution.
func (test *Test) Prepare(t *vm.Thread) (Run, error) {
	switch {
	case test.Refusal != nil:
		return nil, test.Refusal
	case test.Driver != "":
		return test.throughJUnit(t)
	case test.isDisabled():
		return func(*vm.Thread) (string, error) { return "it is disabled", nil }, nil
	}
	return test.direct(), nil
}

func (test *Test) isDisabled() bool {
	off := test.dialect.disabled
	return test.method.marks.has(off) || slices.ContainsFunc(test.scopes, func(s *scope) bool { return s.ownMarks.has(off) })
}
