package javaio

import (
	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// preferencesNatives report failures as errnos.
func (o *IO) preferencesNatives() []vm.Native {
	return []vm.Native{
		vm.Func2("chmod", func(t *vm.Thread, name heap.Ref, mode int32) (int32, error) {
			path := t.Text(name)
			return int32(bridge.Errno(bridge.Syscall(t, func() error { return unix.Chmod(path, uint32(mode)) }))), nil
		}),
		vm.Func3("lockFile0", o.lockFile),
		vm.Func1("unlockFile0", func(_ *vm.Thread, fd descriptor.FD) (int32, error) {
			return int32(bridge.Errno(o.Table.Release(fd))), nil
		}),
	}
}

// lockFile gives a descriptor or zero, and an errno.
func (o *IO) lockFile(t *vm.Thread, name heap.Ref, mode int32, shared bool) (heap.Ref, error) {
	path, flags, lock := t.Text(name), unix.O_WRONLY|unix.O_CREAT, unix.Flock_t{Type: unix.F_WRLCK}
	if shared {
		flags, lock.Type = unix.O_RDONLY, unix.F_RDLCK
	}
	locked, err := bridge.Outside(t, func() (descriptor.FD, error) {
		fd, _, err := o.Table.Open(unix.AT_FDCWD, path, flags, uint32(mode))
		if err != nil {
			return 0, err
		}
		if err := unix.FcntlFlock(uintptr(fd), unix.F_SETLK, &lock); err != nil {
			_ = o.Table.Release(fd) // nothing was written
			return 0, err
		}
		return fd, nil
	})
	return build.Numbers([]int32{locked, int32(bridge.Errno(err))})(t)
}
