package engine

import (
	"flag"
	"fmt"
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

var update = flag.Bool("update", false, "rewrite the list of the JDK's missing natives")

// declaredNativesOf maps each native method of the modules that the VM serves to whether it is implemented.
func declaredNativesOf(t *testing.T, v *VM) map[string]bool {
	library, implemented := classtest.OpenLibrary(t), map[string]bool{}
	for _, class := range library.Names("java.base", "java.management", "java.prefs", "java.rmi", "jdk.management", "jdk.net") {
		for _, member := range classtest.Parse(t, library.Class(class)).Methods {
			polymorphic := member.Flags.Has(classfile.Varargs) && strings.HasPrefix(class, "java/lang/invoke/")
			if member.Flags.Has(classfile.Native) && !polymorphic {
				var body regcode.Body
				body.Init(&classloader.Method{Member: &member})
				implemented[class+"."+member.Name+member.Descriptor] = slices.ContainsFunc(v.natives(class), func(n vm.Native) bool { return n.Fits(&body) })
			}
		}
	}
	return implemented
}

// TestMissingNatives holds testdata/missing-RELEASE.txt to the natives of the JDK that throw UnsatisfiedLinkError.
// The list may also name those that only other updates of the release have.
func TestMissingNatives(t *testing.T) {
	v, err := New(Options{JavaHome: classtest.JavaHome(t)})
	if err != nil {
		t.Fatal(err)
	}
	v.openLibrary(Program{})
	defer func() { _ = v.Close() }()
	natives, path := declaredNativesOf(t, v), fmt.Sprintf("testdata/missing-%d.txt", v.jdk.Feature)
	if len(natives) < 700 {
		t.Fatalf("only %d natives were found", len(natives))
	}
	if *update {
		var missing []string
		for name, implemented := range natives {
			if !implemented {
				missing = append(missing, name+"\n")
			}
		}
		slices.Sort(missing)
		if err := os.WriteFile(path, []byte(strings.Join(missing, "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Fields(string(text))
	for name, implemented := range natives {
		if implemented == slices.Contains(listed, name) {
			t.Errorf("%s is implemented: %t, and listed in %s: %t; -update rewrites the list", name, implemented, path, implemented)
		}
	}
}
