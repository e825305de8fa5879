package software

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
)

var (
	jarDirectory = flag.String("jars", "", "the directory of the jars that testdata/pom.xml lists")
	ajvmBinary   = flag.String("ajvm", "", "the ajvm binary")
)

const javac = "com.sun.tools.javac.Main"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testdata(name string) string { return must(filepath.Abs(filepath.Join("testdata", name))) }

// jars makes a class path.
func jars(names ...string) string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(*jarDirectory, name+".jar")
	}
	return strings.Join(paths, ":")
}

// jvm runs commands in a directory of its own, and adds up their times.
type jvm struct {
	t         *testing.T
	java, dir string
	wall, cpu time.Duration
}

func hotSpot(t *testing.T) *jvm {
	return &jvm{t: t, java: filepath.Join(classtest.JavaHome(t), "bin", "java"), dir: t.TempDir()}
}

// ajvm is dressed as a JDK, as docs/compatibility.md shows, so that a program that forks its own JVM forks ajvm.
func ajvm(t *testing.T) *jvm {
	t.Helper()
	home, jdk := t.TempDir(), classtest.JavaHome(t)
	java := filepath.Join(home, "bin", "java")
	script := fmt.Sprintf("#!/bin/sh\nexec %q --java-home %q \"$@\"\n", *ajvmBinary, home)
	err := errors.Join(os.Mkdir(filepath.Dir(java), 0o777), os.WriteFile(java, []byte(script), 0o777))
	for _, part := range []string{"conf", "lib", "release"} {
		err = errors.Join(err, os.Symlink(filepath.Join(jdk, part), filepath.Join(home, part)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return &jvm{t: t, java: java, dir: t.TempDir()}
}

// try runs a command with this JVM as the java on its PATH, and returns its standard output.
func (j *jvm) try(name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(j.t.Context(), time.Hour)
	defer cancel()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = j.dir, &stdout, &stderr, 5*time.Second
	path := filepath.Dir(j.java) + ":" + os.Getenv("PATH")
	command.Env = append(os.Environ(), "PATH="+path, "JAVA_HOME=", "LC_ALL=C.UTF-8", "TZ=UTC", "XDG_CACHE_HOME="+filepath.Join(j.dir, ".cache"))
	began := time.Now()
	err := command.Run()
	if state := command.ProcessState; state != nil {
		j.wall, j.cpu = j.wall+time.Since(began), j.cpu+state.UserTime()+state.SystemTime()
	}
	if err != nil {
		err = fmt.Errorf("%v: %w\n%s\n%s", command.Args, err, ending(stdout.String()), ending(stderr.String()))
	}
	return stdout.String(), err
}

func ending(text string) string { return text[max(0, len(text)-4000):] }

func (j *jvm) command(name string, args ...string) string {
	j.t.Helper()
	stdout, err := j.try(name, args...)
	if err != nil {
		j.t.Fatal(err)
	}
	return stdout
}

func (j *jvm) run(args ...string) string {
	j.t.Helper()
	return j.command(j.java, args...)
}

// compile runs HotSpot's javac on the sources that match a pattern, and returns the class path of the result.
func compile(t *testing.T, pattern, classPath string, options ...string) string {
	t.Helper()
	j := hotSpot(t)
	j.run(slices.Concat([]string{javac, "-d", ".", "-cp", classPath}, options, must(filepath.Glob(testdata(pattern))))...)
	return j.dir + ":" + classPath
}

// compare runs a program on both JVMs. The result must be the same, and contain proof that the work was done.
func compare(t *testing.T, proof string, program func(*jvm) string) {
	t.Helper()
	reference, subject := hotSpot(t), ajvm(t)
	want := program(reference)
	if !strings.Contains(want, proof) {
		t.Fatalf("HotSpot's result lacks %q:\n%s", proof, ending(want))
	}
	if got := program(subject); got != want {
		t.Errorf("the results differ\nonly on ajvm:\n%s\nonly on HotSpot:\n%s", linesOnlyIn(got, want), linesOnlyIn(want, got))
	}
	t.Logf("ajvm %.1f s, HotSpot %.1f s: %.1f times as long, and %.1f times the CPU", subject.wall.Seconds(), reference.wall.Seconds(),
		subject.wall.Seconds()/reference.wall.Seconds(), subject.cpu.Seconds()/reference.cpu.Seconds())
}

func linesOnlyIn(text, other string) string {
	shared := map[string]bool{}
	for line := range strings.Lines(other) {
		shared[line] = true
	}
	var only strings.Builder
	for line := range strings.Lines(text) {
		if !shared[line] {
			only.WriteString(line)
		}
	}
	return ending(only.String())
}

func TestMain(m *testing.M) {
	if flag.Parse(); *jarDirectory != "" {
		m.Run()
	}
}
