package test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
)

var (
	long = flag.Bool("long", false, "run every program under every stress mode too")
	// The JDK that compiles the programs, and is the reference, stays this machine's.
	arm64JDK = flag.String("arm64-jdk", "", "run an arm64 build on this JDK under qemu, which takes the C library from QEMU_LD_PREFIX")
	// scratch holds what is built once for all the tests.
	scratch string
	built   sync.Map
)

func TestMain(m *testing.M) {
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

// buildOnce runs the command that makes a path under scratch, the first time that it is asked for.
func buildOnce(t testing.TB, name string, command func(output string) *exec.Cmd) string {
	t.Helper()
	output := filepath.Join(scratch, name)
	build, _ := built.LoadOrStore(name, sync.OnceValues(command(output).CombinedOutput))
	if complaints, err := build.(func() ([]byte, error))(); err != nil {
		t.Fatalf("building %s: %v\n%s", name, err, complaints)
	}
	return output
}

// underRace reports whether the tests have the race detector. The launcher then has it too.
func underRace() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func launcher(t testing.TB) string {
	t.Helper()
	return buildOnce(t, "ajvm", func(output string) *exec.Cmd {
		command := exec.Command("go", "build", "-o", output, "../cmd/ajvm")
		command.Env = append(os.Environ(), "CGO_ENABLED=0")
		if underRace() {
			command = exec.Command("go", "build", "-race", "-o", output, "../cmd/ajvm")
		} else if *arm64JDK != "" {
			command.Env = append(command.Env, "GOARCH=arm64")
		}
		return command
	})
}

// classesOf compiles the sources in a directory.
func classesOf(t testing.TB, directory string) string {
	t.Helper()
	return buildOnce(t, strings.ReplaceAll(directory, "/", "-"), func(output string) *exec.Cmd {
		options := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", output}
		sources := must(filepath.Glob(filepath.Join(directory, "*.java")))
		return exec.Command(filepath.Join(classtest.JavaHome(t), "bin", "javac"), append(options, sources...)...)
	})
}

// ajvm prepares a run in an empty directory, with a fixed locale and time zone.
func ajvm(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	if *long || *arm64JDK != "" || underRace() {
		return ajvmWithin(t, 15*time.Minute, args...)
	}
	return ajvmWithin(t, 2*time.Minute, args...)
}

func ajvmWithin(t testing.TB, hang time.Duration, args ...string) *exec.Cmd {
	t.Helper()
	binary := launcher(t)
	if *arm64JDK != "" {
		binary, args = "qemu-aarch64", append([]string{"-L", os.Getenv("QEMU_LD_PREFIX"), "-E", "JAVA_HOME=" + *arm64JDK, binary}, args...)
	}
	ctx, cancel := context.WithTimeout(t.Context(), hang)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, binary, args...)
	command.Dir, command.WaitDelay = t.TempDir(), 5*time.Second
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "JAVA_HOME=" + classtest.JavaHome(t), "LC_ALL=C.UTF-8", "TZ=UTC", "XDG_CACHE_HOME=" + filepath.Join(scratch, "cache")}
	if underRace() {
		command.Env = append(command.Env, "GORACE=halt_on_error=1 atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	}
	return command
}

type result struct {
	status         int
	stdout, stderr string
}

func (r result) String() string {
	return fmt.Sprintf("status %d\nstdout:\n%s\nstderr:\n%s", r.status, r.stdout, r.stderr)
}

func run(t *testing.T, command *exec.Cmd) result {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = cmp.Or[io.Writer](command.Stdout, &stdout), &stderr
	if err := command.Run(); command.ProcessState == nil || !command.ProcessState.Exited() {
		t.Fatalf("%v hung or was killed: %v\n%v", command.Args, err, result{-1, stdout.String(), stderr.String()})
	}
	return result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }
