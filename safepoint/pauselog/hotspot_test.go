package pauselog

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
)

// collected is a pause of each kind, worded for the collector.
func collected(collector Collector, kinds ...Kind) (events []Event) {
	for _, kind := range kinds {
		p := youngPause()
		c := &p.Collections[0]
		c.Kind, c.Cause, c.Workers, c.MaxWorkers = kind, kind.AllocationCause(collector), 2, 4
		switch {
		case kind == Full:
			c.Cause = "System.gc()"
		case kind.Evacuates() && collector == G1:
			c.Phases = []Phase{{"Evacuate Collection Set", time.Millisecond}}
		}
		p.Operation = kind.Operation(collector)
		events = append(events, p)
	}
	return events
}

func phase(name string) []Event {
	started := ConcurrentPhase{ID: 3, Name: name, Start: vmStart().Add(time.Second)}
	ended := started
	ended.Ended, ended.Duration = true, 2500*time.Microsecond
	return []Event{started, ended}
}

func TestEveryLineHasTheShapeOfOneOfHotSpots(t *testing.T) {
	const option = "-Xlog:gc*,gc+age=trace,safepoint"
	varying := regexp.MustCompile(`(?m) *\d+| +\]| \[0x.*$`) // numbers, padding and addresses
	shapes := func(log string) string { return strings.ReplaceAll(varying.ReplaceAllString(log, ""), "]", "") }

	g1 := collected(G1, Young, ConcurrentStart, Remark, Cleanup, Full)
	for collector, events := range map[Collector][]Event{
		Serial:   {youngPause(), fullPause()},
		Parallel: collected(Parallel, Young, Full),
		G1:       append(append(g1, phase(MarkCycle)...), phase("Concurrent Mark")...),
	} {
		t.Run(collector, func(t *testing.T) {
			reference := classtest.Java(t, nil, "-XX:-UseSerialGC", "-XX:+Use"+collector+"GC", "-Xmx40m",
				"-XX:InitiatingHeapOccupancyPercent=0", option, "testdata/Churn.java")
			if !strings.Contains(reference, "Version: 17") {
				t.Skip("the lines are those of HotSpot 17")
			}
			known := shapes(reference)
			ours, _ := runUnder(t, collector, configure(t, option), events...)
			if !strings.Contains(ours, "Pause Full") {
				t.Fatalf("nothing was logged:\n%s", ours)
			}
			for line := range strings.Lines(ours) {
				if collector == Parallel && strings.Contains(line, "[gc,age") {
					continue // HotSpot's Parallel keeps no age table
				}
				if !strings.Contains(known, shapes(line)) {
					t.Errorf("HotSpot has no line like %s", line)
				}
			}
		})
	}
}
