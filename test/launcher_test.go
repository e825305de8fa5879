package test

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func helpers(t *testing.T) string { return classesOf(t, "testdata/launcher") }

// jar holds class Report and a manifest.
func jar(t *testing.T, path, manifest string) string {
	files := map[string][]byte{"META-INF/MANIFEST.MF": []byte(manifest), "Report.class": []byte(read(helpers(t), "Report.class"))}
	return write(t, path, archiveOf(t, zip.Deflate, files))
}

// workshop is a directory of good and bad things to launch.
func workshop(t *testing.T) string {
	directory := t.TempDir()
	in := func(name string) string { return filepath.Join(directory, name) }
	report := read(helpers(t), "Report.class")
	write(t, in("classes/Report.class"), report)
	write(t, in("classes/NoMain.class"), read(helpers(t), "NoMain.class"))
	write(t, in("classes/Renamed.class"), report)
	write(t, in("cut/Report.class"), report[:len(report)/2])
	good := read(jar(t, in("lib/app.jar"), "Main-Class: Report\n"))
	jar(t, in("library.jar"), "Manifest-Version: 1.0\n")
	write(t, in("cut.jar"), good[:len(good)/2])
	write(t, in("old/release"), "JAVA_VERSION=\"11.0.2\"\n")
	write(t, in("hollow/release"), "JAVA_VERSION=\"17.0.2\"\n")
	write(t, in("future/Report.class"), report[:7]+"\x6b"+report[8:])
	jar(t, in("astray.jar"), "Main-Class: Gone\n")
	write(t, in("jre/release"), "JAVA_VERSION=\"17.0.2\"\nMODULES=\"java.base\"\n")
	write(t, in("jre/lib/modules"), "")
	write(t, in("options"), "# a comment\r\n-cp classes\r\n\"-Dp=two words\"\r\nReport $p\r\n")
	write(t, in("wide"), "\xff\xfe-\x00e\x00a\x00")
	return directory
}

func TestLaunching(t *testing.T) {
	t.Parallel()
	directory := workshop(t)
	for _, c := range []struct {
		line string
		want result
	}{
		{"-cp classes Report a -Xbad @b", result{stdout: "<a>\n<-Xbad>\n<@b>\n"}},
		{"--class-path=none:lib/* Report $java.class.path", result{stdout: "none:lib/app.jar\n"}},
		{"CLASSPATH=lib/* Report a", result{stdout: "<a>\n"}},
		{"-cp classes -jar lib/app.jar $java.class.path", result{stdout: "lib/app.jar\n"}},
		{"-cp classes Report exit", result{status: 42}},
		{"-Da=1 -Da=2=3 -Db -cp classes Report $a $b $c", result{stdout: "2=3\n\nnull\n"}},
		{"-ea -cp classes Report assertions", result{stdout: "true\n"}},
		{"-ea -disableassertions:Report -cp classes Report assertions", result{stdout: "false\n"}},
		{"-XX:ActiveProcessorCount=3 -cp classes Report cores", result{stdout: "3\n"}},
		{"-Xbootclasspath/a:lib/app.jar Report loader", result{stdout: "null\n"}},
		{"-cp classes Report open", result{stdout: "false\n"}},
		{"--add-opens java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED -cp classes Report open", result{stdout: "true\n"}},
		{"@options last", result{stdout: "two words\n<last>\n"}},
		{"JAVA_TOOL_OPTIONS=-Da=1 JDK_JAVA_OPTIONS=-Db=2 -Db=3 -cp classes Report $a $b", result{
			stdout: "1\n3\n", stderr: "Picked up JAVA_TOOL_OPTIONS: -Da=1\nNOTE: Picked up JDK_JAVA_OPTIONS: -Db=2\n",
		}},
		{"-XX:+UseZGC -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -XX:GCTimeRatio=9 -cp classes Report", result{
			stderr: "Warning: these options have no effect on ajvm: -XX:+UseZGC -XX:GCTimeRatio=9\n",
		}},
	} {
		if got := launch(t, directory, c.line); got != c.want {
			t.Errorf("%s:\n%v\nwant %v", c.line, got, c.want)
		}
	}
}

