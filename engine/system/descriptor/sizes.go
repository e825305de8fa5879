package descriptor

import (
	"io"
	"math"

	"golang.org/x/sys/unix"
)

// Available is how many bytes can be read without waiting: what a pipe holds, or the rest of a file.
func (t *Table) Available(fd FD) (int32, error) {
	var stat unix.Stat_t
	if unix.Fstat(t.Host(fd), &stat) == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		if n, err := t.Pending(fd); err == nil {
			return n, nil
		}
	}
	position, err := unix.Seek(t.Host(fd), 0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	size, err := t.Size(fd)
	return int32(min(max(size-position, 0), math.MaxInt32)), err
}

// Size is the length of a file or of a block device.
func (t *Table) Size(fd FD) (int64, error) {
	var stat unix.Stat_t
	if err := unix.Fstat(t.Host(fd), &stat); err != nil || stat.Mode&unix.S_IFMT != unix.S_IFBLK {
		return stat.Size, err
	}
	size, err := unix.IoctlGetInt(t.Host(fd), unix.BLKGETSIZE64)
	return int64(size), err
}

// Pending is how many bytes a pipe, socket or terminal holds for reading.
func (t *Table) Pending(fd FD) (int32, error) {
	n, err := unix.IoctlGetUint32(t.Host(fd), unix.TIOCINQ)
	return int32(n), err
}
