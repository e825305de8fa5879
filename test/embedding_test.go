package test

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/iotest"
	"time"
	"weak"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine"
	"actorjvm/heap"
)

// openFiles lists what the process has open, and whether it has a file mapped.
func openFiles(mapped string) (files []string) {
	for _, entry := range must(os.ReadDir("/proc/self/fd")) {
		if target, err := os.Readlink("/proc/self/fd/" + entry.Name()); err == nil {
			files = append(files, target)
		}
	}
	if strings.Contains(read("/proc/self/maps"), mapped) {
		files = append(files, "a mapping")
	}
	slices.Sort(files)
	return files
}

// It is not parallel, since it counts the whole process's descriptors.
func TestEmbeddedProgramUsesGivenStreamsAndLeavesNothingOpen(t *testing.T) {
	classes, file := helpers(t), filepath.Join(t.TempDir(), "mapped")
	before := openFiles(file)
	stdin, typist := io.Pipe()
	go func() { must(io.WriteString(typist, "typed\n")) }()
	var stdout, stderr strings.Builder
	machine := embed(t, engine.Options{ClassPath: classes, Stdin: stdin, Stdout: &stdout, Stderr: &stderr})
	status, err := machine.Run(t.Context(), engine.Program{MainClass: "Untidy", Args: []string{file}})
	if err = errors.Join(err, machine.Close(), typist.Close()); err != nil {
		t.Fatal(err)
	}
	if got := (result{status, stdout.String(), stderr.String()}); got != (result{0, "typed\nchild\n", "complaint\n"}) {
		t.Error(got)
	}
	// The goroutine that feeds stdin closes its pipe when it sees the end.
	if !eventually(func() bool { return slices.Equal(openFiles(file), before) }) {
		t.Fatalf("open before: %q\nopen after: %q", before, openFiles(file))
	}
}

func embed(t testing.TB, options engine.Options) *engine.VM {
	options.JavaHome, options.Snapshots.Directory = classtest.JavaHome(t), filepath.Join(scratch, "cache", "ajvm", "snapshots")
	options.ClassPath = cmp.Or(options.ClassPath, classesOf(t, "testdata/embedding"))
	return must(engine.New(options))
}

