package lang

import (
	"os"
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine/regcode"
	"actorjvm/engine/vm"
)

// isOurs reports whether a class's natives are this package's to write.
func isOurs(class string) bool {
	hasPrefix := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(class, p) })
	}
	return hasPrefix("java/lang/", "java/security/", "java/util/concurrent/", "jdk/internal/") &&
		!hasPrefix("java/lang/Process", "jdk/internal/jimage/", "jdk/internal/io/")
}

// TestNativesFitTheLibrary checks that each native implements a method of the JDK, and that
// each native method of the JDK is implemented or else listed in testdata/missing.txt.
func TestNativesFitTheLibrary(t *testing.T) {
	library, natives := classtest.OpenLibrary(t), New(Config{})
	listed, err := os.ReadFile("testdata/missing.txt")
	if err != nil {
		t.Fatal(err)
	}
	missing := strings.Fields(string(listed))
	for _, class := range library.Names("java.base") {
		list := natives.Natives(class)
		if len(list) == 0 && !isOurs(class) {
			continue
		}
		var bodies []*regcode.Body
		for _, member := range classtest.Parse(t, library.Class(class)).Methods {
			polymorphic := member.Flags.Has(classfile.Varargs) && strings.HasPrefix(class, "java/lang/invoke/")
			if !member.Flags.Has(classfile.Native) || polymorphic {
				continue
			}
			body, name := new(regcode.Body), class+"."+member.Name
			body.Init(&classloader.Method{Member: &member})
			bodies = append(bodies, body)
			if has := slices.ContainsFunc(list, func(n vm.Native) bool { return n.Fits(body) }); has == slices.Contains(missing, name) {
				t.Errorf("%s is implemented: %t, and listed as missing: %t", name, has, has)
			}
		}
		for _, n := range list {
			if !slices.ContainsFunc(bodies, n.Fits) {
				t.Errorf("%s has no native method that fits %s", class, n.Name)
			}
		}
	}
}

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
		"C":                      {"en", "", "ANSI_X3.4-1968"},
		"C.utf8":                 {"en", "", "UTF-8"},
		"de_DE":                  {"de", "DE", "ISO-8859-1"},
		"fr_FR.ISO-8859-15@euro": {"fr", "FR", "ISO-8859-15"},
	} {
		if got := parseLocale(name); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
