package lang

import (
	"testing"
)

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
