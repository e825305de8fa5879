package test

import (
	"archive/zip"
	"flag"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"actorjvm/engine/check"
)

var (
	checkLibraries = flag.String("check-libraries", "", "a directory with the jars of testdata/check/libraries/pom.xml")
	checkJUnit     = flag.String("check-junit", "", "a directory of directories, each with the jars of testdata/check/junit/pom.xml")
)

func classPathOf(directory string) string {
	jars := slices.DeleteFunc(glob(directory+"/*.jar"), func(jar string) bool { return strings.HasSuffix(jar, "-sources.jar") })
	return strings.Join(jars, ":")
}

// wantAsNamed wants a finding of exactly the tests whose names end in Bug, and that exactly those that end in Skipped are.
func wantAsNamed(t *testing.T, count int, args ...string) []check.Report {
	t.Helper()
	reports, got := checkReports(t, args...)
	if len(reports) != count || got.status != 1 {
		t.Fatal("want", count, "tests and a finding:", got)
	}
	for _, r := range reports {
		if strings.HasSuffix(r.Target, "Bug") != (len(r.Findings) > 0) || strings.HasSuffix(r.Target, "Skipped") != (r.Skipped != "") {
			t.Error(r.Text())
		}
	}
	return reports
}

func TestCheckRunsJUnitTestsOfLibraries(t *testing.T) {
	if *checkLibraries == "" {
		t.Skip("needs -check-libraries; see make test-check-libraries")
	}
	jars := classPathOf(*checkLibraries)
	path := classesOf(t, "testdata/check/libraries", "-cp", jars) + ":" + jars
	wantAsNamed(t, 20, "-cp", path, "--executions=500", "--junit", "Libraries")

	// Each edit leaves the library right for one thread.
	for _, seed := range []struct{ test, jar, file, right, wrong string }{
		{"spsc", "jctools", "org/jctools/queues/SpscArrayQueue.java", "soRefElement(", "spRefElement("},
		{"mpsc", "jctools", "org/jctools/queues/MpscArrayQueue.java", "(pIndex, pIndex + 1)", "(lvProducerIndex(), pIndex + 1)"},
		{"guava", "guava", "com/google/common/cache/LocalCache.java", "createNewEntry = false", "createNewEntry = true"},
		{"caffeine", "caffeine", "com/github/benmanes/caffeine/cache/BoundedLocalCache.java", "n == null) {\n        newValue[0] = mapping", "true) { newValue[0] = mapping"},
	} {
		t.Run("seeded into "+seed.test, func(t *testing.T) {
			sources := must(zip.OpenReader(glob(*checkLibraries + "/" + seed.jar + "*-sources.jar")[0]))
			t.Cleanup(func() { _ = sources.Close() })
			text := string(must(fs.ReadFile(sources, seed.file)))
			if !strings.Contains(text, seed.right) {
				t.Fatal(seed.file, "has no", seed.right)
			}
			file := write(t, filepath.Join(t.TempDir(), filepath.Base(seed.file)), strings.ReplaceAll(text, seed.right, seed.wrong))
			seeded := classesOf(t, filepath.Dir(file), "-cp", jars) + ":" + path
			findings, got := runCheck(t, "-cp", seeded, "--races=off", "--executions=20000", "--junit", "Libraries#"+seed.test)
			if len(findings) != 1 {
				t.Fatal(got)
			}
			t.Log(findings[0].Kind, findings[0].Summary)
			wantFinding(t, string(findings[0].Kind), "-cp", seeded, "--replay="+findings[0].Replay, "--junit", "Libraries#"+seed.test)
		})
	}
}

func TestCheckRunsEachFormOfJUnitTest(t *testing.T) {
	if *checkJUnit == "" {
		t.Skip("needs -check-junit; see make test-check-junit")
	}
	for _, release := range glob(*checkJUnit + "/*") {
		t.Run(filepath.Base(release), func(t *testing.T) {
			jars, xml := classPathOf(release), filepath.Join(t.TempDir(), "report.xml")
			classes := classesOf(t, "testdata/check/junit", "-cp", jars)
			search := []string{"-cp", classes + ":" + jars, "--executions=100", "--xml", xml, "--junit"}
			wantAsNamed(t, 19, append(search, "Four$Plain", "Four$Ruled", "Four$Parameters", "Four$Theoretical", "Four$Three")...)
			if report := read(xml); !strings.Contains(report, `tests="19" failures="8" errors="0" skipped="4"`) {
				t.Error(report)
			}
			wantAsNamed(t, 3, append(search, "Four$Faulty", "Five$Faulty")...)
			wantAsNamed(t, 9, append(search, "Five$Plain", "Five$Plain$Inner#ordered")...)
			for _, r := range wantAsNamed(t, 13, append(search, "Five$Extended")...) {
				if len(r.Findings) > 0 && !strings.HasPrefix(r.Findings[0].Threads[0].Place, "Five.java:") {
					t.Error("not the test's own failure:", r.Text())
				}
			}
			engineless := slices.DeleteFunc(strings.Split(jars, ":"), func(jar string) bool { return strings.Contains(jar, "jupiter-engine") })
			for complaint, test := range map[string]string{"engine for @ExtendWith": "Five$Extended", "abstract": "Four$Base", "no test absent": "Five$Plain#absent"} {
				_, got := runCheck(t, "-cp", classes+":"+strings.Join(engineless, ":"), "--junit", test)
				if got.status != 2 || !strings.Contains(got.stderr, complaint) {
					t.Error(test, got)
				}
			}
		})
	}
}
