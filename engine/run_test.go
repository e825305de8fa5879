package engine

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/safepoint/pauselog"
)

// compile gives the options for running the programs in testdata.
func compile(t testing.TB, sources ...string) Options {
	t.Helper()
	home, classes := classtest.JavaHome(t), t.TempDir()
	javac := exec.Command(filepath.Join(home, "bin", "javac"), append([]string{"-g", "-parameters", "-d", classes}, sources...)...)
	javac.Dir = "testdata"
	if output, err := javac.CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	return Options{JavaHome: home, ClassPath: classes, MaxHeap: 32 << 20}
}

type result struct {
	status         int
	err            error
	stdout, stderr string
}

func run(ctx context.Context, t *testing.T, o Options, p Program) (r result) {
	t.Helper()
	var stdout, stderr strings.Builder
	o.Stdout, o.Stderr = &stdout, &stderr
	v, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	r.status, r.err = v.Run(ctx, p)
	if crash, is := errors.AsType[*CrashError](r.err); is {
		t.Fatalf("%v\n%s", crash, crash.Stack)
	}
	if _, err := v.Run(ctx, p); err == nil {
		t.Error("the VM ran a second program")
	}
	if err := v.Close(); err != nil {
		t.Error(err)
	}
	r.stdout, r.stderr = stdout.String(), stderr.String()
	return r
}

func TestEndings(t *testing.T) {
	options := compile(t, "Endings.java")
	options.Properties = []string{"colour=red", "colour=green"}
	endings := func(args ...string) Program { return Program{MainClass: "Endings", Args: args} }
	for name, c := range map[string]struct {
		program        Program
		status         int
		stdout, stderr string
	}{
		"return":   {endings("return", "a b"), 0, "a b green\nhook\n", ""},
		"throw":    {endings("throw"), 1, "hook\n", "Exception in thread \"main\" java.lang.IllegalStateException: boom\n\tat Endings.main("},
		"exit":     {endings("exit"), 7, "hook\n", ""},
		"halt":     {endings("halt"), 9, "", ""},
		"last":     {endings("last"), 0, "after main\nhook\n", ""},
		"signal":   {endings("signal"), 143, "hook\n", ""},
		"no class": {Program{MainClass: "Absent"}, 1, "", "Error: Could not find or load main class Absent"},
		"no main":  {Program{MainClass: "java.lang.Object"}, 1, "", "Error: Main method not found in class java.lang.Object"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := run(t.Context(), t, options, c.program)
			if got.err != nil || got.status != c.status || got.stdout != c.stdout || !strings.HasPrefix(got.stderr, c.stderr) {
				t.Errorf("got %+v, want %+v", got, c)
			}
		})
	}
	t.Run("cancel", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		o := options
		o.OnPause = func(pauselog.Pause) { cancel() }
		if got := run(ctx, t, o, endings("spin")); !errors.Is(got.err, context.Canceled) || got.stdout != "" {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("boot failure", func(t *testing.T) {
		o := options
		o.Properties = []string{"java.system.class.loader=Absent"}
		if got := run(t.Context(), t, o, endings("exit")); got.err == nil || !strings.Contains(got.err.Error(), "ClassNotFoundException: Absent") {
			t.Errorf("got %+v", got)
		}
	})
}

func TestNativesAgreeWithHotSpot(t *testing.T) {
	options := compile(t, "Natives.java")
	options.Assertions = []string{"-ea", "-esa", "-da:Natives$Counter"}
	want := strings.Split(classtest.Java(t, nil, append(options.Assertions, "-cp", options.ClassPath, "Natives")...), "\n")
	for name, debug := range map[string]Debug{"plain": {}, "collecting often": {CollectEvery: 100, VerifyAfterGC: true}} {
		t.Run(name, func(t *testing.T) {
			o := options
			o.Debug = debug
			got := run(t.Context(), t, o, Program{MainClass: "Natives"})
			lines := strings.Split(got.stdout, "\n")
			if got.status != 0 || len(lines) != len(want) {
				t.Fatalf("got %+v", got)
			}
			for i := range want {
				if lines[i] != want[i] {
					t.Errorf("\n got %s\nwant %s", lines[i], want[i])
				}
			}
		})
	}
}

func TestContentionAcrossPauses(t *testing.T) {
	const rounds = 256
	options := compile(t, "Contention.java")
	options.YoungSize = 256 << 10
	var windows atomic.Uint32
	options.Debug.HandshakeDelay = func() {
		if windows.Add(1)%61 == 0 {
			time.Sleep(time.Microsecond)
		} else {
			runtime.Gosched()
		}
	}
	for _, cores := range []int{1, 2, 8} {
		options.Cores = cores
		got := run(t.Context(), t, options, Program{MainClass: "Contention", Args: []string{fmt.Sprint(rounds)}})
		if want := fmt.Sprintln(6*rounds, 3*rounds*(rounds+1)/2); got.stdout != want {
			t.Errorf("on %d cores got %+v, want %s", cores, got, want)
		}
	}
}
