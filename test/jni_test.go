package test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func TestJNIAgreesWithHotSpot(t *testing.T) {
	t.Parallel()
	home := classtest.JavaHome(t)
	library := buildOnce(t, "libnatives.so", func(output string) *exec.Cmd {
		include := filepath.Join(home, "include")
		return exec.Command("cc", "-shared", "-fPIC", "-pthread", "-O2", "-I", include, "-I", filepath.Join(include, "linux"),
			"-o", output, "testdata/jni/natives.c")
	})
	program := []string{"-Xmx64m", "-Djava.library.path=" + filepath.Dir(library), "-cp", classesOf(t, "testdata/jni"), "Natives"}
	want := run(t, exec.Command(filepath.Join(home, "bin", "java"), program...))
	if want.status != 0 {
		t.Fatal(want)
	}
	for _, options := range []string{"", "-Xcomp", "-XX:ActiveProcessorCount=1", "-XX:+ScavengeALot -XX:ScavengeALotInterval=97 -XX:+VerifyAfterGC"} {
		if got := run(t, ajvm(t, append(strings.Fields(options), program...)...)); got.status != 0 || got.stdout != want.stdout {
			t.Errorf("with %q: %s\n%v", options, firstDifference(got.stdout, want.stdout), got)
		}
	}
}
