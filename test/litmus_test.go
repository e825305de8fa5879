package test

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"actorjvm/test/software"
)

var jcstressJars = flag.String("jcstress", "", "a directory with jcstress's jars, to compare with")

var allExplored = flag.Bool("all-explored", false, "also run the slower comparisons of exhaustive searches")

type litmusOutcome struct {
	ID, Expect string
	Weak       bool
}

type litmusReport struct {
	Test             string
	Complete         bool
	Outcomes, Errors []litmusOutcome
}

func (r litmusReport) ids() (ids []string) {
	for _, o := range r.Outcomes {
		ids = append(ids, o.ID)
	}
	return ids
}

func litmusClasses(t *testing.T) string {
	return compileOnce(t, "litmus", append(glob("testdata/litmus/*/*.java"), glob("testdata/litmus/api/*/*.java")...)...)
}

func litmusReports(t *testing.T, args ...string) (map[string]litmusReport, result) {
	t.Helper()
	got, reports := run(t, ajvm(t, append([]string{"litmus", "--format=json"}, args...)...)), map[string]litmusReport{}
	for line := range strings.Lines(got.stdout) {
		var r litmusReport
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err, got)
		}
		reports[r.Test] = r
	}
	return reports, got
}

func jlsTests() (names []string) {
	for _, source := range glob("testdata/litmus/jls/*.java") {
		names = append(names, "jls."+classIn(source))
	}
	return names
}

func TestLitmusFollowsTheJLS(t *testing.T) {
	t.Parallel()
	reports, got := litmusReports(t, append([]string{"-cp", litmusClasses(t)}, jlsTests()...)...)
	if got.status != 0 {
		t.Fatal(got)
	}
	allowed := map[string]int{}
	for _, row := range strings.Split(strings.TrimSpace(read("testdata/litmus/jls/verdicts.tsv")), "\n")[1:] {
		columns := strings.Split(row, "\t")
		name, outcome, verdict := "jls."+columns[0], columns[1], columns[2]
		if found := slices.Contains(reports[name].ids(), outcome); verdict != "contested" && found != (verdict == "allowed") {
			t.Errorf("%s: %s is %s, and the outcomes are %q", name, outcome, verdict, reports[name].ids())
		} else if found && !strings.Contains(name, "Causality") {
			allowed[name]++
		}
	}
	for name, count := range allowed {
		if len(reports[name].Outcomes) != count {
			t.Errorf("%s has too many outcomes: %q", name, reports[name].ids())
		}
	}
}

