package test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"actorjvm/engine/check"
)

func checkReports(t *testing.T, args ...string) (reports []check.Report, got result) {
	t.Helper()
	got = run(t, ajvm(t, append([]string{"check", "--format=json", "-cp", checkClasses(t)}, args...)...))
	for line := range strings.Lines(got.stdout) {
		var r check.Report
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.Executions == 0 {
			t.Fatal(err, got)
		}
		reports = append(reports, r)
	}
	return reports, got
}

// runCheck gives the findings of all targets.
func runCheck(t *testing.T, args ...string) (findings []*check.Finding, _ result) {
	t.Helper()
	reports, got := checkReports(t, args...)
	for _, r := range reports {
		findings = append(findings, r.Findings...)
	}
	return findings, got
}

func wantClean(t *testing.T, args ...string) {
	t.Helper()
	if _, got := runCheck(t, append([]string{"--executions=200"}, args...)...); got.status != 0 {
		t.Fatal(got)
	}
}

func wantFinding(t *testing.T, kind string, args ...string) *check.Finding {
	t.Helper()
	findings, got := runCheck(t, append([]string{"--executions=20000"}, args...)...)
	if got.status != 1 || len(findings) != 1 || string(findings[0].Kind) != kind {
		t.Fatal("want", kind, got)
	}
	return findings[0]
}

func TestCheckFindsEachBugAndNothingElse(t *testing.T) {
	t.Parallel()
	for _, source := range glob("testdata/check/*[gdn].java") {
		name, text := classIn(source), read(source)
		kinds := strings.Fields(regexp.MustCompile(`// expect: (.*)`).FindStringSubmatch(text)[1])
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if kinds[0] == "clean" {
				wantClean(t, name)
				return
			}
			if kinds[0] == "race" {
				wantFinding(t, "race", name)
			}
			kind := kinds[len(kinds)-1]
			found := wantFinding(t, kind, "--races=off", name)
			if again := wantFinding(t, kind, "--replay="+found.Replay, name); again.Text() != found.Text() {
				t.Errorf("found\n%s\nand replayed\n%s", found.Text(), again.Text())
			}
			if strings.Contains(text, "// memory: weak") && !found.Weak {
				t.Error("not marked as weak:", found.Text())
			}
		})
	}
}

func TestAReplayHasTheSameIdentityHashes(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		program := []string{"FirstUses", "reflectively"}[:1+seed%2]
		found := wantFinding(t, "exception", append([]string{fmt.Sprint("--seed=", seed)}, program...)...)
		if again := wantFinding(t, "exception", append([]string{"--replay=" + found.Replay}, program...)...); again.Summary != found.Summary {
			t.Errorf("found %q, and replayed %q", found.Summary, again.Summary)
		}
	}
}

func TestCheckTellsTwinsApart(t *testing.T) {
	t.Parallel()
	telling := strings.Fields("parallelArrays reflectedStatics annotatedEnum enumSingleton serialization crowd virtualCounter parallelInitialiser globalSettings missedStop cycleBesideTicker " +
		"frozenData frozenOverOldData annotatedMutableEnum othersStacks countedSpins libraryCaches spinBesideComputation")
	for _, twin := range regexp.MustCompile(`(?:// finds: (.*)\n)?    static void (\w+)\(\)`).FindAllStringSubmatch(read("testdata/check/Twins.java"), -1) {
		kinds, name := strings.Fields(twin[1]), twin[2]
		if !*long && !slices.Contains(telling, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if wantClean(t, "Twins", name); len(kinds) == 0 {
				return
			}
			// The failure may come before its race is complete.
			if findings, got := runCheck(t, "--executions=20000", "Twins", name, "bug"); len(findings) != 1 || !slices.Contains(kinds, string(findings[0].Kind)) {
				t.Fatal("want", kinds, got)
			}
			if kinds[0] == "race" {
				wantFinding(t, kinds[1], "--races=off", "Twins", name, "bug")
			}
		})
	}
}

// sizedCases names the programs of Sizes.java.
func sizedCases() (names []string) {
	for _, match := range regexp.MustCompile(`case "(\w+)"`).FindAllStringSubmatch(read("testdata/check/Sizes.java"), -1) {
		names = append(names, match[1])
	}
	return names
}

func TestCheckFindsBugsLateInLongExecutions(t *testing.T) {
	t.Parallel()
	// A stale read, a thread that is held up, and a spurious wake-up, each after some thousand actions.
	for _, sized := range []string{"letters 2 150", "futures 2 20", "meetings 20 4"} {
		program := strings.Fields("Sizes " + sized + " bug")
		found := wantFinding(t, "exception", append([]string{"--races=off"}, program...)...)
		wantFinding(t, "exception", append([]string{"--replay=" + found.Replay}, program...)...)
	}
	for _, name := range sizedCases() {
		wantClean(t, "--executions=20", "Sizes", name, "5", "10")
	}
}

func TestCheckAcceptsCorrectHabits(t *testing.T) {
	t.Parallel()
	for _, habits := range []string{"skipList collections synchronizers stamps", "spins longLoop", "immutables", "streams timers states", "manyThreads", "guardedPoll"} {
		wantClean(t, append([]string{"--executions=50", "Habits"}, strings.Fields(habits)...)...)
	}
}

func TestCheckLeavesALongProgramRoomToEnd(t *testing.T) {
	t.Parallel()
	if reports, got := checkReports(t, "--executions=20", "Habits", "spinBeforeLongWork"); got.status != 0 || reports[0].Cut > 0 {
		t.Error(got)
	}
}

