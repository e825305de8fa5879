package test

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
)

func limitTesters(t *testing.T) string { return classesOf(t, "testdata/limits") }

func skipLimitsUnderRace(t *testing.T, script string) {
	if matches("ulimit -[vd]", script) && underRace() {
		t.Skip("the race detector maps terabytes")
	}
}

func TestSignalsRunHooksOfABusyProgram(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		// A background job inherits an ignored SIGINT, which the VM would respect.
		command := inShell(`exec env --default-signal "$@"`, ajvm(t, "-cp", limitTesters(t), "Busy"))
		rest := string(must(io.ReadAll(signalWhenReady(t, command, signal))))
		if err := command.Wait(); rest != "hook\n" || command.ProcessState.ExitCode() != 128+int(signal) {
			t.Errorf("after %v it printed %q and ended with %v", signal, rest, err)
		}
	}
}

func TestASignalThatCannotBeHandledIsReported(t *testing.T) {
	t.Parallel()
	for _, what := range []string{"threads", "heap"} {
		command := ajvm(t, "-Xmx16m", "-XX:MaxThreads=50", "-cp", limitTesters(t), "Stuffed", what)
		warnings := bufio.NewReader(must(command.StderrPipe()))
		signalWhenReady(t, command, syscall.SIGTERM)
		if line, _ := warnings.ReadString('\n'); !strings.Contains(line, "SIGTERM is lost") {
			t.Errorf("out of %s: %q", what, line)
		}
		_, _ = command.Process.Kill(), command.Wait() // which is how it has to end
	}
}

func TestRunningOutGivesAJavaError(t *testing.T) {
	const (
		plain        = `exec "$@"`
		smallSpace   = `ulimit -v 4000000; exec "$@"`
		smallFiles   = `ulimit -f 1; exec "$@"`
		outOfMemory  = `^java.lang.OutOfMemoryError: `
		outOfHeap    = outOfMemory + `Java heap space\n$`
		stackOverrun = `^(java.lang.StackOverflowError\n)+$`

		descriptorUsers = "sockets files selectors pipes folders processes" // the first socket of JDK 25 has a file to read
	)
	for name, c := range map[string]struct {
		script, options, steps string
		status                 int
		stdout, stderr         string
	}{
		"heap":           {plain, "-Xmx16m", "heap", 0, outOfHeap, "^$"},
		"stack":          {plain, "", "stack reflection", 0, stackOverrun, "^$"},
		"large stack":    {plain, "-Xss64m -Xint", "stack", 0, stackOverrun, "^$"},
		"code cache":     {plain, "-XX:ReservedCodeCacheSize=64k -XX:CompileThresholdScaling=0.01 -Xbatch", "stack reflection", 0, stackOverrun, "^$"},
		"descriptors":    {`ulimit -n 40; exec "$@"`, "", descriptorUsers, 0, `^(java.*Too many open files\)?\n){6}$`, "^$"},
		"space, heap":    {smallSpace, "", "heap", 0, outOfHeap, "^$"},
		"space, threads": {smallSpace, "", "threads", 0, outOfMemory + "unable to create native thread", "^$"},
		"space, buffers": {smallSpace, "-XX:MaxDirectMemorySize=8g", "mappings buffers", 0, `^java.io.IOException: Map failed\njava.lang.OutOfMemoryError: Unable to allocate`, "^$"},
		"space, -Xmx":    {smallSpace, "-Xmx4g", "", 1, "^$", `^Error: .*\(ulimit -v\) is at least \d+ MiB too low\n$`},
		"closed stdout":  {`exec "$@" <&- >&-`, "", "stack", 3, "^$", "^$"},
		"full stdout":    {`exec "$@" >/dev/full`, "", "stack", 3, "^$", "^$"},
		"full disk":      {plain, "", "device", 0, `^java.io.IOException: No space left on device\n$`, "^$"},
		"full log":       {plain, "-Xlog:gc:file=/dev/full", "", 0, "^$", `log may be incomplete: .*no space left on device\n$`},
		"file size":      {smallFiles, "", "file", 0, `^java.io.IOException: File too large\n$`, "^$"},
		"cut heap dump":  {smallFiles, "-Xmx16m -XX:+HeapDumpOnOutOfMemoryError", "heap", 0, `Dump file is incomplete: .*file too large\n`, "^$"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			skipLimitsUnderRace(t, c.script)
			args := append(append(strings.Fields(c.options), "-cp", limitTesters(t), "Exhaust"), strings.Fields(c.steps)...)
			if got := run(t, inShell(c.script, ajvm(t, args...))); got.status != c.status || !matches(c.stdout, got.stdout) || !matches(c.stderr, got.stderr) {
				t.Error(got)
			}
		})
	}
}

// Below the first value of each sweep, the kernel or the dynamic linker refuses.
func TestUnderAnyLimitAProgramRunsOrIsRefused(t *testing.T) {
	const mebibyte = 1 << 10 // as ulimit counts
	for name, c := range map[string]struct {
		before, flag          string
		first, enough, stride int
	}{
		"space":        {"", "-v", 100 * mebibyte, 4000 * mebibyte, 130 * mebibyte},
		"large stacks": {"ulimit -s 65536;", "-v", 1900 * mebibyte, 5000 * mebibyte, 310 * mebibyte},
		"data":         {"", "-d", 50 * mebibyte, 2000 * mebibyte, 130 * mebibyte},
		"descriptors":  {"", "-n", 4, 20, 1},
		"inherited":    {"exec 3<. 4<. 5<. 6<. 7<. 8<. 9<.;", "-n", 11, 27, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for limit := c.first; limit <= c.enough; limit += c.stride {
				script := fmt.Sprintf(`%s ulimit %s %d; exec "$@"`, c.before, c.flag, limit)
				skipLimitsUnderRace(t, script)
				got := run(t, inShell(script, ajvm(t, "-cp", limitTesters(t), "Exhaust")))
				refused := got.status != 0 && matches(`^Error: .*\(ulimit `+c.flag+`\) is .*\n$`, got.stderr)
				if got != (result{}) && (!refused || limit == c.enough) {
					t.Errorf("%s: %v", script, got)
				}
			}
		})
	}
}

func TestSubcommandsReportAFullDisk(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	write(t, directory+"/a.litmus", read("../examples/MessagePassing.litmus"))
	write(t, directory+"/gc.log", "[0.5s][info][gc] GC(0) Pause Young (Allocation Failure) 24M->3M(256M) 2.500ms\n")
	for _, line := range []string{"litmus a.litmus", "pauses gc.log", "pauses gc.log --html /dev/full"} {
		if got := run(t, inShell(`exec "$@" >/dev/full`, commandOf(t, directory, line))); got.status != 2 || !matches(`^Error: .*no space left on device\n$`, got.stderr) {
			t.Errorf("%s: %v", line, got)
		}
	}
}
