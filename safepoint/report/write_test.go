package report

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestTerminalSummary(t *testing.T) {
	var out strings.Builder
	err := WriteText(&out, []*Summary{read(`[0.000s][gc] Using Serial
[0.100s][safepoint,late] Last of 1 running threads (2 total) stopped after 8000000 ns: "spinner" at Late.spin(Late.java:7)
[0.100s][gc] GC(0) Pause Full (System.gc()) 9M->1M(61M) 1.900ms
[0.100s][safepoint] Safepoint "GenCollectFull", Time since last: 1 ns, Reaching safepoint: 8000000 ns, Cleanup: 0 ns, At safepoint: 2000000 ns, Total: 10000000 ns
[0.200s][gc,heap,exit] Heap`)})
	expect(t, "error", err, nil)
	expect(t, "text", out.String(), `gc.log (Serial)
  pauses        1 (collections: 1)
  length        p50 10.000 ms, p99 10.000 ms, max 10.000 ms
  time to stop  p50 8.000 ms, p99 8.000 ms, max 8.000 ms
  stopped       10.000 ms of 200.000 ms (5.00%)

    count        total          max  cause
        1    10.000 ms    10.000 ms  Full (System.gc())

       at       length      to stop  worst pause
  0.090 s    10.000 ms     8.000 ms  Full (System.gc()); last to stop: "spinner" at Late.spin(Late.java:7)

    count        total          max  waiting for the last thread
        1     8.000 ms     8.000 ms  "spinner" at Late.spin(Late.java:7)
`)
}

func TestNamesStayText(t *testing.T) {
	text, _ := logged(t, "-Xlog:safepoint*", 1)
	s := read(text)
	s.Name, s.Causes[0].Name = hostile+"/*script*/", hostile
	var terminal, page strings.Builder
	expect(t, "error", errors.Join(WriteText(&terminal, []*Summary{s}), WriteHTML(&page, []*Summary{s})), nil)
	if strings.Contains(terminal.String(), "\x1b") || strings.Contains(terminal.String(), "\n[9s]") {
		t.Errorf("a name acts on the terminal: %q", &terminal)
	}
	if strings.Contains(page.String(), "<img") || strings.Count(page.String(), pageScript) != 1 || !strings.HasPrefix(page.String(), "<!doctype html>") {
		t.Error("a name acts on the page")
	}
}

func TestLimits(t *testing.T) {
	text, _ := logged(t, "-Xlog:safepoint,gc", 100)
	s := read(text)
	for limit, want := range map[string]string{
		"p99=99ms": "", "p99=98.9ms": "p99 is 99ms, above 98.9ms", "p12.5=1us": "p12.5 is 13ms, above 1µs",
		"max=0.1s": "", "max=0": "max is 100ms, above 0s", "total=5s": "total is 5.05s, above 5s",
		"stopped=6%": "", "stopped=4.5%": "above 4.5%",
		"p99=10": "needs a time", "p99": "needs a time", "max=-1s": "needs a time", "stopped=5": "needs a percentage",
		"stopped=NaN%": "needs a percentage", "p999=1s": "is no figure", "mean=1s": "is no figure",
	} {
		l, err := ParseLimit(limit)
		got := fmt.Sprint(err)
		if err == nil {
			got = must(l.Check(s))
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", limit, got, want)
		}
	}
	if _, err := must(ParseLimit("stopped=5%")).Check(read("GC(0) Pause Remark 1.000ms")); err == nil {
		t.Error("a log without times passes a limit on the share")
	}
}
