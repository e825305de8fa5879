package process

import (
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAChildInheritsNoOtherDescriptor(t *testing.T) {
	fd, err := unix.Open("/dev/null", unix.O_RDONLY, 0) // without O_CLOEXEC, as C code opens files
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Close(fd) }()
	pid, err := spawn([]string{"sh", "-c", "test ! -e /proc/self/fd/" + strconv.Itoa(fd)}, &syscall.ProcAttr{Files: []uintptr{0, 1, 2}})
	var status unix.WaitStatus
	if err == nil {
		_, err = unix.Wait4(pid, &status, 0, nil)
	}
	if err != nil || status != 0 {
		t.Errorf("status %#x, %v", status, err)
	}
}
