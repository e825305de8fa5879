package test

import (
	"bufio"
	"encoding/json"
	"flag"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"actorjvm/safepoint/report"
)

var pauseTimes = flag.Bool("pause-times", false, "compare logged pauses with what a thread sees, which needs two idle cores")

func underEachCollector(t *testing.T, test func(t *testing.T, option string)) {
	for _, option := range collectors() {
		t.Run(option, func(t *testing.T) { test(t, option) })
	}
}

func summarise(t *testing.T, log string) *report.Summary {
	t.Helper()
	got := run(t, ajvm(t, "pauses", log, "--format=json"))
	var output struct{ Logs []*report.Summary }
	if err := json.Unmarshal([]byte(got.stdout), &output); err != nil || got.status != 0 || got.stderr != "" {
		t.Fatalf("%v\n%v", err, got)
	}
	return output.Logs[0]
}

func explicitCollections(s *report.Summary) (count int) {
	for _, row := range s.Causes {
		if strings.Contains(row.Name, "System.gc()") {
			count += row.Count
		}
	}
	return count
}

func TestNoEndingLosesAnEvent(t *testing.T) {
	t.Parallel()
	for ending, status := range map[string]int{"return": 0, "exit": 3, "throw": 1, "signal": 128 + int(syscall.SIGTERM)} {
		command := ajvm(t, "-Xlog:gc*,safepoint*", "-Xlog:gc:file=gc.log", "--pause-log=pauses.jsonl", "-cp", pausePrograms(t), "Endings", ending)
		log, progress := must(command.StdoutPipe()), must(command.StderrPipe())
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		// Nobody reads the log yet, so its pipe fills and the program ends with events still queued.
		must(bufio.NewReader(progress).ReadString('\n'))
		if ending == "signal" {
			if err := command.Process.Signal(syscall.SIGTERM); err != nil {
				t.Fatal(err)
			}
		}
		time.Sleep(100 * time.Millisecond)
		write(t, filepath.Join(command.Dir, "stdout"), string(must(io.ReadAll(log))))
		if err := command.Wait(); command.ProcessState.ExitCode() != status {
			t.Errorf("%s: %v", ending, err)
		}
		for _, file := range []string{"stdout", "gc.log", "pauses.jsonl"} {
			if count := explicitCollections(summarise(t, filepath.Join(command.Dir, file))); count != 201 {
				t.Errorf("%s: %s has %d collections, want 201", ending, file, count)
			}
		}
	}
}

func TestPausesCommand(t *testing.T) {
	t.Parallel()
	const content = "[0.1s][info][gc] Using G1\n[0.2s][info][gc] GC(0) Pause Remark 9M->8M(64M) 12.000ms\n"
	directory := t.TempDir()
	write(t, filepath.Join(directory, "gc.log"), content)
	write(t, filepath.Join(directory, "cut.log"), content+"[0.3s][info][gc] GC(0) Pause Cleanup 8M->8M(64M) 99")
	write(t, filepath.Join(directory, "notes.txt"), "hello\n")
	for _, c := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"gc.log", 0, `^gc.log \(G1\)\n.*\n.*p99 12.000 ms`, `^$`},
		{"- gc.log --html a.html", 0, `(?s)^standard input.*12.00%  gc.log\n$`, `^$`},
		{"--html a.html --fail-above p99=12ms,stopped=50% gc.log", 0, `p99`, `^$`},
		{"--fail-above max=1s --fail-above p99=10ms gc.log", 1, `p99`, `^gc.log: p99 is 12ms, above 10ms\n$`},
		{"cut.log", 0, `max 12.000 ms`, `^Warning: cut.log: skipped 1 cut or damaged line\(s\), the first at line 3\n$`},
		{"--help", 0, `^Usage: ajvm pauses`, `^$`},
		{"", 2, `^$`, `no log was given`},
		{"notes.txt", 2, `^$`, `notes.txt: not a pause log`},
		{"absent.log", 2, `^$`, `absent.log: no such file`},
		{".", 2, `^$`, `is a directory`},
		{"--format=xml gc.log", 2, `^$`, `it is text or json`},
		{"--fail-above p99=10 gc.log", 2, `^$`, `needs a time with its unit`},
		{"--html gc.log cut.log", 2, `^$`, `would replace a file that is no HTML page`},
	} {
		command := ajvm(t, append([]string{"pauses"}, strings.Fields(c.args)...)...)
		command.Dir, command.Stdin = directory, strings.NewReader(content)
		if got := run(t, command); got.status != c.status || !matches(c.stdout, got.stdout) || !matches(c.stderr, got.stderr) {
			t.Errorf("%s: %v", c.args, got)
		}
	}
	if read(directory, "gc.log") != content || !strings.Contains(read(directory, "a.html"), `"cause":"Remark"`) {
		t.Error("the log was replaced, or the page lacks its pause")
	}
}

func TestLoggedTimesAreWhatAThreadSees(t *testing.T) {
	if !*pauseTimes {
		t.Skip("make test-pause-times runs this")
	}
	underEachCollector(t, func(t *testing.T, collector string) {
		command := ajvm(t, collector, "-Xmx256m", "--pause-log=pauses.jsonl", "-cp", pausePrograms(t), "Watcher")
		got := run(t, command)
		gaps := strings.Fields(got.stdout)
		var excesses, lengths []time.Duration
		for line := range strings.Lines(read(command.Dir, "pauses.jsonl")) {
			var pause struct {
				Cause string
				Total time.Duration `json:"total_ns"`
			}
			if json.Unmarshal([]byte(line), &pause) == nil && pause.Cause == "System.gc()" && len(lengths) < len(gaps) {
				seen := time.Duration(must(strconv.ParseInt(gaps[len(lengths)], 10, 64)))
				excesses, lengths = append(excesses, seen-pause.Total), append(lengths, pause.Total)
			}
		}
		if len(lengths) != 21 {
			t.Fatalf("%d pauses were logged: %v", len(lengths), got)
		}
		// The median, since the thread also sees the operating system's delays.
		slices.Sort(excesses)
		slices.Sort(lengths)
		t.Logf("pauses of %v to %v; the thread saw %v more in the median, from %v to %v", lengths[0], lengths[20], excesses[10], excesses[0], excesses[20])
		if excesses[10].Abs() > 500*time.Microsecond {
			t.Error("the log and the thread differ by over 0.5 ms")
		}
	})
}
