package test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// surroundings runs the program of that name with a cache of its own, with its output appended to a file if one is named.
func surroundings(t *testing.T, cache, directory, log, line string) result {
	t.Helper()
	command := commandOf(t, directory, "XDG_CACHE_HOME="+cache+" CLASSPATH="+classesOf(t, "testdata/startup")+":"+directory+" "+line)
	if log == "" {
		return run(t, command)
	}
	file := must(os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o666))
	t.Cleanup(func() { _ = file.Close() })
	command.Stdout = file
	got := run(t, command)
	got.stdout = read(log)
	return got
}

// installedLocale gives the variables that choose a copy of C.UTF-8, under another name and with another encoding of five letters.
func installedLocale(t *testing.T, name, encoding string) string {
	directory := t.TempDir()
	write(t, filepath.Join(directory, name, "LC_CTYPE"), strings.ReplaceAll(read("/usr/lib/locale/C.utf8/LC_CTYPE"), "UTF-8\x00", encoding+"\x00"))
	return "LOCPATH=" + directory + " LC_ALL=" + name
}

func snapshotsIn(cache string) []string { return glob(cache + "/ajvm/snapshots/*") }

func TestARestoredRunIsLikeABootedOne(t *testing.T) {
	t.Parallel()
	cache := t.TempDir()
	surroundings(t, cache, t.TempDir(), "", "TZ=Pacific/Apia FIRST=1 -Xshare:on -Xmx1g -Dfirst=1 Surroundings first")
	made := 1
	for _, c := range []struct {
		line     string
		ownKey   bool
		appended bool
	}{
		{line: "TZ=Asia/Kathmandu LD_LIBRARY_PATH=/else -Xmx64m -XX:+VerifyAfterGC -ea -Dsecond=é -Djava.awt.headless=true", appended: true},
		{line: "-Duser.dir=/usr -Duser.timezone=CET -Djava.io.tmpdir=. -Djava.net.preferIPv4Stack=true -XX:+UseG1GC -Xmx200m"},
		{line: installedLocale(t, "de_DE", "CP850"), ownKey: true},
		{line: "-XX:ActiveProcessorCount=5 -Dfile.encoding=UTF-16 -Duser.language=tr", ownKey: true},
	} {
		directory, log := t.TempDir(), ""
		if c.appended {
			log = filepath.Join(directory, "log")
		}
		want := surroundings(t, cache, directory, log, c.line+" -Xshare:off Surroundings second")
		got := surroundings(t, cache, directory, log, c.line+" -Xshare:on Surroundings second")
		if c.ownKey {
			made++
		}
		if got.status != 0 || got.stdout != want.stdout || len(snapshotsIn(cache)) != made {
			t.Errorf("%s, with %v:\ngot %v\nwant %v", c.line, snapshotsIn(cache), got, want)
		}
	}

	// Later releases warn of this encoding while they boot.
	unknown := installedLocale(t, "en_US", "NONE1") + " "
	want := surroundings(t, cache, cache, "", unknown+"-Xshare:off Surroundings salt")
	if got := surroundings(t, cache, cache, "", unknown+"Surroundings salt"); got.status != want.status || got.stderr != want.stderr {
		t.Errorf("got %v\nwant %v", got, want)
	}

	orders := map[string]bool{}
	for range 8 {
		orders[surroundings(t, cache, cache, "", "-Xshare:on Surroundings salt").stdout] = true
	}
	if len(orders) < 2 {
		t.Errorf("every run iterates a set in the same order: %v", orders)
	}
}

func TestARestoredRunHasItsOwnSeedsAndClocks(t *testing.T) {
	t.Parallel()
	cache := t.TempDir()
	first := strings.Fields(surroundings(t, cache, cache, "", "-Xshare:on Surroundings chance").stdout)
	began := time.Now().UnixMilli()
	second := strings.Fields(surroundings(t, cache, cache, "", "-Xshare:on Surroundings chance").stdout)
	const values, clocks = 8, 2
	if len(first) != values || len(second) != values {
		t.Fatal(first, second)
	}
	for i, value := range second {
		if value == first[i] || i >= values-clocks && must(strconv.ParseInt(value, 10, 64)) < began {
			t.Errorf("value %d is %s, and was %s; the run began at %d", i, value, first[i], began)
		}
	}
}

// A limit on the size of files stands in for a full disk.
func TestAFullDiskLeavesNothingInTheCache(t *testing.T) {
	t.Parallel()
	cache := t.TempDir()
	command := commandOf(t, cache, "XDG_CACHE_HOME="+cache+" CLASSPATH="+classesOf(t, "testdata/startup")+" Surroundings salt")
	if got := run(t, inShell(`ulimit -f 100 && exec "$@"`, command)); got.status != 0 || got.stdout == "" || got.stderr != "" || snapshotsIn(cache) != nil {
		t.Errorf("%v\nthe cache holds %v", got, snapshotsIn(cache))
	}
}

func TestStartingWithoutASnapshot(t *testing.T) {
	t.Parallel()
	cache := t.TempDir()
	file := write(t, filepath.Join(cache, "file"), "")
	for line, reason := range map[string]string{
		"XDG_CACHE_HOME=":        "no cache directory",
		"XDG_CACHE_HOME=" + file: "not a directory",
		"-esa":                   "changes how the library boots",
		"-Djava.io.tmpdir=none":  "changes how the library boots",
		"-Xmn512k":               "young generation is too small",
	} {
		booted := surroundings(t, cache, cache, "", line+" -Xshare:off Surroundings salt")
		if got := surroundings(t, cache, cache, "", line+" Surroundings salt"); got.status != 0 || got.stderr != booted.stderr {
			t.Errorf("%s: %v", line, got)
		}
		if got := surroundings(t, cache, cache, "", line+" -Xshare:on Surroundings salt"); got.status != 1 || !strings.Contains(got.stderr, reason) {
			t.Errorf("%s -Xshare:on: %v", line, got)
		}
	}
}

func TestManyFirstStartsAtOnce(t *testing.T) {
	t.Parallel()
	for _, option := range []string{"-Xshare:auto", "-Xshare:on"} {
		cache := t.TempDir()
		if surroundings(t, cache, cache, "", "-Xshare:off Surroundings salt"); snapshotsIn(cache) != nil {
			t.Error("-Xshare:off has written to the cache")
		}
		var starts sync.WaitGroup
		for range 8 {
			starts.Go(func() {
				if got := surroundings(t, cache, cache, "", option+" Surroundings salt"); got.status != 0 || got.stderr != "" {
					t.Error(option, got)
				}
			})
		}
		starts.Wait()
		if files := snapshotsIn(cache); len(files) != 1 || filepath.Ext(files[0]) != ".snapshot" {
			t.Errorf("%s: the cache holds %v", option, files)
		}
	}
}

func BenchmarkStart(b *testing.B) {
	for _, c := range []struct {
		name, option string
		fresh        bool
	}{{"first", "-Xshare:on", true}, {"later", "-Xshare:on", false}, {"booting", "-Xshare:off", false}} {
		b.Run(c.name, func(b *testing.B) {
			classes, cache := classesOf(b, "testdata/startup"), b.TempDir()
			start := func() {
				command := ajvm(b, c.option, "-cp", classes, "Surroundings", "salt")
				command.Env = append(command.Env, "XDG_CACHE_HOME="+cache)
				if output, err := command.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, output)
				}
			}
			for start(); b.Loop(); start() {
				if c.fresh {
					cache = b.TempDir()
				}
			}
		})
	}
}
