package pauselog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func listFiles(t *testing.T) string {
	t.Helper()
	names, err := filepath.Glob("*")
	must(t, err)
	return strings.Join(names, " ")
}

func numberedPauses(count int) []Pause {
	pauses := make([]Pause, count)
	for i := range pauses {
		pauses[i] = Pause{Operation: fmt.Sprintf("op%03d", i)}
	}
	return pauses
}

func TestRotationKeepsTheNewestWholeLines(t *testing.T) {
	t.Chdir(t.TempDir())
	all, _ := run(t, configure(t, "-Xlog:safepoint::none", "-Xlog:safepoint:gc.log:none:filecount=3,filesize=1k"),
		numberedPauses(50)...)
	expect(t, listFiles(t), "gc.log gc.log.0 gc.log.1 gc.log.2")
	// Nine lines fill a file, so the archives were written in the order 0, 1, 2, 0, 1.
	kept := readFile(t, "gc.log.2") + readFile(t, "gc.log.0") + readFile(t, "gc.log.1") + readFile(t, "gc.log")
	expect(t, kept, strings.SplitAfterN(all, "\n", 19)[18])
}

func TestStartReplacesOnlyTheOldestArchive(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, name := range []string{"gc.log.1", "gc.log.0", "gc.log"} {
		must(t, os.WriteFile(name, []byte(name), 0o644))
		must(t, os.Chtimes(name, time.Time{}, time.Unix(int64(1000+i), 0)))
	}
	run(t, configure(t, "-Xlog:gc:gc.log:none:filecount=2"))
	expect(t, readFile(t, "gc.log")+readFile(t, "gc.log.0")+" "+readFile(t, "gc.log.1"), "Using Serial\ngc.log.0 gc.log")
}

func TestEarlierRunsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	c := configure(t, "-Xlog:safepoint:a::filecount=12", "-Xlog:safepoint:b::filecount=0,filesize=1")
	c.JSONFile = "c"
	for _, p := range numberedPauses(3) {
		run(t, c, p)
	}
	expect(t, listFiles(t), "a a.00 a.01 b b.0 b.1 c c.0 c.1")
	for _, name := range []string{"a.00", "b.0", "c.0"} {
		if !strings.Contains(readFile(t, name), "op000") {
			t.Errorf("%s does not hold the first run", name)
		}
	}
}

func TestLinksAreAppendedToAndNeverMoved(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("target", []byte("earlier\n"), 0o644))
	must(t, os.Symlink("target", "link"))
	run(t, configure(t, "-Xlog:gc:link:none:filesize=1"))
	expect(t, listFiles(t)+"\n"+readFile(t, "target"), "link target\nearlier\nUsing Serial\n")
}

func TestPlaceholdersInFileNames(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, configure(t, "-Xlog:gc:gc-%p-%t.log"))
	expect(t, listFiles(t), fmt.Sprintf("gc-%d-2027-01-02_06-51-15.log", os.Getpid()))
}

func TestUnusableFilesFailOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	shared := configure(t, "-Xlog:gc:./same")
	shared.JSONFile = "same"
	for cause, c := range map[string]Config{
		"missing/gc.log": configure(t, "-Xlog:gc:missing/gc.log"),
		"is a directory": {JSONFile: "."},
		"share the file": shared,
	} {
		if _, err := Open(c, Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}
