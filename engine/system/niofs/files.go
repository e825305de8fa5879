package niofs

import (
	"sync/atomic"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
)

func (fs *FS) fileNatives() []vm.Native {
	return []vm.Native{
		vm.Func3("open0", func(t *vm.Thread, path cPath, flags, mode int32) (descriptor.FD, error) {
			return fs.openAt(t, unix.AT_FDCWD, path, flags, mode)
		}),
		vm.Func4("openat0", fs.openAt),
		vm.Func1("dup", func(t *vm.Thread, fd descriptor.FD) (descriptor.FD, error) {
			return count(t, func() (descriptor.FD, error) { return fs.Table.Duplicate(fd) })
		}),
		vm.Proc1("close0", func(t *vm.Thread, fd descriptor.FD) error {
			t.Outside(func() { _ = fs.Table.Release(fd) }) // the method declares no exception
			return nil
		}),
		vm.Func3("read", func(t *vm.Thread, fd descriptor.FD, at bridge.Address, length int32) (int32, error) {
			return count(t, func() (int, error) { return fs.Table.Read(bridge.Caller(t), fd, bridge.Memory(at, length)) })
		}),
		vm.Func3("write", func(t *vm.Thread, fd descriptor.FD, at bridge.Address, length int32) (int32, error) {
			return count(t, func() (int, error) { return fs.Table.Write(bridge.Caller(t), fd, bridge.Memory(at, length)) })
		}),
	}
}

func (fs *FS) openAt(t *vm.Thread, directory descriptor.FD, path cPath, flags, mode int32) (descriptor.FD, error) {
	return count(t, func() (descriptor.FD, error) {
		fd, _, err := fs.Table.Open(directory, bridge.CString(path), int(flags), uint32(mode))
		return fd, err
	})
}

// transfer copies a file. Another thread may cancel that by setting the int at an address.
func (fs *FS) transfer(t *vm.Thread, to, from descriptor.FD, cancelled bridge.Address) error {
	return call(t, func() error {
		for buffer := make([]byte, 64<<10); ; {
			n, err := fs.Table.Read(bridge.Caller(t), from, buffer)
			if n <= 0 {
				return err
			}
			if cancelled != 0 && atomic.LoadInt32(bridge.At[int32](cancelled)) != 0 {
				return unix.ECANCELED
			}
			if _, err := fs.Table.Write(bridge.Caller(t), to, buffer[:n]); err != nil {
				return err
			}
		}
	})
}

func (fs *FS) copyNatives() []vm.Native {
	return []vm.Native{
		vm.Func3("directCopy0", func(t *vm.Thread, to, from descriptor.FD, cancelled bridge.Address) (int32, error) {
			return 0, fs.transfer(t, to, from, cancelled)
		}),
		vm.Func4("posix_fadvise", func(_ *vm.Thread, fd descriptor.FD, offset, length int64, advice int32) (int32, error) {
			return int32(bridge.Errno(unix.Fadvise(int(fd), offset, length, int(advice)))), nil
		}),
	}
}
