package report

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/safepoint/pauselog"
)

const hostile = "</script><img src=x onerror=alert(1)>\n[9s][info][gc] GC(9) Pause Full 1M->1M(1M) 900ms {\"version\":7}\x1b[2J"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(log string) *Summary { return must(Read("gc.log", strings.NewReader(log))) }

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got\n%+v\nwant\n%+v", what, got, want)
	}
}

// logged writes the logs of a run whose Nth pause lasts N ms. Every tenth collects nothing, and the last collects twice.
func logged(t testing.TB, option string, pauses int) (text, json string) {
	config := pauselog.Config{JSONFile: filepath.Join(t.TempDir(), "pauses.jsonl")}
	if err := config.AddXlog(option); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	start := time.Now()
	log := must(pauselog.Open(config, pauselog.Options{Stdout: &out, Start: start, Collector: pauselog.CMS}))
	usage := func(young, old uint64) pauselog.Usage {
		return pauselog.Usage{Eden: pauselog.Space{Used: young << 20, Capacity: 8 << 20}, Old: pauselog.Space{Used: old << 20, Capacity: 24 << 20}}
	}
	for n := 1; n <= pauses; n++ {
		p := pauselog.Pause{
			Number: uint64(n), Operation: "ThreadDump", Start: start.Add(time.Duration(n) * time.Second), SinceLast: time.Second,
			TimeToStop: 100 * time.Microsecond, Stopped: time.Duration(n)*time.Millisecond - 100*time.Microsecond,
			LastThread: hostile, LastFrame: "Sum.run(Sum.java:12)",
		}
		c := pauselog.Collection{ID: n, Cause: "Allocation Failure", Start: p.Start, Duration: p.Stopped / 4, Before: usage(8, 4), After: usage(1, 5)}
		if n == pauses {
			full := c
			full.Kind, full.Duration, full.After = pauselog.Full, p.Stopped/2, usage(0, 3)
			full.Phases = []pauselog.Phase{{Name: "Phase 1: Mark live objects", Duration: time.Millisecond}}
			p.Collections = []pauselog.Collection{c, full}
		} else if n%10 != 0 {
			p.Collections = []pauselog.Collection{c}
		}
		log.Record(p)
	}
	log.Record(pauselog.ConcurrentPhase{Name: "Concurrent Sweep", Start: start, Ended: true, Duration: time.Second})
	log.Record(pauselog.Stall{Thread: "main", Start: start, Duration: 2 * time.Second})
	if err := log.Close(usage(0, 0)); err != nil {
		t.Fatal(err)
	}
	return out.String(), string(must(os.ReadFile(config.JSONFile)))
}

func TestEveryFormOfOurLogGivesTheSameFigures(t *testing.T) {
	const everything = "-Xlog:gc*,gc+age=trace,safepoint*"
	text, json := logged(t, everything, 100)
	forms := map[string]string{
		"text": text, "json": json, "both": text + json,
		"CRLF":            "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"JSON with CRLF":  "\ufeff" + strings.ReplaceAll(json, "\n", "\r\n"),
		"other key order": regexp.MustCompile(`(?m)^\{("version":1),(.*)\}$`).ReplaceAllString(json, "{$2, $1}"),
		"mixed":           strings.ReplaceAll(text, "\n", "\n[main] GC(1) is \xff\n{\"version\":3}\nUsing [a] cache..."),
		"mixed JSON":      strings.ReplaceAll(json, "\n", "\n{\"version\":3}\nworking..."),
		"long line":       strings.Repeat("x", 3*longestLine-9) + "\n" + text,
		"decimal commas":  regexp.MustCompile(`(\d)\.(\d+m?s)`).ReplaceAllString(text, "$1,$2"),
	}
	for _, decorators := range []string{"none", "time,tags", "utc,p,tg", "t,u,p,ti,l", "tm", "un,hn"} {
		forms[decorators], _ = logged(t, everything+"::"+decorators, 100)
	}
	for form, log := range forms {
		t.Run(form, func(t *testing.T) {
			const ms = time.Millisecond
			s := read(log)
			expect(t, "counts", []int{s.Count, s.Collections, s.Partial, s.Lines}, []int{100, 92, 0, 0})
			expect(t, "percentiles", s.Percentiles, Percentiles{50 * ms, 90 * ms, 99 * ms, 100 * ms, 100 * ms})
			expect(t, "causes", s.Causes, []Row{
				{"Young (Allocation Failure)", 90, 4500 * ms, 99 * ms}, {"ThreadDump", 9, 450 * ms, 90 * ms},
				{"Full (Allocation Failure)", 1, 100 * ms, 100 * ms},
			})
			expect(t, "apart", slices.Concat(s.Phases, s.Concurrent, s.Stalls), []Row{
				{"Phase 1: Mark live objects", 1, ms, ms}, {"Concurrent Sweep", 1, time.Second, time.Second},
				{"main", 1, 2 * time.Second, 2 * time.Second},
			})
			expect(t, "culprit", s.Worst[0].Thread+s.Worst[0].Frame, hostile+"Sum.run(Sum.java:12)")
			expect(t, "heap", s.Worst[0].Heap, Heap{12 << 20, 3 << 20, 32 << 20, 3 << 20, true})
			if form == "none" {
				expect(t, "share", s.Share, nil)
			} else if *s.Share < 5 || *s.Share > 5.1 {
				t.Errorf("stopped for %v%% of %v", *s.Share, s.Elapsed)
			}
		})
	}
}

