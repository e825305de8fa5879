// Package classtest gives tests their class files: taken from the JDK, or damaged at random. It also runs HotSpot for them.
package classtest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/jimage"
)

// JavaHome finds the JDK by JAVA_HOME, or else by the javac on PATH.
func JavaHome(t testing.TB) string {
	t.Helper()
	if home := os.Getenv("JAVA_HOME"); home != "" {
		return home
	}
	javac, err := exec.LookPath("javac")
	if err == nil {
		javac, err = filepath.EvalSymlinks(javac)
	}
	if err != nil {
		t.Fatalf("the tests need a JDK; set JAVA_HOME: %v", err)
	}
	return filepath.Dir(filepath.Dir(javac))
}

// Java runs the JDK's own VM as a reference, and gives its output.
func Java(t testing.TB, input []byte, args ...string) string {
	t.Helper()
	quick := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}
	command := exec.Command(filepath.Join(JavaHome(t), "bin", "java"), append(quick, args...)...)
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("java: %v\n%s", err, &complaints)
	}
	return string(output)
}

// Library is the JDK's class library, open until the test ends.
type Library struct{ *jimage.Image }

// OpenLibrary opens the image of the JDK at JavaHome.
func OpenLibrary(t testing.TB) Library {
	t.Helper()
	image, err := jimage.Open(filepath.Join(JavaHome(t), "lib", "modules"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := image.Close(); err != nil {
			t.Error(err)
		}
	})
	return Library{image}
}

// Class gives the bytes of a class of any module, or nil.
func (l Library) Class(name string) []byte {
	module, _ := l.ModuleOf(filepath.Dir(name))
	data, _ := l.Find(module, name+".class")
	return data
}

// Names lists the classes of some modules, sorted.
func (l Library) Names(modules ...string) (names []string) {
	for _, module := range modules {
		names = slices.AppendSeq(names, l.Classes(module))
	}
	slices.Sort(names)
	return names
}

// Parse parses a class that must be well formed.
func Parse(t testing.TB, data []byte) *classfile.File {
	t.Helper()
	f, err := classfile.Parse(data, classfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}
