package channels

import (
	"errors"
	"io"
	"math"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (c *Channels) fileNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("init"),
		vm.Constant("canTransferToFromOverlappedMap0", true),
		vm.Func4("pread0", func(t *vm.Thread, file heap.Ref, at bridge.Address, length int32, position int64) (int32, error) {
			n, err := c.onFile(t, file, func(host int) (int, error) { return unix.Pread(host, bridge.Memory(at, length), position) })
			return int32(orEOF(n)), err
		}),
		vm.Func4("pwrite0", func(t *vm.Thread, file heap.Ref, at bridge.Address, length int32, position int64) (int32, error) {
			n, err := c.onFile(t, file, func(host int) (int, error) { return unix.Pwrite(host, bridge.Memory(at, length), position) })
			return int32(n), err
		}),
		vm.Func2("force0", c.force),
		vm.Func2("seek0", c.seek),
		vm.Func2("truncate0", func(t *vm.Thread, file heap.Ref, size int64) (int32, error) {
			_, err := c.onFile(t, file, func(host int) (int, error) { return 0, unix.Ftruncate(host, size) })
			return 0, err
		}),
		vm.Func1("size0", func(t *vm.Thread, file heap.Ref) (int64, error) {
			size, err := c.Table.Size(bridge.Number(t, file))
			return size, bridge.IOException(err)
		}),
		vm.Func5("lock0", c.lock),
		vm.Proc3("release0", func(t *vm.Thread, file heap.Ref, position, size int64) error {
			_, err := c.onFile(t, file, func(host int) (int, error) { return 0, setLock(host, unix.F_UNLCK, position, size) })
			return err
		}),
		vm.Func5("transferTo0", func(t *vm.Thread, from heap.Ref, position, count int64, to heap.Ref, _ bool) (int64, error) {
			return c.transferTo(t, heap.Null, from, position, count, to)
		}),
		vm.Func5("transferFrom0", c.transferFrom),
		vm.Func1("setDirect0", c.setDirect),
		vm.Proc1("close0", func(t *vm.Thread, file heap.Ref) error { return c.close(t, bridge.Number(t, file)) }),
		vm.Proc1("closeIntFD", c.close),
		vm.Proc1("preClose0", func(t *vm.Thread, file heap.Ref) error {
			_, err := c.outside(t, file, func(_ descriptor.Caller, fd descriptor.FD) (int, error) { return 0, c.Table.Sever(fd) })
			return bridge.IOException(err)
		}),
		vm.Proc2("dup0", func(t *vm.Thread, from, onto heap.Ref) error {
			return bridge.IOException(c.Table.Replace(bridge.Number(t, onto), bridge.Number(t, from)))
		}),
	}
}

func (c *Channels) onFile(t *vm.Thread, file heap.Ref, syscall func(host int) (int, error)) (int, error) {
	n, err := bridge.Call(t, c.Table, file, 0, syscall)
	return n, bridge.IOException(err)
}

func (c *Channels) close(t *vm.Thread, fd descriptor.FD) error { return bridge.Close(t, c.Table, fd) }

func (c *Channels) force(t *vm.Thread, file heap.Ref, metadata bool) (int32, error) {
	flush := unix.Fdatasync
	if metadata {
		flush = unix.Fsync
	}
	_, err := c.onFile(t, file, func(host int) (int, error) { return 0, flush(host) })
	return 0, err
}

// seek only asks for the position if it is given a negative one.
func (c *Channels) seek(t *vm.Thread, file heap.Ref, position int64) (int64, error) {
	whence := io.SeekStart
	if position < 0 {
		position, whence = 0, io.SeekCurrent
	}
	position, err := unix.Seek(c.Table.Host(bridge.Number(t, file)), position, whence)
	return position, bridge.IOException(err)
}

func setLock(host int, kind int16, position, size int64) error {
	if size == math.MaxInt64 {
		size = 0 // to the end, however far that moves
	}
	// A lock of the process's would not keep out its other VMs.
	return unix.FcntlFlock(uintptr(host), unix.F_OFD_SETLK, &unix.Flock_t{Type: kind, Start: position, Len: size})
}

// lock tries again and again, because nothing could end a wait inside the kernel.
func (c *Channels) lock(t *vm.Thread, file heap.Ref, blocking bool, position, size int64, shared bool) (int32, error) {
	const noLock, locked, interrupted = -1, 0, 2 // as FileDispatcher names them
	const retry = 5 * time.Millisecond
	kind := int16(unix.F_WRLCK)
	if shared {
		kind = unix.F_RDLCK
	}
	result, err := c.outside(t, file, func(caller descriptor.Caller, fd descriptor.FD) (int, error) {
		for {
			if err := setLock(c.Table.Host(fd), kind, position, size); !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EACCES) {
				return locked, err
			}
			if !blocking {
				return noLock, nil
			}
			if c.Table.Sleep(caller, retry) != nil {
				return interrupted, nil
			}
		}
	})
	return int32(result), bridge.IOException(err)
}

