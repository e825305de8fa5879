package software

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// filesIn lists the files whose names end in a suffix.
func filesIn(root fs.FS, suffix string) (names []string) {
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
		return err
	})
	return must(names, err)
}

// classDigests has a line for each class file.
func classDigests(root fs.FS) string {
	var digests strings.Builder
	for _, name := range filesIn(root, ".class") {
		fmt.Fprintf(&digests, "%x %s\n", sha256.Sum256(must(fs.ReadFile(root, name))), name)
	}
	return digests.String()
}

func openJar(t *testing.T, path string) fs.FS {
	jar := must(zip.OpenReader(path))
	t.Cleanup(func() { _ = jar.Close() })
	return jar
}

func copyTo(t *testing.T, directory string, files fs.FS) {
	t.Helper()
	if err := os.CopyFS(directory, files); err != nil {
		t.Fatal(err)
	}
}

func TestJavac(t *testing.T) {
	sources := openJar(t, jars("commons-lang3-sources"))
	compare(t, "StringUtils.class", func(j *jvm) string {
		copyTo(t, j.dir, sources)
		j.run(append([]string{javac, "-g", "-nowarn", "-d", "out"}, filesIn(sources, ".java")...)...)
		return classDigests(os.DirFS(j.dir))
	})
}

// verdicts has a line for each test in a JUnit report.
func verdicts(t *testing.T, report string) string {
	t.Helper()
	var suite struct {
		Cases []struct {
			Class   string    `xml:"classname,attr"`
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
			Error   *struct{} `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testcase"`
	}
	if err := xml.Unmarshal(must(os.ReadFile(report)), &suite); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, c := range suite.Cases {
		verdict := "passed"
		if c.Failure != nil || c.Error != nil {
			verdict = "failed"
		} else if c.Skipped != nil {
			verdict = "skipped"
		}
		lines = append(lines, fmt.Sprintf("%s %s %s\n", c.Class, c.Name, verdict))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func TestJUnitOnCommonsLang(t *testing.T) {
	classPath := jars("junit-platform-console-standalone", "commons-lang3", "commons-lang3-tests", "commons-text",
		"junit-pioneer", "hamcrest", "easymock", "objenesis", "jsr305", "jmh-core")
	compare(t, "StringUtilsTest testReverse_String() passed", func(j *jvm) string {
		// The status is not zero on HotSpot either: a few tests need the library's source tree.
		_, err := j.try(j.java, "-Xmx1g", "--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
			"--add-opens=java.base/java.util=ALL-UNNAMED", "-cp", classPath, "org.junit.platform.console.ConsoleLauncher", "execute",
			"--scan-classpath", jars("commons-lang3-tests"), "--details=none", "--reports-dir=.")
		report := filepath.Join(j.dir, "TEST-junit-jupiter.xml")
		if _, missing := os.Stat(report); missing != nil {
			t.Fatal(err)
		}
		return verdicts(t, report)
	})
}

// compareMain compiles a program of testdata/java and compares what it prints.
func compareMain(t *testing.T, class, proof string, libraries ...string) {
	t.Helper()
	classPath := compile(t, "java/"+class+".java", jars(libraries...), "-proc:none")
	compare(t, proof, func(j *jvm) string { return j.run("-cp", classPath, class) })
}

func TestGuavaCollectionSuites(t *testing.T) {
	compareMain(t, "ConcurrentCollections", "ConcurrentSkipListMap", "guava-testlib", "guava", "failureaccess", "junit", "hamcrest-core")
}

func TestH2OverLoopback(t *testing.T) { compareMain(t, "H2Clients", "total 1000000", "h2") }

func TestSQLite(t *testing.T) { compareMain(t, "SQLiteQueries", "integrity ok", "sqlite-jdbc") }

func TestClojure(t *testing.T) {
	compare(t, ":done", func(j *jvm) string {
		return j.run("-cp", jars("clojure", "spec.alpha", "core.specs.alpha"), "clojure.main", testdata("script.clj"))
	})
}

func TestRhino(t *testing.T) {
	compare(t, "done", func(j *jvm) string {
		shell := func(level string) string {
			return j.run("-jar", jars("rhino"), "-version", "200", "-opt", level, testdata("script.js"))
		}
		return shell("9") + shell("-1") // compiled to classes, and interpreted
	})
}

func TestKotlinCoroutines(t *testing.T) {
	compiler := jars("kotlin-compiler", "kotlin-stdlib", "kotlin-script-runtime", "kotlin-reflect", "trove4j", "annotations")
	libraries := jars("kotlin-stdlib", "kotlinx-coroutines-core-jvm")
	compare(t, "done", func(j *jvm) string {
		j.run("-cp", compiler, "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-cp", libraries, "-d", "out", testdata("Coroutines.kt"))
		return classDigests(os.DirFS(j.dir)) + j.run("-cp", "out:"+libraries, "CoroutinesKt")
	})
}

func TestMavenPackage(t *testing.T) {
	build := func(j *jvm, options ...string) string {
		copyTo(t, j.dir, os.DirFS(testdata("maven")))
		j.command("mvn", append(options, "--batch-mode", "-Djvm="+j.java, "package")...)
		return classDigests(openJar(t, filepath.Join(j.dir, "target", "words-1.jar"))) +
			verdicts(t, filepath.Join(j.dir, "target", "surefire-reports", "TEST-words.CounterTest.xml"))
	}
	build(hotSpot(t)) // fetches the plugins
	compare(t, "countsAcrossThreads passed", func(j *jvm) string { return build(j, "--offline") })
}

func TestJMH(t *testing.T) {
	classPath := compile(t, "jmh/bench/Maps.java", jars("jmh-core", "jmh-generator-annprocess", "jopt-simple", "commons-math3"),
		"-processor", "org.openjdk.jmh.generators.BenchmarkProcessor")
	scored := regexp.MustCompile(`(?m)^Maps\.\w+ +thrpt +2 +[1-9]`)
	compare(t, "Maps.merge", func(j *jvm) (rows string) {
		report := j.run("-Djmh.ignoreLock=true", "-cp", classPath, "org.openjdk.jmh.Main", "-foe", "true")
		for _, row := range scored.FindAllString(report, -1) {
			rows += strings.Fields(row)[0] + "\n"
		}
		return rows
	})
}

// jcstress's outcomes are a sample, so the two JVMs' are not compared. It fails a test that shows a forbidden one.
func TestJcstressSeesNothingForbidden(t *testing.T) {
	classPath := compile(t, "../../testdata/litmus/jls/*.java", jars("jcstress-core", "jopt-simple", "jna", "jna-platform"),
		"-processor", "org.openjdk.jcstress.infra.processors.JCStressTestProcessor")
	for _, mode := range []string{"-Xint", "-XX:TieredStopAtLevel=1", "-Xmixed"} {
		report := ajvm(t).run(JcstressBriefly(classPath, mode, 300)...)
		results := regexp.MustCompile(`Results: \d+ planned; [1-9]\d* passed, 0 failed, 0 soft errs, 0 hard errs`).FindAllString(report, -1)
		if results == nil || !strings.Contains(report, "Failed tests: No matches") || !strings.Contains(report, "Error tests: No matches") {
			t.Fatalf("%s:\n%s", mode, ending(report))
		}
		t.Log(mode, results[len(results)-1])
	}
}
