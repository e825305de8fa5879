package test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/classfile/writer"
	"actorjvm/engine"
)

func compilerCase(t *testing.T, options string, program ...string) result {
	t.Helper()
	got := run(t, ajvm(t, slices.Concat(strings.Fields("-Xbatch "+options), []string{"-cp", classesOf(t, "testdata/compiler")}, program)...))
	if got.status != 0 {
		t.Fatal(got)
	}
	return got
}

func TestEscapeAnalysisRemovesGarbage(t *testing.T) {
	for _, c := range []struct {
		options, program string
		collects         bool
	}{
		{"", "Garbage", false},
		{"", "Garbage locks", false},
		{"-XX:-DoEscapeAnalysis", "Garbage", true},
		{"-XX:-Inline", "Garbage", true},
		{"-XX:-EliminateLocks", "Garbage locks", true},
	} {
		t.Run(c.options+c.program, func(t *testing.T) {
			t.Parallel()
			got := compilerCase(t, "-Xmn16m -Xlog:gc "+c.options, strings.Fields(c.program)...)
			pauses := strings.Count(got.stdout, "Pause")
			if !strings.Contains(got.stdout, "5049900000000\n") || c.collects && pauses < 50 || !c.collects && pauses != 0 {
				t.Errorf("%d collections:\n%.400s", pauses, got.stdout)
			}
		})
	}
}

// finalGraph is the last dump of a method's graph.
func finalGraph(dumps, method string) string {
	graph := dumps[strings.LastIndex(dumps, "Shapes::"+method+" after"):]
	graph, _, _ = strings.Cut(graph, "\n\n")
	return graph
}

func TestOptimisationsTakeEffect(t *testing.T) {
	t.Parallel()
	dumps := compilerCase(t, "-XX:PrintIR=Shapes::", "Shapes").stdout
	for method, counts := range map[string]map[string]int{
		"constants": {"Load": 0, "Add v\\d+ 42": 1},
		"repeats":   {"Load": 1, "Mul": 1, "Guard": 1},
		"handle":    {"FetchAdd": 1, "Call": 0},
		"lambda":    {"New": 0, "Call": 0, "Add": 1},
		"vectors":   {"VectorLoop": 1, "Guard u<": 0, "Poll": 1},
		"counters":  {"VectorLoop": 1, "Guard u<": 0},
		"buffer":    {"VectorLoop": 1, "Call": 0},
		"ordered":   {"VectorLoop": 0, "Load.D": 5, "Guard u<": 0, "Poll": 1},
		"unread":    {"NewArray": 0, "Copy": 0, "Call": 0, "Guard": 1},
		"fences":    {"Fence": 5, "Poll": 1},
	} {
		graph := finalGraph(dumps, method)
		for pattern, want := range counts {
			if got := len(regexp.MustCompile(" "+pattern).FindAllString(graph, -1)); got != want {
				t.Errorf("%d of %q, want %d, in\n%s", got, pattern, want, graph)
			}
		}
	}
}

func TestCompilerExplainsItself(t *testing.T) {
	t.Parallel()
	command := ajvm(t, "-Xbatch", "-XX:+PrintCompilation", "-XX:+PrintInlining", "-XX:+PerfMap", "-cp", classesOf(t, "testdata/compiler"), "Shapes")
	got := run(t, command)
	perfMap := fmt.Sprintf("/tmp/perf-%d.map", command.Process.Pid)
	all := got.stdout + read(perfMap) + compilerCase(t, "-XX:+PrintInlining -XX:-Inline", "Shapes").stdout
	if err := os.Remove(perfMap); err != nil {
		t.Error(err)
	}
	for _, line := range []string{
		`\d+ quick +Shapes::vectors \(\d+ bytes\) +compiled to`, `\d+ optimised Shapes::vectors`, `Shapes::lambda\$lambda\$0 +inlined`,
		`Shapes::vectors +called: inlining is off`, `(?m)^[0-9a-f]+ [0-9a-f]+ Shapes::vectors \[optimised\]$`,
	} {
		if !matches(line, all) {
			t.Errorf("no line like %s", line)
		}
	}
}