// setDirect gives the alignment that direct I/O needs.
func (c *Channels) setDirect(t *vm.Thread, file heap.Ref) (int32, error) {
	alignment, err := c.onFile(t, file, func(host int) (int, error) {
		flags, err := unix.FcntlInt(uintptr(host), unix.F_GETFL, 0)
		if err == nil {
			_, err = unix.FcntlInt(uintptr(host), unix.F_SETFL, flags|unix.O_DIRECT)
		}
		var stat unix.Statfs_t
		if err == nil {
			err = unix.Fstatfs(host, &stat)
		}
		return int(stat.Frsize), err
	})
	return int32(alignment), err
}

// fillKeyArray is fillKey for an array of the two numbers.
func (c *Channels) fillKeyArray(t *vm.Thread, file, key heap.Ref) error {
	stat, err := c.stat(t, file)
	vm.SetElement(t, key, 0, int64(stat.Dev))
	vm.SetElement(t, key, 1, int64(stat.Ino))
	return err
}

func (c *Channels) stat(t *vm.Thread, file heap.Ref) (stat unix.Stat_t, err error) {
	err = unix.Fstat(c.Table.Host(bridge.Number(t, file)), &stat)
	return stat, bridge.IOException(err)
}

func (c *Channels) fillKey(t *vm.Thread, key, file heap.Ref) error {
	stat, err := c.stat(t, file)
	vm.SetField(t, key, "st_dev", int64(stat.Dev))
	vm.SetField(t, key, "st_ino", int64(stat.Ino))
	return err
}

func (c *Channels) fileChannelNatives() []vm.Native {
	const longestSendfile = 0x7ffff000
	return []vm.Native{
		vm.Constant("initIDs", int64(unix.Getpagesize())),
		vm.Constant[int32]("maxDirectTransferSize0", longestSendfile),
		vm.Func5("map0", func(t *vm.Thread, channel heap.Ref, mode int32, position, length int64, synchronous bool) (bridge.Address, error) {
			return c.mapFile(t, vm.Field[heap.Ref](t, channel, "fd"), mode, position, length, synchronous)
		}),
		vm.Func2("unmap0", c.unmap),
		vm.Func5("transferTo0", c.transferTo),
	}
}

func (c *Channels) transferTo(t *vm.Thread, _, from heap.Ref, position, count int64, to heap.Ref) (int64, error) {
	if c.Table.Writer(bridge.Number(t, to)) != nil {
		return bridge.UnsupportedCase, nil
	}
	source := c.Table.Host(bridge.Number(t, from))
	n, err := bridge.Call(t, c.Table, to, unix.POLLOUT, func(host int) (int, error) {
		return unix.Sendfile(host, source, &position, int(count))
	})
	if errors.Is(err, unix.EINVAL) {
		return bridge.UnsupportedCase, nil
	}
	return bridge.Status[int64](n, err, bridge.IOException)
}

// transferFrom copies between files inside the kernel. Where that cannot be done, the library copies by itself.
func (c *Channels) transferFrom(t *vm.Thread, from, to heap.Ref, position, count int64, _ bool) (int64, error) {
	source := c.Table.Host(bridge.Number(t, from))
	n, err := bridge.Call(t, c.Table, to, 0, func(host int) (int, error) {
		return unix.CopyFileRange(source, nil, host, &position, int(count), 0)
	})
	switch bridge.Errno(err) {
	case unix.EBADF, unix.EINVAL, unix.EXDEV, unix.ENOSYS, unix.EOPNOTSUPP:
		return bridge.UnsupportedCase, nil
	}
	return bridge.Status[int64](n, err, bridge.IOException)
}

// unixFileNatives are those that the dispatcher's superclass, in later releases, does not share with JDK 17.
func (c *Channels) unixFileNatives() []vm.Native {
	return []vm.Native{
		vm.Constant("allocationGranularity0", int64(unix.Getpagesize())),
		vm.Func5("map0", c.mapFile),
		vm.Func1("available0", func(t *vm.Thread, file heap.Ref) (int32, error) {
			n, err := c.Table.Available(bridge.Number(t, file))
			return n, bridge.IOException(err)
		}),
		vm.Func1("isOther0", func(t *vm.Thread, file heap.Ref) (bool, error) {
			stat, err := c.stat(t, file)
			kind := stat.Mode & unix.S_IFMT
			return kind != unix.S_IFREG && kind != unix.S_IFDIR && kind != unix.S_IFLNK, err
		}),
	}
}
