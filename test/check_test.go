package test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine/check"
)

var checkLibraries = flag.String("check-libraries", "", "a directory with the jars of testdata/check/libraries/pom.xml")

func compileForCheck(t *testing.T, name, directory string, options ...string) string {
	t.Helper()
	return buildOnce(t, name, func(output string) *exec.Cmd {
		args := slices.Concat(options, []string{"-proc:none", "-d", output}, must(filepath.Glob(directory+"/*.java")))
		return exec.Command(filepath.Join(classtest.JavaHome(t), "bin", "javac"), args...)
	})
}

// runCheck gives the findings of all targets.
func runCheck(t *testing.T, args ...string) (findings []*check.Finding, got result) {
	t.Helper()
	got = run(t, ajvm(t, append([]string{"check", "--format=json", "-cp", compileForCheck(t, "check", "testdata/check")}, args...)...))
	for line := range strings.Lines(got.stdout) {
		var r check.Report
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.Executions == 0 {
			t.Fatal(err, got)
		}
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
	for _, source := range must(filepath.Glob("testdata/check/*[gdn].java")) {
		name, text := strings.TrimSuffix(filepath.Base(source), ".java"), read(source)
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

func TestCheckAcceptsCorrectHabits(t *testing.T) {
	t.Parallel()
	for _, habits := range []string{"skipList collections synchronizers stamps", "spins longLoop", "immutables", "streams timers states", "manyThreads"} {
		wantClean(t, append([]string{"--executions=50", "Habits"}, strings.Fields(habits)...)...)
	}
}

func TestCheckOptions(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	suppressions, page := filepath.Join(directory, "races"), filepath.Join(directory, "page.html")
	if err := os.WriteFile(suppressions, []byte("field DoubleCheckedBug$Service.limits # meant\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantClean(t, "--suppress", suppressions, "DoubleCheckedBug")
	wantClean(t, "--memory=sc", "--shard", "2/3", "SeqlockBug")
	wantFinding(t, "hang", "Effects", "spin")
	if wantFinding(t, "exception", "--html", page, "Effects", "exit"); !strings.Contains(read(page), "&lt;b&gt;leaving") {
		t.Error(read(page))
	}
}

func TestCheckRefuses(t *testing.T) {
	t.Parallel()
	file, token := filepath.Join(t.TempDir(), "made"), wantFinding(t, "exception", "LostUpdateBug").Replay
	for _, c := range [][]string{
		{"--allow=files", "Effects", "stream", file}, {"--allow=files", "Effects", "channel", file},
		{"--allow=network", "Effects", "socket"}, {"--allow=processes", "Effects", "process", file},
		{"have changed", "--replay=" + token, "LostUpdateFixed"}, {"damaged", "--replay=v1.AA", "LostUpdateBug"},
		{"Missing", "Missing"}, {"I from 1 to N", "--shard=3/2", "LostUpdateBug"}, {"no enabled JUnit test", "--junit", "Effects"},
	} {
		if _, got := runCheck(t, c[1:]...); got.status != 2 || !strings.Contains(got.stderr, c[0]) {
			t.Error(c, got)
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("the file was made without leave")
	}
	wantClean(t, "--allow=files", "Effects", "channel", file)
	if read(file) != "x" {
		t.Error("the file was not written")
	}
}

func TestCheckRunsJUnitTestsOfLibraries(t *testing.T) {
	if *checkLibraries == "" {
		t.Skip("needs -check-libraries; see make test-check-libraries")
	}
	jars, xml := strings.Join(must(filepath.Glob(*checkLibraries+"/*.jar")), ":"), filepath.Join(t.TempDir(), "report.xml")
	path := compileForCheck(t, "check-libraries", "testdata/check/libraries", "-cp", jars) + ":" + jars
	_, got := runCheck(t, "-cp", path, "--executions=1000", "--xml", xml, "--junit", "Libraries", "Libraries$Four")
	for line := range strings.Lines(got.stdout) {
		if strings.Contains(line, `Bug","executions"`) == strings.Contains(line, `"findings":[]`) {
			t.Error(line)
		}
	}
	if got.status != 1 || !strings.Contains(read(xml), `tests="8" failures="2"`) {
		t.Error(got)
	}
}
