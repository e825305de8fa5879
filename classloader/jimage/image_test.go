package jimage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/jimage"
)

func TestEveryListedClassIsFound(t *testing.T) {
	library := classtest.OpenLibrary(t)
	names := library.Names("java.base", "java.sql")
	if len(names) < 5000 {
		t.Fatalf("only %d classes", len(names))
	}
	for _, name := range names {
		if f, err := classfile.Parse(library.Class(name), classfile.Options{Trusted: true}); err != nil || f.Name != name {
			t.Fatalf("%s: wrong contents: %v", name, err)
		}
		if _, ok := library.Find("java.xml", name+".class"); ok {
			t.Fatalf("%s is found in the wrong module", name)
		}
	}
}

func TestModuleOf(t *testing.T) {
	library := classtest.OpenLibrary(t)
	for pkg, want := range map[string]string{"java/lang": "java.base", "java/util/logging": "java.logging", "java": "", "java.lang": "", "no/such": "", "": ""} {
		if got, ok := library.ModuleOf(pkg); got != want || ok != (want != "") {
			t.Errorf("ModuleOf(%q) = %q, %t", pkg, got, ok)
		}
	}
}

func TestOpenNamesTheFault(t *testing.T) {
	whole := classtest.OpenLibrary(t).Bytes()
	for message, data := range map[string][]byte{
		"empty":                 nil,
		"not a jimage":          whole[1:100],
		"index is damaged":      whole[:1000],
		"resources are damaged": whole[:4<<20],
	} {
		path := filepath.Join(t.TempDir(), "modules")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := jimage.Open(path); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	path := filepath.Join(classtest.JavaHome(b), "lib", "modules")
	for b.Loop() {
		image, err := jimage.Open(path)
		if err != nil || image.Close() != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	library := classtest.OpenLibrary(b)
	b.ReportAllocs()
	for b.Loop() {
		library.Find("java.base", "java/util/HashMap.class")
	}
}
