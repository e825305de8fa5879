package test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func pausePrograms(t *testing.T) string { return classesOf(t, "testdata/pauses") }

// leak runs out of memory twice.
func leak(t *testing.T, options ...string) (got result, directory string, pid int) {
	t.Helper()
	command := ajvm(t, append(options, "-Xmx24m", "-Dcolour=green", "-cp", pausePrograms(t), "Leak")...)
	if got = run(t, command); got.status != 0 || !strings.HasSuffix(got.stdout, "caught\ncaught\n") {
		t.Fatal(got)
	}
	return got, command.Dir, command.Process.Pid
}

func TestHeapIsDumpedOnceToAPrivateFile(t *testing.T) {
	t.Parallel()
	got, directory, pid := leak(t, "-XX:+HeapDumpOnOutOfMemoryError")
	name := fmt.Sprintf("java_pid%d.hprof", pid)
	dump := read(directory, name)
	said := fmt.Sprintf(`^java.lang.OutOfMemoryError: Java heap space\nDumping heap to %s \.\.\.\n`+
		`Heap dump file created \[%d bytes in [.\d]+ secs\]\ncaught\ncaught\n$`, name, len(dump))
	if mode := must(os.Stat(filepath.Join(directory, name))).Mode(); mode != 0o600 || !matches(said, got.stdout) {
		t.Errorf("mode %v, %v", mode, got)
	}
	// Each record says how long it is, and the last ends the dump.
	const header, recordHeader, end = "JAVA PROFILE 1.0.2\x00\x00\x00\x00\x08", 9, "\x2c\x00\x00\x00\x00\x00\x00\x00\x00"
	rest := dump[len(header)+8:]
	for len(rest) > recordHeader {
		rest = rest[min(recordHeader+int(binary.BigEndian.Uint32([]byte(rest[5:recordHeader]))), len(rest)):]
	}
	if !strings.HasPrefix(dump, header) || rest != end || len(dump) < 12<<20 || !strings.Contains(dump, "Leak$Node") {
		t.Errorf("%d bytes, starting %q and ending %q", len(dump), dump[:len(header)], rest)
	}
}

func TestHeapDumpPath(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	dumpTo := func(path string) (result, int) {
		got, _, pid := leak(t, "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath="+filepath.Join(directory, path))
		return got, pid
	}
	for path, name := range map[string]string{"": "java_pid%d.hprof", "a-%p.bin": "a-%d.bin"} {
		if got, pid := dumpTo(path); !strings.HasPrefix(read(directory, fmt.Sprintf(name, pid)), "JAVA PROFILE") {
			t.Error(got)
		}
	}
	precious := write(t, filepath.Join(directory, "precious"), "kept")
	for path, cause := range map[string]string{"precious": "file exists", "absent/x": "no such file or directory"} {
		if got, _ := dumpTo(path); !matches(`Unable to create .*: `+cause, got.stdout) || read(precious) != "kept" {
			t.Error(got)
		}
	}
	if got, _, _ := leak(t, "-XX:HeapDumpPath="+directory); got.stdout != "caught\ncaught\n" {
		t.Error(got)
	}
}

func TestExitOnOutOfMemoryError(t *testing.T) {
	t.Parallel()
	got := run(t, ajvm(t, "-XX:+ExitOnOutOfMemoryError", "-Xmx24m", "-cp", pausePrograms(t), "Leak"))
	if got.status != 3 || got.stdout != "Terminating due to java.lang.OutOfMemoryError: Java heap space\n" {
		t.Error(got)
	}
}

func TestParallelGivesUpOnAHeapThatIsAllButFull(t *testing.T) {
	t.Parallel()
	for sign, want := range map[string]string{"+": "GC overhead limit exceeded\n", "-": "Java heap space\n"} {
		got := run(t, ajvm(t, "-XX:+UseParallelGC", "-XX:"+sign+"UseGCOverheadLimit", "-Xmx16m", "-cp", pausePrograms(t), "SlowLeak"))
		if got.status != 0 || got.stdout != want {
			t.Error(got)
		}
	}
}
