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

func TestParseLocale(t *testing.T) {
	for name, want := range map[string]locale{
		"C":                      {"en", "US", "ANSI_X3.4-1968"},
		"C.utf8":                 {"en", "", "UTF-8"},
		"de_DE":                  {"de", "DE", "ISO-8859-1"},
		"fr_FR.ISO-8859-15@euro": {"fr", "FR", "ISO-8859-15"},
	} {
		if got := parseLocale(name); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
