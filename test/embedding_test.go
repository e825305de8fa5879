package test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine"
)

// openFiles lists what the process has open, and whether it has a file mapped.
func openFiles(mapped string) (files []string) {
	for _, entry := range must(os.ReadDir("/proc/self/fd")) {
		if target, err := os.Readlink("/proc/self/fd/" + entry.Name()); err == nil {
			files = append(files, target)
		}
	}
	if strings.Contains(read("/proc/self/maps"), mapped) {
		files = append(files, "a mapping")
	}
	slices.Sort(files)
	return files
}

// It is not parallel, since it counts the whole process's descriptors.
func TestEmbeddedProgramUsesGivenStreamsAndLeavesNothingOpen(t *testing.T) {
	classes, file := helpers(t), filepath.Join(t.TempDir(), "mapped")
	before := openFiles(file)
	stdin, typist := io.Pipe()
	go func() { must(io.WriteString(typist, "typed\n")) }()
	var stdout, stderr strings.Builder
	machine := must(engine.New(engine.Options{JavaHome: classtest.JavaHome(t), ClassPath: classes, Stdin: stdin, Stdout: &stdout, Stderr: &stderr}))
	status, err := machine.Run(t.Context(), engine.Program{MainClass: "Untidy", Args: []string{file}})
	if err = errors.Join(err, machine.Close(), typist.Close()); err != nil {
		t.Fatal(err)
	}
	if got := (result{status, stdout.String(), stderr.String()}); got != (result{0, "typed\nchild\n", "complaint\n"}) {
		t.Error(got)
	}
	// The goroutine that feeds stdin closes its pipe when it sees the end.
	for start := time.Now(); !slices.Equal(openFiles(file), before); time.Sleep(time.Millisecond) {
		if time.Since(start) > 10*time.Second {
			t.Fatalf("open before: %q\nopen after: %q", before, openFiles(file))
		}
	}
}
