package test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"actorjvm/engine"
)

// jniCommand gives the arguments that run a program of testdata/jni, whose other half is its name in lower case.
func jniCommand(t *testing.T, compiler, program string) []string {
	return []string{"-Xmx64m", libraryPath(t, compiler, "testdata/jni/"+strings.ToLower(program)+".c"), "-cp", classesOf(t, "testdata/jni"), program}
}

func compilerForAjvm() string {
	if *arm64JDK != "" {
		return "aarch64-linux-gnu-gcc"
	}
	return "cc"
}

// agreeOnJNI runs a program with each of some options. Under emulation it tries only the first two.
func agreeOnJNI(t *testing.T, program string, variants ...string) {
	args := jniCommand(t, "cc", program)
	want := run(t, jdkTool(t, "java", args...))
	if want.status != 0 {
		t.Fatal(want)
	}
	if *arm64JDK != "" {
		args, variants = jniCommand(t, compilerForAjvm(), program), variants[:2]
	}
	for _, options := range variants {
		if got := run(t, ajvm(t, append(strings.Fields(options), args...)...)); got.status != 0 || got.stdout != want.stdout {
			t.Errorf("with %q: %s\n%v", options, firstDifference(got.stdout, want.stdout), got)
		}
	}
}

func TestJNIAgreesWithHotSpot(t *testing.T) {
	t.Parallel()
	agreeOnJNI(t, "Natives", "", "-XX:ActiveProcessorCount=1", "-Xcomp", "--memory=jmm", "-XX:+ScavengeALot -XX:ScavengeALotInterval=97 -XX:+VerifyAfterGC")
}

func TestJNIRacesWithCollections(t *testing.T) {
	t.Parallel()
	agreeOnJNI(t, "Racing",
		"-Xmn2m -XX:+UseG1GC",
		"-Xmn2m -XX:+UseSerialGC -XX:ActiveProcessorCount=1",
		"-Xmn2m -XX:+UseParallelGC -XX:ActiveProcessorCount=8",
		"-Xmn2m -XX:+UseConcMarkSweepGC -XX:+DeoptimizeALot")
}

// HotSpot is no reference here: its SetIntField makes a plain store to a volatile field.
func TestVolatileFieldsAreOrderedFromC(t *testing.T) {
	t.Parallel()
	if got := run(t, ajvm(t, append(jniCommand(t, compilerForAjvm(), "Racing"), "volatile")...)); got.status != 0 || got.stdout != "missed 0\n" {
		t.Error(got)
	}
}

func TestJNILibrariesLeaveInOrder(t *testing.T) {
	t.Parallel()
	agreeOnJNI(t, "Leaving", "-XX:+VerifyAfterGC", "-Dexit=true")
}

func TestJNIDefinesClassesWithinTheLimit(t *testing.T) {
	t.Parallel()
	args := slices.Concat([]string{"-XX:MaxMetaspaceSize=8m"}, jniCommand(t, compilerForAjvm(), "Natives"), []string{"many"})
	if got := run(t, ajvm(t, args...)); !strings.Contains(got.stdout+got.stderr, "OutOfMemoryError: Metaspace") {
		t.Error(got)
	}
}

func TestClosingEndsTheThreadsThatHaveCalledC(t *testing.T) {
	t.Parallel()
	var task strings.Builder
	library := strings.TrimPrefix(libraryPath(t, "cc", "testdata/jni/natives.c"), "-D")
	machine := embed(t, engine.Options{MaxHeap: 64 << 20, ClassPath: classesOf(t, "testdata/jni"), Properties: []string{library}, Stdout: &task})
	status, err := machine.Run(t.Context(), engine.Program{MainClass: "Exiting"})
	if closing := machine.Close(); status != 0 || err != nil || closing != nil || !strings.Contains(task.String(), "/task/") {
		t.Fatal(status, err, closing, task.String())
	}
	first := fmt.Sprintf("%d/task/%[1]d", os.Getpid()) // which Go parks instead
	if task.String() != first && !eventually(func() bool { _, err := os.Stat("/proc/" + task.String()); return err != nil }) {
		t.Error("left running:", task.String())
	}
}
