package niofs

import (
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func attributeNatives() []vm.Native {
	return []vm.Native{
		vm.Proc2("stat0", func(t *vm.Thread, path cPath, into heap.Ref) error { return statAt(t, unix.AT_FDCWD, path, 0, into) }),
		vm.Func2("stat0", func(t *vm.Thread, path cPath, into heap.Ref) (errno int32, _ error) {
			return int32(bridge.Errno(fillAttributes(t, into, func(stat *unix.Stat_t) error { return unix.Stat(bridge.CString(path), stat) }))), nil
		}),
		vm.Proc2("lstat0", func(t *vm.Thread, path cPath, into heap.Ref) error {
			return statAt(t, unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, into)
		}),
		vm.Proc4("fstatat0", statAt),
		vm.Proc2("fstat", func(t *vm.Thread, fd descriptor.FD, into heap.Ref) error {
			return readAttributes(t, into, func(stat *unix.Stat_t) error { return unix.Fstat(int(fd), stat) })
		}),
		vm.Func1("stat1", modeOrZero),
		vm.Proc2("statvfs0", readStoreAttributes),

		onPathAndMode("chmod0", unix.Chmod),
		vm.Proc2("fchmod", func(t *vm.Thread, fd descriptor.FD, mode int32) error {
			return call(t, func() error { return unix.Fchmod(int(fd), uint32(mode)) })
		}),
		vm.Constant("fchmodatNoFollowSupported0", false), // only recent kernels have it
		vm.Proc4("fchmodat0", func(t *vm.Thread, directory descriptor.FD, path cPath, mode, flags int32) error {
			return call(t, func() error { return unix.Fchmodat(int(directory), bridge.CString(path), uint32(mode), int(flags)) })
		}),
		vm.Proc3("chown0", ownerSetter(unix.Chown)),
		vm.Proc3("lchown0", ownerSetter(unix.Lchown)),
		vm.Proc3("fchown", func(t *vm.Thread, fd descriptor.FD, user, group int32) error {
			return call(t, func() error { return unix.Fchown(int(fd), int(user), int(group)) })
		}),
		vm.Proc3("utimes0", pathTimeSetter(0)),
		vm.Proc3("lutimes0", pathTimeSetter(unix.AT_SYMLINK_NOFOLLOW)),
		vm.Proc5("utimensat0", func(t *vm.Thread, directory descriptor.FD, path cPath, accessed, modified int64, flags int32) error {
			return setTimes(t, directory, bridge.CString(path), int(flags), time.Unix(0, accessed), time.Unix(0, modified))
		}),
		vm.Proc3("futimes", fileTimeSetter(time.UnixMicro)),
		vm.Proc3("futimens", fileTimeSetter(func(nanos int64) time.Time { return time.Unix(0, nanos) })),
	}
}

func statAt(t *vm.Thread, directory descriptor.FD, path cPath, flags int32, into heap.Ref) error {
	return readAttributes(t, into, func(stat *unix.Stat_t) error {
		return unix.Fstatat(int(directory), bridge.CString(path), stat, int(flags))
	})
}

func readAttributes(t *vm.Thread, into heap.Ref, read func(*unix.Stat_t) error) error {
	return unixException(t, fillAttributes(t, into, read))
}

// fillAttributes fails with an errno.
func fillAttributes(t *vm.Thread, into heap.Ref, read func(*unix.Stat_t) error) error {
	var stat unix.Stat_t
	kept := t.Keep(into)
	if err := bridge.Syscall(t, func() error { return read(&stat) }); err != nil {
		return err
	}
	into = kept.Get()
	vm.SetField(t, into, "st_mode", int32(stat.Mode))
	vm.SetField(t, into, "st_ino", int64(stat.Ino))
	vm.SetField(t, into, "st_dev", int64(stat.Dev))
	vm.SetField(t, into, "st_rdev", int64(stat.Rdev))
	vm.SetField(t, into, "st_nlink", int32(stat.Nlink))
	vm.SetField(t, into, "st_uid", int32(stat.Uid))
	vm.SetField(t, into, "st_gid", int32(stat.Gid))
	vm.SetField(t, into, "st_size", stat.Size)
	vm.SetField(t, into, "st_atime_sec", stat.Atim.Sec)
	vm.SetField(t, into, "st_atime_nsec", stat.Atim.Nsec)
	vm.SetField(t, into, "st_mtime_sec", stat.Mtim.Sec)
	vm.SetField(t, into, "st_mtime_nsec", stat.Mtim.Nsec)
	vm.SetField(t, into, "st_ctime_sec", stat.Ctim.Sec)
	vm.SetField(t, into, "st_ctime_nsec", stat.Ctim.Nsec)
	return nil
}

func modeOrZero(t *vm.Thread, path cPath) (int32, error) {
	var stat unix.Stat_t
	if bridge.Syscall(t, func() error { return unix.Stat(bridge.CString(path), &stat) }) != nil {
		return 0, nil
	}
	return int32(stat.Mode), nil
}

func readStoreAttributes(t *vm.Thread, path cPath, into heap.Ref) error {
	var stat unix.Statfs_t
	kept := t.Keep(into)
	if err := call(t, func() error { return unix.Statfs(bridge.CString(path), &stat) }); err != nil {
		return err
	}
	vm.SetField(t, kept.Get(), "f_frsize", stat.Frsize)
	vm.SetField(t, kept.Get(), "f_blocks", int64(stat.Blocks))
	vm.SetField(t, kept.Get(), "f_bfree", int64(stat.Bfree))
	vm.SetField(t, kept.Get(), "f_bavail", int64(stat.Bavail))
	return nil
}

func ownerSetter(chown func(string, int, int) error) func(*vm.Thread, cPath, int32, int32) error {
	return func(t *vm.Thread, path cPath, user, group int32) error {
		return call(t, func() error { return chown(bridge.CString(path), int(user), int(group)) })
	}
}

func setTimes(t *vm.Thread, directory descriptor.FD, path string, flags int, accessed, modified time.Time) error {
	times := []unix.Timespec{
		{Sec: accessed.Unix(), Nsec: int64(accessed.Nanosecond())},
		{Sec: modified.Unix(), Nsec: int64(modified.Nanosecond())},
	}
	return call(t, func() error { return unix.UtimesNanoAt(int(directory), path, times, flags) })
}

func pathTimeSetter(flags int) func(*vm.Thread, cPath, int64, int64) error {
	return func(t *vm.Thread, path cPath, accessed, modified int64) error {
		return setTimes(t, unix.AT_FDCWD, bridge.CString(path), flags, time.UnixMicro(accessed), time.UnixMicro(modified))
	}
}

// fileTimeSetter goes through /proc, as unix.Futimes does, which has no form for nanoseconds.
func fileTimeSetter(instant func(int64) time.Time) func(*vm.Thread, descriptor.FD, int64, int64) error {
	return func(t *vm.Thread, fd descriptor.FD, accessed, modified int64) error {
		return setTimes(t, unix.AT_FDCWD, "/proc/self/fd/"+strconv.Itoa(int(fd)), 0, instant(accessed), instant(modified))
	}
}

func extendedAttributeNatives() []vm.Native {
	return []vm.Native{
		vm.Func4("fgetxattr0", func(t *vm.Thread, fd descriptor.FD, name, value bridge.Address, length int32) (int32, error) {
			return count(t, func() (int, error) {
				return unix.Fgetxattr(int(fd), bridge.CString(name), bridge.Memory(value, length))
			})
		}),
		vm.Proc4("fsetxattr0", func(t *vm.Thread, fd descriptor.FD, name, value bridge.Address, length int32) error {
			return call(t, func() error { return unix.Fsetxattr(int(fd), bridge.CString(name), bridge.Memory(value, length), 0) })
		}),
		vm.Proc2("fremovexattr0", func(t *vm.Thread, fd descriptor.FD, name bridge.Address) error {
			return call(t, func() error { return unix.Fremovexattr(int(fd), bridge.CString(name)) })
		}),
		vm.Func3("flistxattr", func(t *vm.Thread, fd descriptor.FD, names bridge.Address, length int32) (int32, error) {
			return count(t, func() (int, error) { return unix.Flistxattr(int(fd), bridge.Memory(names, length)) })
		}),
	}
}