func TestLaunchFailures(t *testing.T) {
	t.Parallel()
	directory := workshop(t)
	for line, message := range map[string]string{
		"":                                     "no main class",
		"JAVA_HOME= PATH= Report":              "no JDK found",
		"JAVA_HOME=classes Report":             "classes is not a usable JDK",
		"--java-home old Report":               "is JDK 11.0.2",
		"--java-home hollow Report":            "hollow is not a usable JDK",
		"-cp classes Absent":                   "Could not find or load main class Absent",
		"chekc Report":                         "Did you mean ajvm check?",
		"Absent.java":                          "There is no source file Absent.java",
		"lib/app.jar":                          "ajvm -jar lib/app.jar",
		"classes/Report.class":                 "ajvm -cp DIR my.pkg.Report",
		"-cp classes:none Absent":              "do not exist: none\n",
		"-cp future Report":                    "It needs JDK 63",
		"-jar astray.jar":                      "the jar does not hold it",
		"-Xmx 1g Report":                       "as in -Xmx1g",
		"--java-home jre --source 17 options":  "jre is a JRE, which has no compiler",
		"--dry-run -cp classes NoMain":         "Main method not found in class NoMain",
		"--dry-run":                            "no main class",
		"-cp classes NoMain":                   "Main method not found in class NoMain",
		"-cp classes Renamed":                  "wrong name",
		"-cp cut Report":                       "ClassFormatError",
		"-cp classes Report throw":             "IllegalStateException: thrown",
		"--source 17 absent":                   "cannot read the source file",
		"-jar absent.jar":                      "unable to access jarfile absent.jar",
		"-jar cut.jar":                         "invalid or corrupt jarfile cut.jar",
		"-jar library.jar":                     "no main manifest attribute",
		"-jar":                                 "-jar requires FILE",
		"-Xmx1.5g Report":                      "invalid maximum heap size -Xmx1.5g",
		"-Xmx1k Report":                        "maximum heap size must be at least",
		"-Xmx1t Report":                        "maximum heap size must be at most",
		"-Xms64m -Xmx32m Report":               "initial heap size is larger",
		"-Xss1k Report":                        "thread stack size",
		"-Xss1t Report":                        "thread stack size",
		"--patch-module java.base=a Report":    "does not support replacing",
		"--source 17 -jar a.jar":               "--source needs a source file",
		"--source 17 wide":                     "wide is not UTF-8 text",
		"-Xbad Report":                         `unrecognized option "-Xbad"`,
		"-XX:+Bad Report":                      `unrecognized option "-XX:+Bad"`,
		"JDK_JAVA_OPTIONS=-Xbad Report":        "JDK_JAVA_OPTIONS: unrecognized option",
		"-javaagent:a.jar Report":              "-javaagent:a.jar: ajvm does not support agents",
		"-agentlib:jdwp Report":                "-agentlib:jdwp: ajvm does not support agents",
		"--finalization=disabled Report":       "does not support turning finalization off",
		"-Xlog:bad Report":                     "bad",
		"-Xlog:gc:file=absent/gc.log Report":   "absent/gc.log",
		"--pause-log=absent/pauses Report":     "absent/pauses",
		"-XX:CPUProfile=absent/profile Report": "absent/profile",
		"@absent Report":                       "cannot read the argument file",
		"@wide Report":                         "wide is not UTF-8 text",
	} {
		got := launch(t, directory, line)
		if got.status != 1 || got.stdout != "" || !strings.Contains(got.stderr, message) || strings.Count(got.stderr, "\n") > 4 {
			t.Errorf("%s:\n%v\nwant status 1 and a short message with %q", line, got, message)
		}
	}
}

func TestInformation(t *testing.T) {
	t.Parallel()
	directory := workshop(t)
	for _, c := range []struct{ line, stdout, stderr string }{
		{"-version", `^$`, `^openjdk version "\d[-.\w]*"\n.*\najvm .*mixed mode\)\n$`},
		{"-Xint --version", `^openjdk \d+[.\d]*\n.*\najvm .*interpreted mode\)\n$`, `^$`},
		{"-fullversion -Xbad", `^$`, `^openjdk full version "\d+[.\d]*[-+].*"\n$`},
		{"--full-version", `^openjdk \d+[.\d]*[-+]\S*\n$`, `^$`},
		{"-Xinternalversion Absent", `^ajvm 64-Bit VM \(.+\) for linux-\w+ JRE \(\d+.*\n$`, `^$`},
		{"--finalization=enabled --disable-@files -cp classes Report a", `^<a>\n$`, `^$`},
		{"--dry-run -cp classes Report throw", `^$`, `^$`},
		{"--dry-run -jar lib/app.jar throw", `^$`, `^$`},
		{"--dry-run --source 17 options", `^$`, `^$`},
		{"--validate-modules Absent", `^$`, `^$`},
		{"--show-module-resolution --limit-modules java.base -version", `^root java.base jrt:`, `^openjdk version`},
		{"--list-modules --limit-modules java.base -cp classes Report a", `^java.base@\S+\n$`, `^$`},
		{"-showversion -cp classes Report a", `^<a>\n$`, `^openjdk version`},
		{"-verbose:class -cp classes Report", `(?s)^\[[.\d]+s\]\[info\]\[class,load\] java.lang.Object source: jrt:/java.base\n.* Report source: file:/\S+/classes/\n`, `^$`},
		{"-XshowSettings:properties -version", `^$`, `java.vm.name = ajvm`},
		{"--list-modules", `(?m)^java.base@`, `^$`},
		{"-d java.sql", `(?m)^exports java.sql$`, `^$`},
		{"JAVA_HOME=absent --help", `^Usage: ajvm`, `^$`},
	} {
		got := launch(t, directory, c.line)
		if got.status != 0 || !matches(c.stdout, got.stdout) || !matches(c.stderr, got.stderr) {
			t.Errorf("%s:\n%v", c.line, got)
		}
	}
}

func TestCPUProfileIsWrittenAtExit(t *testing.T) {
	t.Parallel()
	directory := workshop(t)
	if got := launch(t, directory, "-XX:CPUProfile=cpu.prof -cp classes Report exit"); got.status != 42 || read(directory, "cpu.prof") == "" {
		t.Error(got)
	}
}

func TestBrokenStdoutThrows(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err = errors.Join(err, reader.Close()); err != nil {
		t.Fatal(err)
	}
	command := ajvm(t, "-cp", helpers(t), "Flood")
	command.Stdout = writer
	got := run(t, command)
	if err := writer.Close(); err != nil || got != (result{stderr: "java.io.IOException: Broken pipe\n"}) {
		t.Error(got, err)
	}
}
