package lang

import (
	"strings"
	"testing"
)

func TestAssertions(t *testing.T) {
	for _, c := range []struct {
		options, class string
		system, want   bool
	}{
		{"", "A", false, false},
		{"-ea", "A", false, true},
		{"-ea", "java.lang.A", true, false},
		{"-esa", "java.lang.A", true, true},
		{"-ea -da", "A", false, false},
		{"-ea:a...", "a.b.C", false, true},
		{"-ea:a...", "ab.C", false, false},
		{"-da:a.b... -ea:a...", "a.b.C", false, false},
		{"-ea:a.b.C -da:a.b...", "a.b.C", false, true},
		{"-ea:...", "A", false, true},
		{"-ea:...", "a.B", false, false},
	} {
		a, err := ParseAssertions(strings.Fields(c.options))
		if err != nil || a.enabled(c.class, c.system) != c.want {
			t.Errorf("%+v: error %v", c, err)
		}
	}
}
