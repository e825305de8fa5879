package startup

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/heap/flat"
	"actorjvm/heap/mem"
)

// A file is the magic with its version, the checksum of all that follows it, the key's length, the key,
// padding to eight bytes, and the tables. A file without tables records, for an hour, that making them has failed.
const (
	magic      = "ajvmsn01"
	checksumAt = len(magic)
	checkedAt  = checksumAt + 4

	suffix = ".snapshot"
	// draftName is also the lock: only the process that has it locked writes to the cache.
	draftName = "draft"
	// draftSize is more than any snapshot takes. It is claimed first, so that a full disk costs no work.
	draftSize = 12 << 20
	// writeSize keeps the kernel from caching the file in large folios, which a later fault would map whole.
	writeSize = 64 << 10
	// maxCacheSize bounds the bytes of all the files.
	maxCacheSize = 96 << 20
)

// Cache is a directory of snapshots, which any number of processes may share.
type Cache string

// File is a mapped snapshot.
type File struct{ data, tables []byte }

// Tables is nil if the file only records a failure.
func (f *File) Tables() *flat.Reader {
	if len(f.tables) == 0 {
		return nil
	}
	return flat.NewReader(f.tables)
}

// Shed stops the pages that have been read from counting as the process's. They come back when they are read again.
func (f *File) Shed() {
	_ = unix.Madvise(f.data, unix.MADV_DONTNEED) // it only saves memory
}

// Close unmaps the file.
func (f *File) Close() error { return unix.Munmap(f.data) }

func (c Cache) path(key Key) string {
	return filepath.Join(string(c), fmt.Sprintf("%08x%s", crc32.ChecksumIEEE([]byte(key)), suffix))
}

func (k Key) encoded() []byte {
	data := append(binary.NativeEndian.AppendUint32(nil, uint32(len(k))), k...)
	return append(data, make([]byte, mem.RoundUp(checkedAt+len(data), 8)-checkedAt-len(data))...)
}

var errBusy = errors.New("another process is writing to the cache")

// Get maps the snapshot with a key, after having it made if the cache has none that is sound.
// It waits only so long for another process that is writing.
func (c Cache) Get(key Key, patience time.Duration, makeTables func() []byte) (*File, error) {
	const betweenTries = 10 * time.Millisecond
	for deadline := time.Now().Add(patience); ; time.Sleep(betweenTries) {
		if file, err := c.open(key); err == nil {
			return file, nil
		}
		if err := c.add(key, makeTables); err == nil {
			return c.open(key)
		} else if !errors.Is(err, errBusy) || !time.Now().Before(deadline) {
			return nil, err
		}
	}
}

// private reports whether only the user can have written a file. A snapshot is trusted like code.
func private(status *unix.Stat_t) bool {
	return int(status.Uid) == os.Geteuid() && status.Mode&unix.S_IFMT == unix.S_IFREG && status.Mode&0o022 == 0
}

func (c Cache) open(key Key) (_ *File, err error) {
	path, head := c.path(key), key.encoded()
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, unix.Close(fd)) }()
	var status unix.Stat_t
	if err := unix.Fstat(fd, &status); err != nil || !private(&status) || int(status.Size) < checkedAt+len(head) {
		return nil, errors.Join(err, fmt.Errorf("%s is too short, or not the user's alone", path))
	}
	data, err := unix.Mmap(fd, 0, int(status.Size), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_POPULATE)
	if err != nil {
		return nil, err
	}
	tables, keyed := bytes.CutPrefix(data[checkedAt:], head)
	old := time.Since(time.Unix(status.Mtim.Unix())) > time.Hour
	if !keyed || old && len(tables) == 0 || string(data[:checksumAt]) != magic || binary.NativeEndian.Uint32(data[checksumAt:]) != crc32.ChecksumIEEE(data[checkedAt:]) {
		return nil, errors.Join(fmt.Errorf("%s is stale or damaged", path), unix.Munmap(data))
	}
	if now := time.Now(); old {
		_ = os.Chtimes(path, now, now) // at worst it is trimmed too soon
	}
	return &File{data, tables}, nil
}

func (c Cache) add(key Key, makeTables func() []byte) (err error) {
	draft, err := c.lockDraft()
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(draft.Name()))
		}
		err = errors.Join(err, draft.Close())
	}()
	if err := unix.Fallocate(int(draft.Fd()), 0, 0, draftSize); err != nil && !errors.Is(err, unix.EOPNOTSUPP) {
		return err
	}
	checked := append(key.encoded(), makeTables()...)
	data := append(binary.NativeEndian.AppendUint32([]byte(magic), crc32.ChecksumIEEE(checked)), checked...)
	for piece := range slices.Chunk(data, writeSize) {
		if _, err := draft.Write(piece); err != nil {
			return err
		}
	}
	if err := draft.Truncate(int64(len(data))); err != nil {
		return err
	}
	c.trim(maxCacheSize - int64(len(data)))
	return os.Rename(draft.Name(), c.path(key))
}

// lockDraft takes over any draft that a killed process has left.
func (c Cache) lockDraft() (*os.File, error) {
	if err := os.MkdirAll(string(c), 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(string(c), draftName)
	draft, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	var opened, named unix.Stat_t
	fd := int(draft.Fd())
	switch err = errors.Join(unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB), unix.Fstat(fd, &opened)); {
	// Its last holder may have renamed it between the opening and the locking.
	case errors.Is(err, unix.EWOULDBLOCK), err == nil && (unix.Stat(path, &named) != nil || opened.Ino != named.Ino):
		err = errBusy
	case err == nil && !private(&opened):
		err = fmt.Errorf("%s is not the user's alone", path)
	}
	if err != nil {
		return nil, errors.Join(err, draft.Close())
	}
	return draft, nil
}

// trim removes the snapshots that were used longest ago. What it fails to remove, it tries again the next time.
func (c Cache) trim(room int64) {
	const leastOnDisk = 4 << 10
	entries, _ := os.ReadDir(string(c))
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == suffix {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if room -= max(file.Size(), leastOnDisk); room < 0 {
			_ = os.Remove(filepath.Join(string(c), file.Name()))
		}
	}
}
