package pauselog

import (
	"bytes"
	"os"
	"testing"
	"time"
)

func vmStart() time.Time { return time.Date(2027, 1, 2, 6, 51, 15, 0, time.FixedZone("", 3600)) }

func usageK(eden, survivor, old uint64) Usage {
	return Usage{
		Eden:      Space{eden * kilobyte, 10944 * kilobyte},
		Survivor:  Space{survivor * kilobyte, 1344 * kilobyte},
		Old:       Space{old * kilobyte, 27328 * kilobyte},
		Metaspace: Space{130 * kilobyte, 320 * kilobyte},
	}
}

func youngPause() Pause {
	start := vmStart().Add(31 * time.Millisecond)
	return Pause{
		Operation: "GenCollectForAllocation", Start: start, SinceLast: 20828331, TimeToStop: 1693, Stopped: 1520369,
		RunningThreads: 2, TotalThreads: 7, LastThread: "worker-1", LastFrame: "Sum.run(Sum.java:12)",
		Collections: []Collection{{
			Cause: "Allocation Failure", Start: start.Add(1693), Duration: 1502 * time.Microsecond, User: 10 * time.Millisecond,
			Before: usageK(10944, 0, 0), After: usageK(0, 1344, 1096),
			TenuringThreshold: 1, MaxTenuringThreshold: 15, DesiredSurvivorBytes: 688128,
			AgeBytes: []uint64{0, 1376000, 0, 256},
		}},
	}
}

func fullPause() Pause {
	start := vmStart().Add(35 * time.Millisecond)
	return Pause{
		Number: 1, Operation: "GenCollectFull", Start: start, SinceLast: 562289, TimeToStop: 361, Stopped: 1153452,
		Collections: []Collection{{
			ID: 1, Kind: Full, Cause: "System.gc()", Start: start.Add(361), Duration: 1137 * time.Microsecond,
			Before: usageK(9094, 1344, 1886), After: usageK(0, 0, 3230),
			Phases: []Phase{
				{"Phase 1: Mark live objects", 283 * time.Microsecond},
				{"Phase 2: Compute new object addresses", 158 * time.Microsecond},
				{"Phase 3: Adjust pointers", 175 * time.Microsecond},
				{"Phase 4: Move objects", 470 * time.Microsecond},
			},
		}},
	}
}

func configure(t *testing.T, options ...string) Config {
	t.Helper()
	var c Config
	for _, option := range options {
		must(t, c.AddXlog(option))
	}
	return c
}

// run logs the life of one VM and returns what it printed.
func run(t *testing.T, c Config, pauses ...Pause) (stdout, stderr string) {
	t.Helper()
	events := make([]Event, len(pauses))
	for i, p := range pauses {
		events[i] = p
	}
	return runUnder(t, Serial, c, events...)
}

func runUnder(t *testing.T, collector Collector, c Config, events ...Event) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	l, err := Open(c, Options{Stdout: &out, Stderr: &errs, Start: vmStart(), Collector: collector, RegionSize: megabyte})
	must(t, err)
	for _, e := range events {
		l.Record(e)
	}
	must(t, l.Close(usageK(219, 0, 3230)))
	return out.String(), errs.String()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
