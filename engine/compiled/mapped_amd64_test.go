package compiled

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestAFaultWithNoContextIsPassedOn(t *testing.T) {
	const noSuchPage, goroutine = 2, 0x1000
	if skipAccess(&unix.Siginfo{Code: noSuchPage}, new(signalled), goroutine) {
		t.Error("a fault in C was taken for generated code's")
	}
}
