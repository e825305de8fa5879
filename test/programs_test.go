package test

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine"
)

const programsDirectory = "testdata/programs"

// mode is a way of running the programs. Each must print the same in all of them.
type mode struct {
	name, options string
	// quick lists the programs that run without -long; nil is all of them.
	quick []string
}

func modes() []mode {
	return []mode{
		{name: "mixed"},
		{name: "interpreted", options: "-Xint"},
		{name: "compiled", options: "-Xcomp"},
		{"collecting", "-XX:+ScavengeALot -XX:ScavengeALotInterval=199 -XX:+VerifyAfterGC", []string{
			"lang/ArraysAndCasts", "lang/ExitHooksStdin", "lang/LambdasAndStrings", "lang/StackTraces", "library/FilesAndZip",
			"library/ReflectionAndAnnotations", "loader/JarAndServices", "system/FileCalls", "system/ProcessCalls", "system/SocketCalls",
			"system/ZipCalls", "threads/InitRace", "threads/LocalsHandlersDaemons",
		}},
		{"deoptimizing", "-Xbatch -XX:+DeoptimizeALot -XX:+VerifyIR", []string{
			"gc/HashesAndLocks", "jit/FaultsWhenHot", "jit/HotLocks", "jit/InlinedTraces", "jit/OsrLiveValues", "jit/RareEscape",
			"jit/RegisterPressure", "threads/Monitors",
		}},
		{"serial", "-XX:+UseSerialGC -XX:+VerifyAfterGC", []string{"gc/OutOfMemory", "gc/ReferenceKinds"}},
		{"parallel", "-XX:+UseParallelGC -XX:ParallelGCThreads=4 -XX:+VerifyAfterGC", []string{"gc/GraphMutation", "gc/Finalizers"}},
		{"cms", "-XX:+UseConcMarkSweepGC -XX:+VerifyAfterGC", []string{"gc/GraphMutation", "gc/OldToYoung"}},
		{"booting", "-Xshare:off", []string{"lang/LambdasAndStrings", "lang/ExitHooksStdin", "library/TextAndTime", "gc/ReferenceKinds"}},
		{"modelled", "--memory=jmm --seed=1", []string{"threads/AtomicsAndVarHandles", "threads/CollectWhileSpinning", "threads/ForkJoinAndFutures"}},
		{"one-core", "-XX:ActiveProcessorCount=1", []string{"threads/CollectWhileSpinning", "threads/VolatileHandoff"}},
		{"eight-cores", "-XX:ActiveProcessorCount=8", []string{"threads/LocksAndBarriers"}},
		{"compiled-deoptimizing", "-Xcomp -XX:+DeoptimizeALot -XX:+VerifyIR", []string{}},
	}
}

// feature is the release of the JDK that the tests run on.
func feature(t *testing.T) int { return must(engine.FindJDK(classtest.JavaHome(t))).Feature }

// programs lists names like "lang/Switches". A group such as jdk21 needs that release or a later one.
func programs(t *testing.T) (names []string) {
	for _, output := range must(fs.Glob(os.DirFS(programsDirectory), "*/*.out")) {
		if needed, _ := strconv.Atoi(strings.TrimPrefix(filepath.Dir(output), "jdk")); needed <= feature(t) {
			names = append(names, strings.TrimSuffix(output, ".out"))
		}
	}
	return names
}

func TestPrograms(t *testing.T) {
	for _, m := range modes() {
		names := m.quick
		if names == nil || *long {
			names = programs(t)
		}
		for _, name := range names {
			t.Run(m.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				checkProgram(t, filepath.Join(programsDirectory, name), m.options)
			})
		}
	}
}

func directives(source string) map[string]string {
	told := map[string]string{}
	for line := range strings.Lines(source) {
		comment, isComment := strings.CutPrefix(line, "// ")
		if !isComment {
			break
		}
		key, value, _ := strings.Cut(comment, ":")
		told[key] = strings.TrimSpace(value)
	}
	return told
}

func checkProgram(t *testing.T, path, options string) {
	told := directives(read(path + ".java"))
	command := ajvm(t, slices.Concat(strings.Fields(told["vm"]+" "+options),
		[]string{"-cp", classesOf(t, filepath.Dir(path)), filepath.Base(path)}, strings.Fields(told["args"]))...)
	if line, given := told["stdin"]; given {
		command.Stdin = strings.NewReader(line + "\n")
	}
	got := run(t, command)
	if want := cmp.Or(told["exit"], "0"); strconv.Itoa(got.status) != want {
		t.Errorf("status %d, want %s", got.status, want)
	}
	if want := read(path + ".out"); got.stdout != want {
		t.Error(firstDifference(got.stdout, want))
	}
	if !strings.Contains(got.stderr, told["stderr"]) {
		t.Errorf("stderr lacks %q", told["stderr"])
	}
	if t.Failed() {
		t.Logf("%v\nstderr:\n%s", command.Args, got.stderr)
	}
}

func TestExample(t *testing.T) {
	t.Parallel()
	got := run(t, ajvm(t, "-Xmx32m", "-Xlog:gc", "-cp", classesOf(t, "../examples"), "Bank"))
	if got.status != 0 || !strings.Contains(got.stdout, "The books balance") || !strings.Contains(got.stdout, "Pause Young") {
		t.Error(got)
	}
}
