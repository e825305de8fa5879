package test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

var (
	long = flag.Bool("long", false, "run every program under every stress mode too")
	// The JDK that compiles the programs, and is the reference, stays this machine's.
	arm64JDK = flag.String("arm64-jdk", "", "run an arm64 build on this JDK under qemu, which takes the C library from QEMU_LD_PREFIX")
	// scratch holds what is built once for all the tests.
	scratch string
)

func TestMain(m *testing.M) {
	// What the tests' own shell has left open would count against a program's limit.
	for _, name := range glob("/proc/self/fd/*") {
		if fd := must(strconv.Atoi(filepath.Base(name))); fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
	var err error
	if scratch, err = os.MkdirTemp("", "ajvm-test"); err == nil {
		m.Run()
		err = os.RemoveAll(scratch)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// underRace reports whether the tests have the race detector. The launcher then has it too.
func underRace() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

func tree(t *testing.T, files map[string]string) string {
	directory := t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(directory, name), text)
	}
	return directory
}

func glob(pattern string) []string { return must(filepath.Glob(pattern)) }

// classIn is the name of the class in a source file.
func classIn(source string) string { return strings.TrimSuffix(filepath.Base(source), ".java") }

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"<end>", "\n"), strings.Split(want+"<end>", "\n")
	i := 0
	for i < min(len(gotLines), len(wantLines))-1 && gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d of stdout is %q, want %q", i+1, gotLines[i], wantLines[i])
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// collectors are the options that choose each.
func collectors() []string {
	return []string{"-XX:+UseG1GC", "-XX:+UseConcMarkSweepGC", "-XX:+UseParallelGC", "-XX:+UseSerialGC"}
}
