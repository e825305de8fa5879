package test

import (
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var readers = flag.String("readers", "", "the directory with the jars that testdata/readers/pom.xml lists")

// reader prepares to run a program that uses other people's libraries on the JDK's own VM.
func reader(t *testing.T, source string) func(t *testing.T, file string) result {
	t.Helper()
	if *readers == "" {
		t.Skip("make test-readers runs this")
	}
	return func(t *testing.T, file string) result {
		t.Helper()
		got := run(t, jdkTool(t, "java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8",
			"-cp", filepath.Join(*readers, "*"), filepath.Join("testdata", "readers", source), file))
		if got.status != 0 {
			t.Fatal(got)
		}
		return got
	}
}

func TestReadersCountTheSamePauses(t *testing.T) {
	countPauses := reader(t, "CountPauses.java")
	underEachCollector(t, func(t *testing.T, collector string) {
		command := ajvm(t, collector, "-Xmx48m", "-Xlog:gc*:file=gc.log::filecount=0", "-cp", pausePrograms(t), "Aging")
		if got := run(t, command); got.status != 0 {
			t.Fatal(got)
		}
		log := filepath.Join(command.Dir, "gc.log")
		ours, theirs := summarise(t, log), countPauses(t, log)
		t.Logf("%s: %d pauses, %v", ours.Collector, ours.Count, ours.Causes)
		for i, name := range []string{"GCToolKit", "GCViewer"} {
			count, seconds := 0, 0.0
			must(fmt.Sscan(strings.Split(theirs.stdout, "\n")[i], &count, &seconds))
			if count != ours.Count || count < 10 || math.Abs(seconds-ours.Total.Seconds()) > time.Millisecond.Seconds() {
				t.Errorf("%s finds %d pauses of %v s, want %d of %v\n%.3000s", name, count, seconds, ours.Count, ours.Total, theirs.stderr)
			}
		}
	})
}

func TestReadersOpenTheHeapDump(t *testing.T) {
	readDump := reader(t, "ReadDump.java")
	const want = `mark 102030405060708
loader jdk.internal.loader.ClassLoaders$AppClassLoader
large 0.5
property green
fields [true, -2, é, -300, 70000, 1.5, -2.25]
whole list true
retains the list true
dangling 0
local of fill under Leak.main(Leak.java:48)
`
	check := func(t *testing.T, option string) {
		_, directory, _ := leak(t, option, "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=leak.hprof")
		if got := readDump(t, filepath.Join(directory, "leak.hprof")); got.stdout != want {
			t.Error(got)
		}
	}
	underEachCollector(t, check)
	t.Run("compiled", func(t *testing.T) { check(t, "-Xcomp") })
}
