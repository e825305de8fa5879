package lang

import (
	"testing"
)

func TestParseLocale(t *testing.T) {
	for name, want := range map[string]locale{
		"POSIX":                  {"en", "US", ascii},
		"C.utf8":                 {"en", "", "UTF-8"},
		"de_DE":                  {"de", "DE", "ISO-8859-1"},
		"fr_FR.ISO-8859-15@euro": {"fr", "FR", "ISO-8859-15"},
	} {
		if got := parseLocale(name, want.encoding); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestALocaleThatIsNotInstalledIsC(t *testing.T) {
	for _, name := range []string{"C", "xx_YY.UTF-8"} {
		t.Setenv("LC_ALL", name)
		if got := localeFor("LC_CTYPE"); got != (locale{"en", "US", ascii}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
