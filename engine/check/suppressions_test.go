package check

import (
	"strings"
	"testing"
)

func TestABadSuppressionNamesItsLine(t *testing.T) {
	for _, bad := range []string{"field nodot", "field a.B.*", "version 2", "class", "class Gr\xf6\xdfe"} {
		var s Suppressions
		if err := s.Add("version 1\nclass a.B # why\n" + bad); err == nil || !strings.HasPrefix(err.Error(), "3:") {
			t.Error(bad, err)
		}
	}
}

func TestWhichClassesASuppressionCovers(t *testing.T) {
	var s Suppressions
	if err := s.Add("\ufeffclass a.B\r\n\tclass  a.C.Dotted\r\nclass a.C$Dollar\r\nclass b.*"); err != nil {
		t.Fatal(err)
	}
	for class, want := range map[string]bool{
		"a/B": true, "a/B$Inner": true, "a/Bee": false, "a/C": false, "a/C$Dotted": true, "a/C$Dollar": true, "b/c/D": true, "bb/D": false,
	} {
		if s.cover(class) != want {
			t.Error(class, !want)
		}
	}
}
