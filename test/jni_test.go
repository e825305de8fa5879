package test

import (
	"strings"
	"testing"
)

// nativesCommand gives the arguments that run the JNI program.
func nativesCommand(t *testing.T, compiler string) []string {
	return []string{"-Xmx64m", libraryPath(t, compiler, "testdata/jni/natives.c"), "-cp", classesOf(t, "testdata/jni"), "Natives"}
}

func TestJNIAgreesWithHotSpot(t *testing.T) {
	t.Parallel()
	program := nativesCommand(t, "cc")
	want := run(t, jdkTool(t, "java", program...))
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
