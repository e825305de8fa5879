package test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestTextLogs(t *testing.T) {
	t.Parallel()
	const collection = `(?m)^\[[.\d]+s\]\[info\]\[gc *\] GC\(0\) Pause Full \(System\.gc\(\)\) \d+M->\d+M\(\d+M\) [.\d]+ms$`
	const safepoint = `(?m)\[safepoint *\] Safepoint "G1CollectFull", Time since last: \d+ ns, Reaching safepoint: \d+ ns, .* Total: \d+ ns$`
	for _, c := range []struct{ options, file, want string }{
		{"-Xlog:gc", "", collection},
		{"-verbose:gc", "", collection},
		{"-XX:+PrintGC", "", collection},
		{"-XX:+PrintGCDetails", "", `\[gc,heap *\] GC\(0\) Old regions`},
		{"-Xlog:safepoint", "", safepoint},
		{"-Xlog:gc,safepoint:file=both.log", "both.log", safepoint},
		{"-Xloggc:gc.log", "gc.log", collection},
	} {
		command := ajvm(t, c.options, "-cp", helpers(t), "Report", "gc", "exit")
		got := run(t, command)
		log, elsewhere := got.stdout, got.stderr
		if c.file != "" {
			log, elsewhere = read(command.Dir, c.file), got.stdout+got.stderr
		}
		if got.status != 42 || elsewhere != "" || !matches(c.want, log) {
			t.Errorf("%s:\n%v\nlog:\n%s", c.options, got, log)
		}
	}
}

type loggedPause struct {
	Cause       string
	SinceLast   time.Duration `json:"since_last_ns"`
	ToStop      int64         `json:"time_to_stop_ns"`
	Stopped     int64         `json:"stopped_ns"`
	Total       int64         `json:"total_ns"`
	Thread      string        `json:"last_thread"`
	Frame       string        `json:"last_frame"`
	Collections []struct{ Kind string }
}

// loggedPauses reads a directory's pauses.jsonl, whose times must add up.
func loggedPauses(t *testing.T, directory string) (pauses []loggedPause) {
	for line := range strings.Lines(read(directory, "pauses.jsonl")) {
		var pause loggedPause
		if err := json.Unmarshal([]byte(line), &pause); err != nil || pause.Stopped <= 0 || pause.Total != pause.ToStop+pause.Stopped {
			t.Fatalf("%v: %s", err, line)
		}
		pauses = append(pauses, pause)
	}
	return pauses
}

func TestPauseLogNamesTheLateThread(t *testing.T) {
	t.Parallel()
	command := ajvm(t, "--pause-log=pauses.jsonl", "-Xlog:safepoint+late", "-XX:ActiveProcessorCount=4", "-cp", helpers(t), "Late")
	got := run(t, command)
	if got.status != 0 || !strings.Contains(got.stdout, `"spinner" at Late.spin(Late.java:7)`) {
		t.Fatal(got)
	}
	var explicit, blamed int
	for _, pause := range loggedPauses(t, command.Dir) {
		if pause.Cause == "System.gc()" && len(pause.Collections) == 1 && pause.Collections[0].Kind == "full" {
			explicit++
		}
		if pause.Thread == "spinner" && pause.Frame == "Late.spin(Late.java:7)" {
			blamed++
		}
	}
	if explicit != 10 || blamed == 0 {
		t.Errorf("%d explicit collections, want 10; the spinner was last in %d", explicit, blamed)
	}
}

func TestALoopOfCollectionsLeavesOtherThreadsTimeToRun(t *testing.T) {
	t.Parallel()
	command := ajvm(t, "--pause-log=pauses.jsonl", "-XX:ActiveProcessorCount=2", "-cp", helpers(t), "Collecting")
	if got := run(t, command); got.status != 0 {
		t.Fatal(got)
	}
	spaced := 0
	for _, pause := range loggedPauses(t, command.Dir) {
		if pause.Cause == "System.gc()" && pause.SinceLast >= 400*time.Microsecond {
			spaced++
		}
	}
	if spaced < 8 { // one may share a pause that was under way
		t.Errorf("%d of 10 explicit collections kept their distance from the pause before", spaced)
	}
}
