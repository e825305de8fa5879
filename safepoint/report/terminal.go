package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"actorjvm/safepoint/pauselog"
)

// mostRows is how long a table in the terminal gets.
const mostRows = 8

// terminal gathers lines. It escapes them, so that no name can move the cursor or start a line.
type terminal struct{ strings.Builder }

func (t *terminal) line(format string, args ...any) {
	t.WriteString(pauselog.OneLine(fmt.Sprintf(format, args...)) + "\n")
}

// WriteText writes the summaries for a terminal, and compares them if there are several.
func WriteText(w io.Writer, logs []*Summary) error {
	var t terminal
	for i, s := range logs {
		if i > 0 {
			t.line("")
		}
		t.summary(s)
	}
	if len(logs) > 1 {
		const layout = "%9v %12s %12s %12s %8s  %s"
		t.line("")
		t.line(layout, "pauses", "p50", "p99", "max", "stopped", "log")
		for _, s := range logs {
			t.line(layout, s.Count, length(s.P50), length(s.P99), length(s.Max), share(s), s.Name)
		}
	}
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *terminal) summary(s *Summary) {
	if s.Collector == "" {
		t.line("%s", s.Name)
	} else {
		t.line("%s (%s)", s.Name, s.Collector)
	}
	if s.Count == 0 {
		t.line("  no pauses")
	} else {
		t.figures(s)
	}
	t.table("cause", s.Causes)
	t.worst(s)
	t.table("waiting for the last thread", s.Late)
	t.table("phase", s.Phases)
	t.table("concurrent phase (no pause)", s.Concurrent)
	t.table("allocation stall of thread (no pause)", s.Stalls)
}

func (t *terminal) figures(s *Summary) {
	percentiles := func(title string, p Percentiles) {
		t.line("  %-13s p50 %s, p99 %s, max %s", title, length(p.P50), length(p.P99), length(p.Max))
	}
	t.line("  pauses        %d (collections: %d)", s.Count, s.Collections)
	percentiles("length", s.Percentiles)
	if s.ToStop != nil {
		percentiles("time to stop", *s.ToStop)
	}
	if s.Share == nil {
		t.line("  stopped       %s", length(s.Total))
	} else {
		t.line("  stopped       %s of %s (%s)", length(s.Total), length(s.Elapsed), share(s))
	}
	if s.Partial == s.Count {
		t.line("  These lengths leave out the wait for threads to stop. -Xlog:gc,safepoint logs it.")
	}
}

func (t *terminal) table(title string, rows []Row) {
	if len(rows) == 0 {
		return
	}
	const layout = "%9v %12s %12s  %s"
	t.line("")
	t.line(layout, "count", "total", "max", title)
	for _, row := range rows[:min(len(rows), mostRows)] {
		t.line(layout, row.Count, length(row.Total), length(row.Max), row.Name)
	}
	if len(rows) > mostRows {
		t.line(layout, "", "", "", fmt.Sprintf("and %d more", len(rows)-mostRows))
	}
}

func (t *terminal) worst(s *Summary) {
	if len(s.Worst) == 0 {
		return
	}
	const layout, most = "%9s %12s %12s  %s", 5
	t.line("")
	t.line(layout, "at", "length", "to stop", "worst pause")
	for _, p := range s.Worst[:min(len(s.Worst), most)] {
		at, toStop, cause := fmt.Sprintf("%.3f s", p.At.Seconds()), "", p.Cause
		if s.Share == nil {
			at = fmt.Sprintf("#%d", p.At/time.Second)
		}
		if p.Whole {
			toStop = length(p.ToStop)
		}
		if p.hasCulprit() {
			cause += "; last to stop: " + p.culprit()
		}
		t.line(layout, at, length(p.Total), cmp.Or(toStop, "-"), cause)
	}
}

func length(d time.Duration) string {
	if d >= 10*time.Second {
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return fmt.Sprintf("%.3f ms", d.Seconds()*1000)
}

func share(s *Summary) string {
	if s.Share == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", *s.Share)
}