func TestAFullCodeCacheIsSweptAndUsedAgain(t *testing.T) {
	t.Parallel()
	path := filepath.Join(programsDirectory, "jit/HotLibraryCalls")
	log := filepath.Join(t.TempDir(), "log")
	checkProgram(t, path, "-XX:ReservedCodeCacheSize=64k -XX:CompileThresholdScaling=0.1 -Xbatch -Xlog:safepoint:file="+log)
	if sweeps := strings.Count(read(log), `"SweepCode"`); sweeps < 2 {
		t.Errorf("%d sweeps", sweeps)
	}
}

// Old compilers made finally blocks into subroutines. Across this one, local 1 is an int for one caller and a reference for the other.
func TestSubroutinesRunInEveryTier(t *testing.T) {
	t.Parallel()
	class := writer.NewClass("Old", "java/lang/Object")
	class.Major = 45
	ref := func(tag classfile.Tag, owner, name, descriptor string) []byte {
		return writer.U2(class.Ref(tag, owner, name, descriptor))
	}
	out, gc := ref(classfile.TagFieldref, "java/lang/System", "out", "Ljava/io/PrintStream;"), ref(classfile.TagMethodref, "java/lang/System", "gc", "()V")
	printInt := ref(classfile.TagMethodref, "java/io/PrintStream", "println", "(I)V")
	code := slices.Concat(
		[]byte{0x10, 7, 0x3c, 0xa8, 0, 27},              // i = 7; jsr
		[]byte{0xb2}, out, []byte{0x1b, 0xb6}, printInt, // println(i)
		[]byte{0x10, 9, 0xbc, 10, 0x4c, 0xa8, 0, 12}, // a = new int[9]; jsr
		[]byte{0xb2}, out, []byte{0x2b, 0xbe, 0xb6}, printInt, []byte{0xb1}, // println(a.length); return
		[]byte{0x4d, 0xb8}, gc, []byte{0xa9, 2}, // System.gc(); ret
	)
	class.Method(classfile.Public|classfile.Static, "main", "([Ljava/lang/String;)V", class.Code(classfile.Code{MaxStack: 2, MaxLocals: 3, Bytes: code}))
	classes := filepath.Dir(write(t, filepath.Join(t.TempDir(), "Old.class"), string(class.Bytes())))
	for _, mode := range []string{"-Xint", "-Xcomp"} {
		if got := run(t, ajvm(t, mode, "-XX:CompileOnly=Old", "-XX:+VerifyAfterGC", "-cp", classes, "Old")); got != (result{0, "7\n9\n", ""}) {
			t.Errorf("%s: %v", mode, got)
		}
	}
}

// This hangs if a Go release changes what compiled.Enter relies on.
func TestGoCollectsBesideCompiledLoop(t *testing.T) {
	said, stdout := io.Pipe()
	machine := must(engine.New(engine.Options{
		JavaHome: classtest.JavaHome(t), ClassPath: classesOf(t, "testdata/compiler"), Stdout: stdout, Compiler: engine.CompilerOptions{Foreground: true},
	}))
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		defer stop()
		must(bufio.NewReader(said).ReadString('\n'))
		for range 20 {
			time.Sleep(5 * time.Millisecond)
			runtime.GC()
		}
	}()
	if _, err := machine.Run(ctx, engine.Program{MainClass: "Endless"}); !errors.Is(err, context.Canceled) {
		t.Errorf("the loop ended with %v", err)
	}
	if err := machine.Close(); err != nil {
		t.Error(err)
	}
}

// GODEBUG hides the processor's features from Go and from the compiler alike.
func TestIntrinsicsOnOlderProcessors(t *testing.T) {
	for _, hidden := range []string{"avx512bw", "all"} {
		for _, name := range []string{"CryptoRoutines", "SmallIntrinsics", "VectorLanes", "LibraryEdges", "ShortCalls"} {
			t.Run(hidden+"/"+name, func(t *testing.T) {
				t.Parallel()
				directory := filepath.Join(programsDirectory, "jit")
				command := ajvm(t, "-Xbatch", "-XX:CompileThresholdScaling=0.1", "-cp", classesOf(t, directory), name)
				command.Env = append(command.Environ(), "GODEBUG=cpu."+hidden+"=off")
				if got, want := run(t, command).stdout, read(filepath.Join(directory, name+".out")); got != want {
					t.Error(firstDifference(got, want))
				}
			})
		}
	}
}