func TestACutLineGivesNoFigure(t *testing.T) {
	text, json := logged(t, "-Xlog:gc,safepoint", 2)
	for _, log := range []string{text, json} {
		for cut := strings.Index(log, "\n"); cut < len(log); cut++ {
			got := read(log[:cut])
			without, with := log[:strings.LastIndex(log[:cut], "\n")+1], log[:cut+strings.Index(log[cut:], "\n")]
			if want := read(without); got.Total != want.Total && (cut < len(with) || got.Total != read(with).Total) {
				t.Fatalf("total %v, want %v, of\n%s", got.Total, want.Total, log[:cut])
			}
		}
	}
}

func TestAPauseIsNamedAfterItsMainCollection(t *testing.T) {
	const stop = `Safepoint "X", Reaching safepoint: 1 ns, Total: 9000000 ns`
	for second, want := range map[string]string{"Remark 1ms": "Young", "Remark 5ms": "Remark", "Full 1ms": "Full"} {
		expect(t, second, read("GC(0) Pause Young 3ms\nGC(1) Pause " + second + "\n" + stop).Worst[0].Cause, want)
	}
}

func TestDamagedLinesAreCounted(t *testing.T) {
	text, json := logged(t, "-Xlog:gc,safepoint", 3)
	expect(t, "text", read(strings.ReplaceAll(text, "Total: ", "Total: ?")).Damage, Damage{3, 3})
	expect(t, "JSON", read(strings.Replace(json, `"total_ns":2000000`, `"total_ns":null`, 1)).Damage, Damage{1, 2})
	expect(t, "early cut", read("Using G1\n[gc,start] GC(0) Pause Young (Normal)\n[gc      ] GC(0) Pause You\nGC(1) Pause Young (Nor").Damage, Damage{2, 3})
}

func TestTextAndJSONOfDifferentRunsAreRefused(t *testing.T) {
	longer, json := logged(t, "-Xlog:gc", 9)
	shorter, _ := logged(t, "-Xlog:gc", 3)
	for _, text := range []string{shorter, longer + longer, strings.Replace(longer, "ms\n", "ms\nGC(0) Pause Full 900ms\n", 1)} {
		if _, err := Read("x", strings.NewReader(json+text)); !strings.Contains(fmt.Sprint(err), "two files") {
			t.Errorf("%v, of\n%s", err, text)
		}
	}
	expect(t, "one run's", read(json+longer).Count, 9)
}

func TestRunsInOneFileFollowEachOther(t *testing.T) {
	text, json := logged(t, "-Xlog:gc,safepoint", 5)
	for _, log := range []string{text, json} {
		once, twice := read(log), read(log+log)
		expect(t, "count", twice.Count, 10)
		expect(t, "elapsed", twice.Elapsed, 2*once.Elapsed)
	}
}

func TestHotSpotsLogs(t *testing.T) {
	collection := regexp.MustCompile(`(?m)GC\(\d+\) (\w: )?Pause .*ms$`)
	for _, collector := range []string{"Serial", "Parallel", "G1", "Z"} {
		log := classtest.Java(t, nil, "-XX:-UseSerialGC", "-XX:+Use"+collector+"GC", "-Xmx40m", "-Xlog:gc*,safepoint",
			"../pauselog/testdata/Churn.java")
		collections, safepoints := len(collection.FindAllString(log, -1)), strings.Count(log, `Safepoint "`)
		s := read(log)
		if s.Count != safepoints || s.Collections != collections || collections == 0 || !strings.Contains(s.Collector, collector) {
			t.Errorf("%s: %d pauses and %d collections, want %d and %d", s.Collector, s.Count, s.Collections, safepoints, collections)
		}
		if collector != "Z" && (len(s.Phases) < 4 || !slices.ContainsFunc(s.timeline, func(p Pause) bool { return p.Heap.Old > 0 })) {
			t.Errorf("%s: phases %v, pauses %v", collector, s.Phases, s.timeline)
		}
		s = read(strings.ReplaceAll(log, "Safepoint", ""))
		expect(t, collector+" without safepoints", []int{s.Count, s.Partial}, []int{collections, collections})
	}
}