func TestLitmusRunsTheJcstressSurface(t *testing.T) {
	t.Parallel()
	reports, got := litmusReports(t, "-cp", litmusClasses(t), "surface.Surface")
	if got.status != 0 {
		t.Fatal(got)
	}
	// The status says that there are no other outcomes than those that each test lists.
	for name, count := range map[string]int{
		"ReleaseAcquireStoreBuffering": 4, "FencedStoreBuffering": 3, "OpaqueCoherence": 3, "LostUpdate": 2, "NarrowUpdates": 1,
		"AtomicLoop": 2, "SpinLock": 2, "Reentrant": 2, "MapMerge": 2, "LinkedQueue": 2, "Latch": 1, "TimedWait": 1,
		"StartAndJoin": 1, "StartedThreadRaces": 2, "CaughtException": 2, "StaticField": 2, "VolatileSpin": 1, "LockedSpin": 1, "PlainSpin": 2, "LostNotification": 2, "InterruptedWait": 1,
	} {
		r := reports["surface.Surface."+name]
		if len(r.Outcomes) != count || slices.ContainsFunc(r.Outcomes, func(o litmusOutcome) bool { return o.Weak != (o.Expect == "ACCEPTABLE_INTERESTING") }) {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestLitmusRunsTheConcurrentLibrary(t *testing.T) {
	t.Parallel()
	reports, got := litmusReports(t, "-cp", litmusClasses(t), "surface.Library")
	if got.status != 0 || len(reports) != strings.Count(read("testdata/litmus/surface/Library.java"), "@JCStressTest") {
		t.Fatal(got)
	}
	for name, r := range reports {
		if two := matches("TimedLatch|ReadWrite|Stamps|Computed", name); two != (len(r.Outcomes) == 2) || len(r.Outcomes) == 0 {
			t.Errorf("%+v", r)
		}
	}
}

func TestLitmusFindsNoMoreInsideLibrary(t *testing.T) {
	t.Parallel()
	args := []string{"-cp", litmusClasses(t), "surface.Surface.Reentrant", "surface.Library.Permits", "surface.Library.TimedLatch"}
	if *allExplored {
		args = append(args, "surface.Library.ReadWrite")
	}
	whole, coarse := litmusReports(t, args...)
	inside, fine := litmusReports(t, append(args, "--inside-library")...)
	if fine.status != 0 || !reflect.DeepEqual(whole, inside) || coarse.stdout == fine.stdout {
		t.Error(coarse, fine)
	}
}

func TestASearchIsTheSameOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	const choices = 12870 // of 8 among 16
	var outputs []string
	for _, cores := range []string{"1", "4"} {
		litmus := ajvm(t, "litmus", "-cp", litmusClasses(t), "--explain=16", "surface.Crowd")
		litmus.Env = append(litmus.Environ(), "GOMAXPROCS="+cores)
		outputs = append(outputs, run(t, litmus).stdout)
	}
	if outputs[0] != outputs[1] || !matches(fmt.Sprint(" 16 +", choices, " "), outputs[0]) {
		t.Error(outputs)
	}
}

func TestLitmusReportsTrouble(t *testing.T) {
	t.Parallel()
	broken := write(t, filepath.Join(t.TempDir(), "broken.litmus"), "Java T\n{ x=0; }\nThread0 { X.set(1); }")
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{nil, 0, `\[OK\] SB\+plain`},
		{[]string{"surface.Trouble.Graded"}, 1, `(?s)0, 1 .*By default.*1, 0 +1 +weak +Forbidden +By text.*1, 1 .*By pattern`},
		{[]string{"surface.Trouble$Graded", "--explain", "1,0"}, 1, `reader +Trouble.java:\d+ +plain read Graded.data = 0, which sees the initial value`},
		{[]string{"surface.Trouble.Graded", "--memory=sc"}, 0, `\[OK\]`},
		{[]string{"surface.Trouble.Deadlock"}, 1, `a never gets past Trouble.java:\d+, and b never`},
		{[]string{"surface.Trouble.Throws"}, 1, `b throws java.lang.ArithmeticException`},
		{[]string{"surface.Trouble.Unbounded", "--max-actions=20"}, 3, `INCOMPLETE`},
		{[]string{"surface.Trouble.Greedy"}, 3, `INCOMPLETE`},
		{[]string{"surface.Trouble.Exits"}, 2, `ends the VM with status 7`},
		{[]string{"surface.Trouble.StartsThread"}, 2, `starts a thread outside its actors`},
		{[]string{"surface.Surface.Pair"}, 2, `holds no test`},
		{[]string{"surface.Missing"}, 2, `neither a file nor a class`},
		{[]string{broken}, 2, `broken.litmus:3:11: `},
		{[]string{"--graph", "g.svg"}, 2, `needs --explain`},
	} {
		got := run(t, ajvm(t, append([]string{"litmus", "-cp", litmusClasses(t)}, c.args...)...))
		if got.status != c.status || !matches(c.says, got.stdout+got.stderr) {
			t.Errorf("%q: want status %d and %s, got %v", c.args, c.status, c.says, got)
		}
	}
}

func TestAProgramOnTheModel(t *testing.T) {
	t.Parallel()
	output := func(args ...string) string {
		got := run(t, ajvm(t, append(args, "-cp", litmusClasses(t), "surface.Stale")...))
		if got.status != 0 {
			t.Fatal(got)
		}
		return got.stdout
	}
	const fresh = "racy: false, guarded: false\n"
	if got := output("--memory=sc"); got != fresh {
		t.Errorf("sc: %s", got)
	}
	trace := filepath.Join(t.TempDir(), "trace")
	if got := output("--memory=jmm", "--seed=1", "--trace="+trace); got != "racy: true, guarded: false\n" {
		t.Errorf("jmm: %s", got)
	}
	for _, record := range []string{`{"action":"start","version":1,"seed":1}`, `"stale":true`, `"mode":"volatile"`, `"action":"unlock"`} {
		if !strings.Contains(read(trace), record) {
			t.Errorf("the trace lacks %s", record)
		}
	}
}

func TestJcstressSeesOnlyWhatWeList(t *testing.T) {
	if *jcstressJars == "" {
		t.Skip("make compare-jcstress runs this")
	}
	classes := t.TempDir()
	path := classPathOf(*jcstressJars) + ":" + classes
	succeed(t, jdkTool(t, "javac", append([]string{"-cp", path, "-d", classes}, glob("testdata/litmus/jls/*.java")...)...))
	launcher(t)
	start := time.Now()
	reports, _ := litmusReports(t, append([]string{"-cp", path}, jlsTests()...)...)
	ours := time.Since(start)

	peer := jdkTool(t, "java", append(software.JcstressBriefly(path, "-XX:+UseSerialGC", 500), "-v", "-t", strings.Join(jlsTests(), "|"))...)
	peer.Dir, start = t.TempDir(), time.Now()
	got := run(t, peer)
	theirs := time.Since(start)

	heading, row := regexp.MustCompile(`\[[A-Z ]+\] (jls\.\w+)`), regexp.MustCompile(`^ +(\S.*?)  +([1-9][\d,]*)  +<?[\d.]+%`)
	seen, name := map[string]map[string]bool{}, ""
	for line := range strings.Lines(got.stdout) {
		if match := heading.FindStringSubmatch(line); match != nil {
			name = match[1]
		} else if match := row.FindStringSubmatch(line); match != nil {
			if seen[name] == nil {
				seen[name] = map[string]bool{}
			}
			if seen[name][match[1]] = true; !slices.Contains(reports[name].ids(), match[1]) {
				t.Errorf("%s: jcstress saw %s, which is not among %q", name, match[1], reports[name].ids())
			}
		}
	}
	observed, listed := 0, 0
	for name, outcomes := range seen {
		observed, listed = observed+len(outcomes), listed+len(reports[name].Outcomes)
	}
	if observed == 0 {
		t.Fatal(got)
	}
	t.Logf("jcstress ran %d tests in %.1f s and saw %d outcomes; ajvm ran %d in %.1f s, and lists %d for those",
		len(seen), theirs.Seconds(), observed, len(reports), ours.Seconds(), listed)
}

func TestLitmusTakesFilesByAnyUsualName(t *testing.T) {
	t.Parallel()
	directory := tree(t, map[string]string{
		"FinalField.JAVA": read("testdata/litmus/jls/FinalField.java"), "saved/MP.LITMUS": read("../examples/MessagePassing.litmus"), "saved/._MP.litmus": "\x00\x05\x16\x07",
	})
	for file, want := range map[string]string{"saved": `1:data=0; 1:ready=1; +1 +weak`, "FinalField.JAVA": `3, 0 +1 +weak`} {
		if got := launch(t, directory, "litmus -cp "+litmusClasses(t)+" "+file); got.status != 0 || !matches(want, got.stdout) {
			t.Errorf("%s: %v", file, got)
		}
	}
}
