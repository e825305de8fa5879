package channels

import (
	"encoding/binary"
	"unsafe"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap/mem"
)

func (c *Channels) epollNatives() []vm.Native {
	var event unix.EpollEvent
	return []vm.Native{
		vm.Constant("eventSize", int32(unsafe.Sizeof(event))),
		vm.Constant("eventsOffset", int32(unsafe.Offsetof(event.Events))),
		vm.Constant("dataOffset", int32(unsafe.Offsetof(event.Fd))),
		vm.Func0("create", func(*vm.Thread) (descriptor.FD, error) {
			host, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
			if err != nil {
				return -1, bridge.IOException(err)
			}
			return c.Table.Adopt(host), nil
		}),
		vm.Func4("ctl", func(_ *vm.Thread, epoll descriptor.FD, operation int32, fd descriptor.FD, events int32) (int32, error) {
			err := unix.EpollCtl(int(epoll), int(operation), c.Table.Host(fd), &unix.EpollEvent{Events: uint32(events), Fd: fd})
			return int32(bridge.Errno(err)), nil
		}),
		vm.Func4("wait", c.selectEvents),
	}
}

func (c *Channels) selectEvents(t *vm.Thread, epoll descriptor.FD, at bridge.Address, count, timeout int32) (int32, error) {
	events := mem.Slice[unix.EpollEvent](mem.Addr(at), int(count))
	n, err := bridge.Outside(t, func() (int, error) { return c.Table.Select(bridge.Caller(t), epoll, events, bridge.Millis(timeout)) })
	return bridge.Status[int32](n, err, bridge.IOException)
}

func (c *Channels) eventNatives() []vm.Native {
	return []vm.Native{
		vm.Func0("eventfd0", func(*vm.Thread) (descriptor.FD, error) {
			host, err := unix.Eventfd(0, unix.EFD_NONBLOCK|unix.EFD_CLOEXEC)
			if err != nil {
				return -1, bridge.IOException(err)
			}
			return c.Table.AdoptNonblocking(host), nil
		}),
		vm.Func1("set0", func(t *vm.Thread, fd descriptor.FD) (int32, error) {
			return c.send(t, fd, binary.NativeEndian.AppendUint64(nil, 1))
		}),
	}
}