func TestSafepointLinesOfOtherReleases(t *testing.T) {
	s := read(`[1.0s][safepoint] Total time for which application threads were stopped: 0.0001573 seconds, Stopping threads took: 0.0000241 seconds
[2.0s][safepoint] Safepoint "ThreadDump", Time since last: 28977165 ns, Reaching safepoint: 7010 ns, At safepoint: 83405 ns, Leaving safepoint: 1472 ns, Total: 91887 ns, Threads: 0 runnable, 10 total`)
	expect(t, "figures", []time.Duration{s.Max, s.P50, s.ToStop.Max, s.ToStop.P50}, []time.Duration{157300, 91887, 24100, 7010})
}

func TestAZGCLogWithoutItsPausesIsRefused(t *testing.T) {
	for _, cycle := range []string{"Garbage Collection (Warmup) 48M(38%)->48M(38%)", "Major Collection (Warmup) 48M(38%)->40M(31%) 0.012s"} {
		log := "[0.1s][info][gc] Using The Z Garbage Collector\n[0.2s][info][gc] GC(0) " + cycle + "\n"
		if _, err := Read("x", strings.NewReader(log)); !strings.Contains(fmt.Sprint(err), "-Xlog:gc*") {
			t.Errorf("%s: %v", cycle, err)
		}
		if _, err := Read("x", strings.NewReader("GC(0) Pause Young 3ms\n"+log)); err == nil {
			t.Errorf("%s, after another run: no error", cycle)
		}
		expect(t, "pauses", read(log+"[0.3s][info][gc,phases] GC(1) Pause Mark Start 0.005ms\n").Count, 1)
	}
}

func TestWhatIsNoLog(t *testing.T) {
	for _, content := range []string{"Using a cache\nHeap\n", "\x1f\x8b\x08\x00", `{"version":1}`, "0.5: [GC (Allocation Failure)  5K->1K(9K), 0.1 secs]"} {
		if _, err := Read("x", strings.NewReader(content)); !errors.Is(err, ErrNoLog) {
			t.Errorf("%q: %v", content, err)
		}
	}
	_, err := Read("x", strings.NewReader("\n"+`{"version":2,"uptime_ns":1,"collector":"G1"}`))
	expect(t, "error", fmt.Sprint(err), "x:2: the log has version 2, and this ajvm reads version 1")
	expect(t, "pauses", read("").Count+read("[0.1s][info][gc] Using G1").Count, 0)
}

func TestDamagedLogsAreStillReported(t *testing.T) {
	text, json := logged(t, "-Xlog:gc*,safepoint*", 3)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		log := []string{text, json}[i%2]
		for range 10 {
			at := random.IntN(len(log) - 20)
			log = log[:at] + []string{"", "9999999999999", "-", "] ", "\n"}[random.IntN(5)] + log[at+random.IntN(20):]
		}
		if s, err := Read("x", strings.NewReader(log)); err == nil {
			var out bytes.Buffer
			if err := errors.Join(WriteText(&out, []*Summary{s}), WriteJSON(&out, []*Summary{s})); err != nil || s.P50 > s.Max {
				t.Fatalf("%v: %+v", err, s)
			}
		}
	}
}

func TestLongLogsKeepPercentilesAndSpikes(t *testing.T) {
	random, f := rand.New(rand.NewPCG(3, 4)), newFigures()
	lengths := make([]time.Duration, 200_000)
	for i := range lengths {
		if lengths[i] = time.Duration(random.ExpFloat64() * 1e6); i%10_000 == 0 {
			lengths[i] += time.Second
		}
		f.pause(Pause{At: f.clock.tick(time.Duration(i)*time.Second, true), Total: lengths[i]})
	}
	s := f.summary("")
	slices.Sort(lengths)
	if exact := lengths[197_999]; s.P99 < exact || s.P99 > exact+exact/1000 || s.Max != lengths[199_999] {
		t.Errorf("p99 %v, want %v; max %v", s.P99, exact, s.Max)
	}
	if points := len(s.timeline); points > mostPoints || points < mostPoints/4 || len(f.lengths.counts) > mostExact {
		t.Errorf("%d points, %d lengths", points, len(f.lengths.counts))
	}
	expect(t, "spikes", len(slices.DeleteFunc(s.timeline, func(p Pause) bool { return p.Total < time.Second })), 20)
}
