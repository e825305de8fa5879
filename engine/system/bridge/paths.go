package bridge

import (
	"errors"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// RealPath is C's realpath.
func RealPath(path string) (string, error) {
	// The kernel's verdict comes first, as EvalSymlinks reports a loop without its errno.
	if err := unix.Access(path, unix.F_OK); err != nil {
		return "", err
	}
	if !strings.HasPrefix(path, "/") {
		directory, err := unix.Getwd()
		if err != nil {
			return "", err
		}
		path = directory + "/" + path
	}
	return filepath.EvalSymlinks(path)
}

// ReadNames reads a directory's next entries, without "." and "..". It gives none at the end.
func ReadNames(directory int) (names []string, err error) {
	var entries [8192]byte
	for len(names) == 0 {
		n, err := unix.Getdents(directory, entries[:])
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if n <= 0 {
			return nil, err
		}
		_, _, names = unix.ParseDirent(entries[:n], -1, nil)
	}
	return names, nil
}
