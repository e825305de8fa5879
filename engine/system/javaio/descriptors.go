package javaio

import (
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (o *IO) fileDescriptorNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Proc1("sync", o.sync),
		vm.Func1("getHandle", func(*vm.Thread, int32) (int64, error) { return -1, nil }), // only Windows has handles
		vm.Func1("getAppend", o.appends),
		vm.Proc1("close0", o.close),
	}
}

func (o *IO) sync(t *vm.Thread, this heap.Ref) error {
	host := o.Table.Host(bridge.Number(t, this))
	if bridge.Syscall(t, func() error { return unix.Fsync(host) }) != nil {
		return vm.Throw("java/io/SyncFailedException", "sync failed")
	}
	return nil
}

func (o *IO) appends(_ *vm.Thread, fd descriptor.FD) (bool, error) {
	if !o.Table.IsFile(fd) {
		return false, nil
	}
	flags, err := unix.FcntlInt(uintptr(o.Table.Host(fd)), unix.F_GETFL, 0)
	return err == nil && flags&unix.O_APPEND != 0, nil
}

func (o *IO) close(t *vm.Thread, this heap.Ref) error {
	fd := bridge.Number(t, this)
	vm.SetField[int32](t, this, "fd", -1)
	return o.cleanUp(t, fd, -1)
}

func (o *IO) cleanUp(t *vm.Thread, fd descriptor.FD, _ int64) error {
	return bridge.Close(t, o.Table, fd)
}

// descriptorOf is the descriptor of a stream or a RandomAccessFile.
func descriptorOf(t *vm.Thread, stream heap.Ref) (descriptor.FD, error) {
	fd := bridge.Number(t, vm.Field[heap.Ref](t, stream, "fd"))
	if fd == -1 {
		return fd, vm.Throw("java/io/IOException", "Stream Closed")
	}
	return fd, nil
}

func (o *IO) open(t *vm.Thread, stream, name heap.Ref, flags int) error {
	if name == heap.Null {
		return vm.NullPointer()
	}
	path, holder := t.Text(name), t.Keep(vm.Field[heap.Ref](t, stream, "fd"))
	if trimmed := strings.TrimRight(path, "/"); trimmed != "" {
		path = trimmed
	}
	var fd descriptor.FD
	err := bridge.Syscall(t, func() (err error) {
		var kind uint32
		if fd, kind, err = o.Table.Open(unix.AT_FDCWD, path, flags, 0o666); kind == unix.S_IFDIR {
			_ = o.Table.Release(fd) // nothing was written
			return unix.EISDIR
		}
		return err
	})
	if err != nil {
		return vm.Throw("java/io/FileNotFoundException", "%s (%s)", path, bridge.Reason(err))
	}
	vm.SetField(t, holder.Get(), "fd", fd)
	vm.SetField(t, holder.Get(), "append", flags&unix.O_APPEND != 0)
	return nil
}
