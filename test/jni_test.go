package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

// libraryPath is the option that finds the library which a C compiler builds from a source file.
func libraryPath(t *testing.T, compiler, source string) string {
	library := buildOnce(t, compiler+"/lib"+strings.TrimSuffix(filepath.Base(source), ".c")+".so", func(output string) *exec.Cmd {
		include := filepath.Join(classtest.JavaHome(t), "include")
		_ = os.Mkdir(filepath.Dir(output), 0o777) // the compiler complains if it is missing
		return exec.Command(compiler, "-shared", "-fPIC", "-pthread", "-O2", "-I", include, "-I", filepath.Join(include, "linux"), "-o", output, source)
	})
	return "-Djava.library.path=" + filepath.Dir(library)
}

// nativesCommand gives the arguments that run the JNI program.
func nativesCommand(t *testing.T, compiler string) []string {
	return []string{"-Xmx64m", libraryPath(t, compiler, "testdata/jni/natives.c"), "-cp", classesOf(t, "testdata/jni"), "Natives"}
}

func TestJNIAgreesWithHotSpot(t *testing.T) {
	t.Parallel()
	program := nativesCommand(t, "cc")
	want := run(t, exec.Command(filepath.Join(classtest.JavaHome(t), "bin", "java"), program...))
	if want.status != 0 {
		t.Fatal(want)
	}
	variants := []string{"", "-XX:ActiveProcessorCount=1", "-Xcomp", "--memory=jmm", "-XX:+ScavengeALot -XX:ScavengeALotInterval=97 -XX:+VerifyAfterGC"}
	if *arm64JDK != "" {
		program, variants = nativesCommand(t, "aarch64-linux-gnu-gcc"), variants[:2]
	}
	for _, options := range variants {
		if got := run(t, ajvm(t, append(strings.Fields(options), program...)...)); got.status != 0 || got.stdout != want.stdout {
			t.Errorf("with %q: %s\n%v", options, firstDifference(got.stdout, want.stdout), got)
		}
	}
}
