package test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"actorjvm/engine/check"
)

// exhaust gives the report, and sums it up as "proved", "incomplete" or the kind of its finding.
func exhaust(t *testing.T, classPath string, args ...string) (verdict string, r check.Report) {
	t.Helper()
	got := run(t, ajvm(t, append([]string{"check", "--exhaustive", "--time=10m", "--format=json", "-cp", classPath}, args...)...))
	if err := json.Unmarshal([]byte(got.stdout), &r); err != nil {
		t.Fatal(err, got)
	}
	switch {
	case got.status == 0 && r.Exhaustive && r.Incomplete == "" && r.Cut == 0:
		return "proved", r
	case got.status == 1 && !r.Exhaustive:
		return string(r.Findings[0].Kind), r
	case got.status != 3 || r.Exhaustive || r.Incomplete == "":
		t.Fatal(got)
	}
	return "incomplete", r
}

func TestExhaustiveCheckOfWaitsAndLoops(t *testing.T) {
	t.Parallel()
	for want, cases := range map[string]string{
		"proved":     "spin poll slowPoll longSleep longTimeOut waitInLoop interruptedSleep idleDaemon exit pool internsOwn internedLock",
		"exception":  "shortSleep spinOverLongSleep shortTimeOut waitOnce parkOnce flicker guardedFlicker failingDaemon failBeforeExit tryLock clearedReference internsAnother internsFirst internsLast",
		"race":       "clone reflectedElement checksum wideElement",
		"deadlock":   "notifyOneOfTwo",
		"hang":       "spinForEver",
		"incomplete": "countedSpin clock state threadCount stack",
	} {
		for name := range strings.FieldsSeq(cases) {
			if verdict, r := exhaust(t, litmusClasses(t), "--executions=200", "surface.Proofs", name); verdict != want {
				t.Errorf("%s: want %s, got %s: %s", name, want, verdict, r.Text())
			}
		}
	}
}

func TestExhaustiveCheckFindsBugsAndProvesTheirFixes(t *testing.T) {
	t.Parallel()
	classes := checkClasses(t)
	for name, kind := range map[string]string{
		"ClassInit": "deadlock", "DoubleChecked": "exception", "LongTearing": "exception", "LostNotify": "deadlock", "ParkHandshake": "deadlock", "Seqlock": "exception",
	} {
		if verdict, r := exhaust(t, classes, name+"Fixed"); verdict != "proved" {
			t.Error(r.Text())
		}
		verdict, found := exhaust(t, classes, "--races=off", name+"Bug")
		if verdict != kind || found.Findings[0].Weak != strings.Contains(read("testdata/check/"+name+"Bug.java"), "// memory: weak") {
			t.Fatal(found.Text())
		}
		if _, again := exhaust(t, classes, "--replay="+found.Findings[0].Replay, name+"Bug"); again.Findings[0].Text() != found.Findings[0].Text() {
			t.Errorf("found\n%s\nand replayed\n%s", found.Text(), again.Text())
		}
	}
}

func TestExhaustiveCheckAgreesWithLitmus(t *testing.T) {
	t.Parallel()
	tests := []string{"jls.Causality01", "jls.ThinAirGuards", "jls.FinalField", "surface.Surface$ReleaseAcquireStoreBuffering"}
	if *allExplored {
		tests = append(jlsTests(), "surface.Surface$ReleaseAcquireStoreBuffering", "surface.Surface$FencedStoreBuffering", "surface.Surface$OpaqueCoherence",
			"surface.Surface$SpinLock", "surface.Surface$Reentrant", "surface.Library$Computed", "surface.Library$Stamps", "surface.Library$ArrayQueue")
	}
	for _, test := range tests {
		reports, got := litmusReports(t, "-cp", litmusClasses(t), test)
		r, listed := reports[strings.ReplaceAll(test, "$", ".")]
		if !listed {
			t.Fatal(got)
		}
		program := []string{"--races=off", "surface.AsProgram", test}
		if verdict, checked := exhaust(t, litmusClasses(t), slices.Concat(program, []string{"only"}, r.ids())...); verdict != "proved" {
			t.Errorf("%s has only %q: %s", test, r.ids(), checked.Text())
		}
		for _, o := range r.Outcomes {
			verdict, checked := exhaust(t, litmusClasses(t), append(program, "never", o.ID)...)
			if verdict != "exception" || !strings.HasSuffix(checked.Findings[0].Summary, o.ID) || checked.Findings[0].Weak != o.Weak {
				t.Errorf("%s has %+v: %s", test, o, checked.Text())
			} else if o.Weak {
				if verdict, again := exhaust(t, litmusClasses(t), "--replay="+checked.Findings[0].Replay, "surface.AsProgram", test, "never", o.ID); verdict != "exception" {
					t.Error(again.Text())
				}
			}
		}
	}
}

func TestExhaustiveCheckSaysWhatItHasShown(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"surface.Proofs", "spin"}, 0, "surface.Proofs: proved"},
		{[]string{"--executions=5", "surface.Proofs", "many"}, 3, "That is no proof: it reached --executions=5"},
		{[]string{"--time=1ns", "surface.Proofs", "many"}, 3, "That is no proof: it reached --time=1ns"},
		{[]string{"--shard=1/2", "surface.Proofs", "spin"}, 2, "takes no --seed or --shard"},
	} {
		got := run(t, ajvm(t, append([]string{"check", "--exhaustive", "--time=10m", "-cp", litmusClasses(t)}, c.args...)...))
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) {
			t.Error(c, got)
		}
	}
}
