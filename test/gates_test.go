package test

import (
	"slices"
	"strings"
	"testing"
)

func TestLitmusLeavesOutALocksQueueOnlyWhileNobodyCanTell(t *testing.T) {
	t.Parallel()
	reports, got := litmusReports(t, "-cp", litmusClasses(t), "surface.Gates")
	for name, want := range map[string][]string{
		"Polled": {"42"}, "ThreeThroughTwoSlots": {"123"}, "Reentered": {"0", "1"}, "HeldBeforeAwait": {"0, 0", "0, 1", "1, 0", "1, 1"},
		"QueueSeen": {"0", "1"}, "BlockerSeen": {"0", "1"}, "InterruptedInQueue": {"1"}, "PermitLost": {"0"},
	} {
		r := reports["surface.Gates."+name]
		if !r.Complete || !slices.Equal(r.ids(), want) || (len(r.Errors) > 0) != (name == "PermitLost") {
			t.Errorf("%s: want %q, got %+v\n%s", name, want, r, got.stderr)
		}
	}
}

func TestExhaustiveCheckOfThreadsAtALocksGate(t *testing.T) {
	t.Parallel()
	if verdict, r := exhaust(t, litmusClasses(t), "surface.Gates", "poll"); verdict != "proved" {
		t.Error(r.Text())
	}
	verdict, found := exhaust(t, litmusClasses(t), "surface.Gates", "cycle")
	if verdict != "deadlock" || !strings.Contains(found.Text(), "main waits for a ReentrantLock, which other holds") {
		t.Fatal(found.Text())
	}
	if _, again := exhaust(t, litmusClasses(t), "--replay="+found.Findings[0].Replay, "surface.Gates", "cycle"); again.Findings[0].Text() != found.Findings[0].Text() {
		t.Error(again.Text())
	}
}
