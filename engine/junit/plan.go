package junit

import (
	"cmp"
	"slices"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
)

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
	// expected is the class of the exception that the test must throw, if any.
	expected string
}

func (test *Test) newPlan() *plan {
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
	for _, a := range test.method.marked.Attributes.Annotations("L" + junitRoot + "Test;") {
		p.expected = classfile.ClassNameOf(a.Text("expected"))
	}
	return p
}

func javaHash(name string) (hash int32) {
	for _, unit := range classfile.DecodeUTF16(name) {
		hash = 31*hash + int32(unit)
	}
	return hash
}