func eventually(holds func() bool) bool {
	for start := time.Now(); time.Since(start) < 30*time.Second; time.Sleep(5 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

type writerFunc func([]byte)

func (w writerFunc) Write(data []byte) (int, error) {
	w(data)
	return len(data), nil
}

// mappedGiB is coarse, as Go maps some more for itself. A VM maps dozens.
func mappedGiB() int {
	pages, _, _ := strings.Cut(read("/proc/self/statm"), " ")
	return must(strconv.Atoi(pages)) * os.Getpagesize() >> 30
}

// cancelBusy runs class Busy until it is ready, and gives the closed VM's output writer, which all of the VM refers to.
func cancelBusy(t *testing.T, options engine.Options, file string) weak.Pointer[strings.Builder] {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stderr, over := new(strings.Builder), false
	options.MaxHeap, options.Stderr, options.Stdout = 64<<20, stderr, writerFunc(func([]byte) {
		if cancel(); over {
			t.Error("a Write after Run")
		}
	})
	machine := embed(t, options)
	_, err := machine.Run(ctx, engine.Program{MainClass: "Busy", Args: []string{file}})
	over = true
	if closing := machine.Close(); !errors.Is(err, context.Canceled) || closing != nil || stderr.Len() > 0 {
		t.Errorf("Run: %v; Close: %v; stderr: %s", err, closing, stderr)
	}
	return weak.Make(stderr)
}

// It is not parallel, since it counts what the whole process has.
func TestCancelledVMsLeaveNothingBehind(t *testing.T) {
	file := filepath.Join(t.TempDir(), "mapped")
	cancelBusy(t, engine.Options{}, file+"-first") // Go opens its poller for good
	files, goroutines, mapped := openFiles(file), runtime.NumGoroutine(), mappedGiB()
	variants := []engine.Options{
		{Collector: heap.G1}, {Collector: heap.CMS, Mode: engine.Interpreted}, {Collector: heap.Parallel, Cores: 1},
		{Collector: heap.Serial, Snapshots: engine.Snapshots{Off: true}}, {Memory: engine.Memory{Kind: engine.SequentialMemory}},
	}
	rounds := 2
	if *long {
		rounds = 100
	}
	closed := make([]weak.Pointer[strings.Builder], rounds*len(variants))
	for round := range rounds {
		var together sync.WaitGroup
		for i, options := range variants {
			together.Go(func() { closed[round*len(variants)+i] = cancelBusy(t, options, file) })
		}
		together.Wait()
	}
	if !eventually(func() bool { return runtime.NumGoroutine() <= goroutines }) {
		stacks := make([]byte, 1<<16)
		t.Errorf("%d goroutines have become:\n%s", goroutines, stacks[:runtime.Stack(stacks, true)])
	}
	if now := openFiles(file); slices.ContainsFunc(now, func(f string) bool { return !slices.Contains(files, f) }) || len(now) > len(files) {
		t.Errorf("open before: %q\nopen after: %q", files, now)
	}
	if now := mappedGiB(); now > mapped+1 {
		t.Errorf("%d GiB of address space have become %d", mapped, now)
	}
	if !eventually(func() bool {
		runtime.GC()
		return !slices.ContainsFunc(closed, func(p weak.Pointer[strings.Builder]) bool { return p.Value() != nil })
	}) {
		t.Error("a closed VM is still reachable")
	}
}

func TestAStuckWriterPostponesFreeing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "mapped")
	ctx, cancel := context.WithCancel(t.Context())
	release, seen := make(chan struct{}), make(chan string, 1)
	machine := embed(t, engine.Options{MaxHeap: 64 << 20, Stdout: writerFunc(func(data []byte) {
		cancel()
		<-release
		seen <- string(data)
	})})
	if _, err := machine.Run(ctx, engine.Program{MainClass: "Busy", Args: []string{file}}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if err := machine.Close(); err != nil || !slices.Contains(openFiles(file), "a mapping") {
		t.Errorf("Close has failed, or freed what a thread may use: %v", err)
	}
	close(release)
	if text := <-seen; !strings.HasPrefix(text, "ready") || !eventually(func() bool { return !slices.Contains(openFiles(file), "a mapping") }) {
		t.Errorf("wrote %q, and left open %q", text, openFiles(file))
	}
}

// guest is a running class Guest.
type guest struct {
	*testing.T
	machine *engine.VM
	input   *io.PipeWriter
	output  *bufio.Scanner
	status  chan int
}

func startGuest(t *testing.T, directory string) guest {
	stdin, input := io.Pipe()
	output, stdout := io.Pipe()
	options := engine.Options{Stdin: stdin, Stdout: stdout, Properties: []string{"user.dir=" + directory}}
	g := guest{t, embed(t, options), input, bufio.NewScanner(output), make(chan int, 1)}
	go func() {
		g.status <- must(g.machine.Run(t.Context(), engine.Program{MainClass: "Guest"}))
		_ = stdout.Close() // a pipe's cannot fail
	}()
	return g
}

func (g guest) ask(line, want string) {
	g.Helper()
	if must(fmt.Fprintln(g.input, line)); !g.output.Scan() || g.output.Text() != want {
		g.Fatalf("%s: got %q, want %q", line, g.output.Text(), want)
	}
}

func (g guest) end(line string, want int) {
	g.Helper()
	g.ask(line, "hook")
	if status, err := <-g.status, errors.Join(g.machine.Close(), g.input.Close()); status != want || err != nil {
		g.Errorf("%s: status %d, %v", line, status, err)
	}
}

func TestVMsDisturbNeitherTheirHostNorEachOther(t *testing.T) {
	hosts := make(chan os.Signal, 1)
	signal.Notify(hosts, syscall.SIGTERM)
	defer signal.Stop(hosts)
	here, there := must(os.Getwd()), t.TempDir()
	exiting, raising, lasting := startGuest(t, there), startGuest(t, here), startGuest(t, here)
	exiting.ask("count", "1")
	exiting.ask("count", "2")
	lasting.ask("count", "1")
	exiting.ask("where", there)
	exiting.ask("pwd", "/")
	exiting.ask("close", "closed")
	lasting.ask("where", here)
	if lasting.machine.Close() == nil {
		t.Fatal("a running VM was closed")
	}
	exiting.end("7", 7)
	raising.end("raise", 128+int(syscall.SIGTERM))
	if _, err := os.Stderr.Stat(); len(hosts) > 0 || must(os.Getwd()) != here || err != nil {
		t.Errorf("the host has had %d signals, is in %s, and its stderr gives %v", len(hosts), must(os.Getwd()), err)
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	<-hosts
	lasting.ask("collect", "collected")
	lasting.ask("count", "2")
	lasting.end("0", 0)
}

func TestAFileLockKeepsOtherVMsOut(t *testing.T) {
	directory := t.TempDir()
	first, second := startGuest(t, directory), startGuest(t, directory)
	first.ask("lock", "true")
	second.ask("lock", "false")
	first.end("0", 0)
	second.ask("lock", "true")
	second.end("0", 0)
}

func TestAReadersFailureReachesTheProgram(t *testing.T) {
	var output strings.Builder
	stdin := io.MultiReader(strings.NewReader("count\n"), iotest.ErrReader(errors.New("cut off")))
	machine := embed(t, engine.Options{Stdin: stdin, Stdout: &output, Stderr: &output})
	status, err := machine.Run(t.Context(), engine.Program{MainClass: "Guest"})
	if err = errors.Join(err, machine.Close()); status != 1 || err != nil || !matches(`^1\n.*IOException: cut off\n`, output.String()) {
		t.Error(status, err, output.String())
	}
}

func TestAWritersPanicIsACrash(t *testing.T) {
	machine := embed(t, engine.Options{Stdin: strings.NewReader("count\n"), Stdout: writerFunc(func([]byte) { panic("the host's") })})
	_, err := machine.Run(t.Context(), engine.Program{MainClass: "Guest"})
	if _, is := errors.AsType[*engine.CrashError](err); !is || !strings.Contains(err.Error(), "the host's") {
		t.Error(err)
	}
}

func TestOptionsOutOfRangeAreRefused(t *testing.T) {
	for _, options := range []engine.Options{{Mode: engine.Compiled + 1}, {StackSize: 1}, {StackSize: 4 << 30}} {
		if _, err := engine.New(options); err == nil {
			t.Errorf("%+v", options)
		}
	}
}

// BenchmarkEmbedding runs the same programs through the Go API and through the command.
func BenchmarkEmbedding(b *testing.B) {
	for _, p := range []struct{ name, directory, class string }{{"start", "testdata/launcher", "Report"}, {"work", "../examples", "Bank"}} {
		classes := classesOf(b, p.directory)
		for way, once := range map[string]func(*testing.B) error{
			"api": func(b *testing.B) error {
				machine := embed(b, engine.Options{ClassPath: classes, Stdout: io.Discard})
				status, err := machine.Run(b.Context(), engine.Program{MainClass: p.class})
				if status != 0 {
					b.Fatal("status", status, err)
				}
				return errors.Join(err, machine.Close())
			},
			"command": func(b *testing.B) error { return ajvm(b, "-cp", classes, p.class).Run() },
		} {
			b.Run(p.name+"/"+way, func(b *testing.B) {
				err := once(b) // makes the snapshot
				for b.Loop() {
					err = errors.Join(err, once(b))
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
