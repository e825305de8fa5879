package test

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
)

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

// commandOf prepares a command line whose leading NAME=VALUE words are environment variables.
func commandOf(t *testing.T, directory, line string) *exec.Cmd {
	words := strings.Fields(line)
	variables := 0
	for variables < len(words) && words[variables][0] != '-' && strings.Contains(words[variables], "=") {
		variables++
	}
	command := ajvm(t, words[variables:]...)
	command.Dir, command.Env = directory, append(command.Env, words[:variables]...)
	return command
}

// inShell runs a command as the "$@" of a script.
func inShell(script string, command *exec.Cmd) *exec.Cmd {
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", script, "sh"}, command.Args...)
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

func succeed(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	got := run(t, command)
	if got.status != 0 {
		t.Fatalf("%v: %v", command.Args, got)
	}
	return got.stdout
}

func launch(t *testing.T, directory, line string) result {
	return run(t, commandOf(t, directory, line))
}

func peakMegabytes(ended *exec.Cmd) int64 {
	return ended.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
}

// signalWhenReady starts a command, and signals it once it has printed a line. It gives the rest of the output.
func signalWhenReady(t *testing.T, command *exec.Cmd, signal syscall.Signal) *bufio.Reader {
	t.Helper()
	output := bufio.NewReader(must(command.StdoutPipe()))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	must(output.ReadString('\n'))
	if err := command.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	return output
}
