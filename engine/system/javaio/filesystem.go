package javaio

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func fileSystemNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Func2("canonicalize0", canonicalize),
		fromStat("getBooleanAttributes0", attributeBits),
		fromStat("getLastModifiedTime", func(s *unix.Stat_t) int64 { return time.Unix(s.Mtim.Unix()).UnixMilli() }),
		fromStat("getLength", func(s *unix.Stat_t) int64 { return s.Size }),
		vm.Func3("checkAccess", func(t *vm.Thread, _, file heap.Ref, access int32) (bool, error) {
			return succeeds(t, file, func(path string) error { return unix.Access(path, uint32(access)) })
		}),
		vm.Func5("setPermission", setPermission),
		vm.Func2("setReadOnly", func(t *vm.Thread, this, file heap.Ref) (bool, error) {
			return setPermission(t, this, file, unix.W_OK, false, false)
		}),
		vm.Func2("createFileExclusively", createExclusively),
		vm.Func2("delete0", func(t *vm.Thread, _, file heap.Ref) (bool, error) { return succeeds(t, file, os.Remove) }),
		vm.Func2("list", list),
		vm.Func2("createDirectory", func(t *vm.Thread, _, file heap.Ref) (bool, error) {
			return succeeds(t, file, func(path string) error { return unix.Mkdir(path, 0o777) })
		}),
		vm.Func3("rename0", rename),
		vm.Func3("setLastModifiedTime", func(t *vm.Thread, _, file heap.Ref, millis int64) (bool, error) {
			return succeeds(t, file, func(path string) error { return os.Chtimes(path, time.Time{}, time.UnixMilli(millis)) })
		}),
		vm.Func3("getSpace", space),
		vm.Func2("getNameMax0", longestName),
	}
}

func pathOf(t *vm.Thread, file heap.Ref) string { return t.Text(vm.Field[heap.Ref](t, file, "path")) }

// succeeds makes a call on a File's path. java.io.File has no way to say why one failed.
func succeeds(t *vm.Thread, file heap.Ref, call func(path string) error) (bool, error) {
	if file == heap.Null {
		return false, vm.NullPointer()
	}
	path := pathOf(t, file)
	return bridge.Syscall(t, func() error { return call(path) }) == nil, nil
}

// fromStat declares a native that gives zero for a missing file.
func fromStat[R int32 | int64](name string, extract func(*unix.Stat_t) R) vm.Native {
	return vm.Func2(name, func(t *vm.Thread, _, file heap.Ref) (R, error) {
		var stat unix.Stat_t
		if found, err := succeeds(t, file, func(path string) error { return unix.Stat(path, &stat) }); !found {
			return 0, err
		}
		return extract(&stat), nil
	})
}

func attributeBits(stat *unix.Stat_t) int32 {
	const exists, regular, directory = 1, 2, 4
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return exists | regular
	case unix.S_IFDIR:
		return exists | directory
	}
	return exists
}

func canonicalize(t *vm.Thread, _, name heap.Ref) (heap.Ref, error) {
	path := t.Text(name)
	canonical, err := bridge.Outside(t, func() (string, error) { return resolveExisting(path) })
	if err != nil {
		return heap.Null, bridge.IOException(err)
	}
	return t.NewString(canonical)
}

// resolveExisting resolves the longest prefix of an absolute path that exists, and cleans the rest as text.
func resolveExisting(path string) (string, error) {
	for end := len(path); end > 0; end-- {
		if end < len(path) && path[end] != '/' {
			continue
		}
		resolved, err := bridge.RealPath(path[:end])
		if err == nil {
			return filepath.Join(resolved, path[end:]), nil
		}
		if errno := bridge.Errno(err); end < len(path) && errno != unix.ENOENT && errno != unix.ENOTDIR && errno != unix.EACCES {
			return "", err
		}
	}
	return filepath.Clean(path), nil
}

func setPermission(t *vm.Thread, _, file heap.Ref, access int32, enable, ownerOnly bool) (bool, error) {
	bits := uint32(access) * 0o111
	if ownerOnly {
		bits &= 0o700
	}
	return succeeds(t, file, func(path string) error {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil {
			return err
		}
		if enable {
			return unix.Chmod(path, stat.Mode|bits)
		}
		return unix.Chmod(path, stat.Mode&^bits)
	})
}

func createExclusively(t *vm.Thread, _, name heap.Ref) (bool, error) {
	path := t.Text(name)
	err := bridge.Syscall(t, func() error {
		fd, err := unix.Open(path, unix.O_RDWR|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o666)
		if err != nil {
			return err
		}
		return unix.Close(fd)
	})
	if errors.Is(err, unix.EEXIST) || path == "/" {
		return false, nil
	}
	return err == nil, bridge.IOException(err)
}

func list(t *vm.Thread, _, file heap.Ref) (heap.Ref, error) {
	var names []string
	listed, err := succeeds(t, file, func(path string) error {
		directory, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY, 0)
		if err != nil {
			return err
		}
		names, err = directory.Readdirnames(-1)
		return errors.Join(err, directory.Close())
	})
	if !listed {
		return heap.Null, err
	}
	return build.Strings(names)(t)
}

func rename(t *vm.Thread, _, from, to heap.Ref) (bool, error) {
	if to == heap.Null {
		return false, vm.NullPointer()
	}
	target := pathOf(t, to)
	return succeeds(t, from, func(path string) error { return unix.Rename(path, target) })
}

func space(t *vm.Thread, _, file heap.Ref, which int32) (int64, error) {
	var stat unix.Statfs_t
	if found, err := succeeds(t, file, func(path string) error { return unix.Statfs(path, &stat) }); !found {
		return 0, err
	}
	// The order of FileSystem.SPACE_TOTAL, SPACE_FREE and SPACE_USABLE.
	return int64([...]uint64{stat.Blocks, stat.Bfree, stat.Bavail}[which]) * stat.Frsize, nil
}

func longestName(t *vm.Thread, _, directory heap.Ref) (int64, error) {
	var stat unix.Statfs_t
	if path := t.Text(directory); bridge.Syscall(t, func() error { return unix.Statfs(path, &stat) }) != nil {
		return unix.NAME_MAX, nil
	}
	return stat.Namelen, nil
}