func TestCheckCutsLongLoopsAndSaysSo(t *testing.T) {
	t.Parallel()
	for loops, count := range map[string]int{"boundedSpins": 6, "longPolls": 3} {
		for spin := range count {
			// However short the time, there is one execution, and no more are begun.
			reports, got := checkReports(t, "--time=1ns", "-Dspin="+strconv.Itoa(spin), "Twins", loops)
			if got.status != 3 || reports[0].Executions > int64(runtime.NumCPU()) || !strings.Contains(reports[0].Verdict(), "never ran to its end") {
				t.Error(loops, spin, got)
			}
		}
	}
}

// With no time to spare, a hang is found only if that takes few steps.
func TestCheckSoonEndsASpinWithoutSharedActions(t *testing.T) {
	t.Parallel()
	for spin, want := range []int{1, 1, 1, 1, 1, 3, 3} {
		findings, got := runCheck(t, "--time=1ns", "-Dspin="+strconv.Itoa(spin), "Twins", "silentSpins")
		if got.status != want || want == 1 && findings[0].Kind != check.Hang {
			t.Fatal(spin, got)
		} else if spin == 2 {
			wantFinding(t, "hang", "--replay="+findings[0].Replay, "-Dspin=2", "Twins", "silentSpins")
		}
	}
}

func TestCheckOptions(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	suppressions, page := write(t, filepath.Join(directory, "races"), "field DoubleCheckedBug$Service.limits # meant\n"), filepath.Join(directory, "page.html")
	wantClean(t, "--suppress", suppressions, "DoubleCheckedBug")
	wantClean(t, "--memory=sc", "--shard", "2/3", "SeqlockBug")
	wantFinding(t, "hang", "Effects", "spin")
	if found := wantFinding(t, "exception", "Effects", "reflected"); !strings.Contains(found.Text(), "caused by java.lang.NumberFormatException") {
		t.Error(found.Text())
	}
	if wantFinding(t, "exception", "--html", page, "Effects", "exit"); !strings.Contains(read(page), "&lt;b&gt;leaving") || strings.Contains(read(page), "<i>") {
		t.Error(read(page))
	}
}

func TestCheckLeavesStandardInputAlone(t *testing.T) {
	t.Parallel()
	command := inShell(`echo typed | { "$@" >&2 && cat; }`, ajvm(t, "check", "--executions=5", "-cp", checkClasses(t), "Effects", "input"))
	if got := run(t, command); got.status != 0 || got.stdout != "typed\n" {
		t.Error(got)
	}
}

func TestCheckTakesItsOptionsFromAPipe(t *testing.T) {
	t.Parallel()
	command := ajvm(t, "check", "@/dev/stdin", "LostUpdateFixed")
	command.Stdin = strings.NewReader("--executions 7 -cp " + checkClasses(t))
	if got := run(t, command); got.status != 0 || !strings.Contains(got.stdout, "nothing found in") {
		t.Error(got)
	}
}

func TestCheckRefuses(t *testing.T) {
	t.Parallel()
	file, token := filepath.Join(t.TempDir(), "made"), wantFinding(t, "exception", "LostUpdateBug").Replay
	for _, c := range [][]string{
		{"--allow=files", "Effects", "stream", file}, {"--allow=files", "Effects", "channel", file},
		{"--allow=network", "Effects", "server"}, {"--allow=processes", "Effects", "process", file},
		{"--allow=native", libraryPath(t, "cc", "testdata/check/effects.c"), "Effects", "native"},
		{"have changed", "--replay=" + token, "LostUpdateFixed"}, {"damaged", "--replay=v1.AA", "LostUpdateBug"},
		{"stop all its threads", "Effects", "pause"}, {"keeps one from running", "--dry-run", "Effects"}, {"keeps one from running", "-version"},
		{"Missing", "Missing"}, {"Nope.java does not exist", "Nope.java"}, {"I from 1 to N", "--shard=3/2", "LostUpdateBug"}, {"no JUnit test", "--junit", "Effects"},
	} {
		if _, got := runCheck(t, c[1:]...); got.status != 2 || !strings.Contains(got.stderr, c[0]) {
			t.Error(c, got)
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("the file was made without leave")
	}
}

// echoPort is that of a loopback server which sends back what it gets.
func echoPort(t *testing.T) string {
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			go func() {
				defer func() { _ = connection.Close() }()
				_, _ = io.Copy(connection, connection) // the program checks what it gets
			}()
		}
	}()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func TestCheckAllowsEachEffectAndLeavesNothingOpen(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	written, touched := filepath.Join(directory, "written"), filepath.Join(directory, "touched")
	for _, args := range [][]string{
		{"--allow=files", "Effects", "channel", written}, {"--allow=files", "Effects", "temporary", directory}, {"Effects", "unclosed", written},
		{"--allow=network", "Effects", "socket", echoPort(t)}, {"--allow=network", "Effects", "server"},
		{"--allow=processes", "Effects", "process", touched},
		{"--allow=native", libraryPath(t, "cc", "testdata/check/effects.c"), "Effects", "native"},
	} {
		command := ajvm(t, append([]string{"check", "--executions=100", "-cp", checkClasses(t)}, args...)...)
		command.Env = append(command.Env, "GOMAXPROCS=2")
		if got := run(t, inShell(`ulimit -n 80 && exec "$@"`, command)); got.status != 0 {
			t.Error(args, got)
		}
	}
	if read(written) != "x" || read(touched) != "" {
		t.Error("the files are not as the program left them")
	}
}
