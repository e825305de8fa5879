package classpath

import (
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func FuzzManifest(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, manifest string) {
		class := mainAttribute(manifest, "Main-Class")
		if strings.ContainsAny(class, "\r\n") {
			t.Errorf("%q runs over a line", class)
		}
		if !strings.Contains(manifest, "\r") && mainAttribute(strings.ReplaceAll(manifest, "\n", "\r\n"), "Main-Class") != class {
			t.Errorf("line endings change the meaning of %q", manifest)
		}
	}, "Manifest-Version: 1.0\nMain-Class: p.Ma\n in\n\nName: a\nMain-Class: Other\n", "main-class: A\r\n")
}
