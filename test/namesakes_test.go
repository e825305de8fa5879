package test

import (
	"strings"
	"testing"
)

func TestAProgramsLibraryMayShareAJDKLibrarysName(t *testing.T) {
	t.Parallel()
	directory := strings.TrimPrefix(libraryPath(t, "cc", "testdata/namesake/net.c"), "-Djava.library.path=")
	if got := run(t, ajvm(t, "-cp", classesOf(t, "testdata/namesake"), "Namesake", directory+"/libnet.so")); got.stdout != "7\n" {
		t.Error(got)
	}
}
