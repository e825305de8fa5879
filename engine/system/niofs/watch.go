package niofs

import (
	"errors"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (fs *FS) watchNatives() []vm.Native {
	return []vm.Native{
		vm.Constant[int32]("eventSize", unix.SizeofInotifyEvent),
		vm.Func0("eventOffsets", build.Numbers([]int32{0, 4, 8, 12, 16})), // of wd, mask, cookie, len and name in struct inotify_event
		vm.Func0("inotifyInit", func(t *vm.Thread) (descriptor.FD, error) {
			host, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
			if err != nil {
				return -1, unixException(t, err)
			}
			return fs.Table.AdoptNonblocking(host), nil
		}),
		vm.Func3("inotifyAddWatch", func(t *vm.Thread, fd descriptor.FD, path cPath, mask int32) (int32, error) {
			return count(t, func() (int, error) { return unix.InotifyAddWatch(int(fd), bridge.CString(path), uint32(mask)) })
		}),
		vm.Proc2("inotifyRmWatch", func(t *vm.Thread, fd descriptor.FD, watch int32) error {
			_, err := unix.InotifyRmWatch(int(fd), uint32(watch))
			return unixException(t, err)
		}),
		vm.Proc2("configureBlocking", func(t *vm.Thread, fd descriptor.FD, blocking bool) error {
			return unixException(t, fs.Table.SetBlocking(fd, blocking))
		}),
		vm.Proc1("socketpair", fs.socketPair),
		vm.Func2("poll", func(t *vm.Thread, first, second descriptor.FD) (int32, error) {
			return count(t, func() (int, error) { return fs.awaitEither(bridge.Caller(t), first, second) })
		}),
	}
}

func (fs *FS) socketPair(t *vm.Thread, into heap.Ref) error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return unixException(t, err)
	}
	for i, host := range pair {
		vm.SetElement(t, into, int32(i), fs.Table.AdoptNonblocking(host))
	}
	return nil
}

// awaitEither counts the readable ones of two descriptors, once there is any.
func (fs *FS) awaitEither(caller descriptor.Caller, first, second descriptor.FD) (n int, err error) {
	host, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return 0, err
	}
	both := fs.Table.Adopt(host)
	defer func() { err = errors.Join(err, fs.Table.Release(both)) }()
	for _, fd := range [...]descriptor.FD{first, second} {
		if err := unix.EpollCtl(host, unix.EPOLL_CTL_ADD, int(fd), &unix.EpollEvent{Events: unix.EPOLLIN}); err != nil {
			return 0, err
		}
	}
	return fs.Table.Select(caller, both, make([]unix.EpollEvent, 2), descriptor.Forever)
}
