package network

import (
	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// inheritedNatives let System.inheritedChannel find that stdin is no socket. One that is cannot be used.
func (n *Network) inheritedNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Func1("dup", func(_ *vm.Thread, fd descriptor.FD) (descriptor.FD, error) {
			duplicate, err := n.Table.Duplicate(fd)
			return duplicate, bridge.IOException(err)
		}),
		vm.Func2("open0", func(t *vm.Thread, path heap.Ref, _ int32) (descriptor.FD, error) {
			fd, _, err := n.Table.Open(unix.AT_FDCWD, t.Text(path), unix.O_RDWR, 0) // it is only ever /dev/null
			return fd, bridge.IOException(err)
		}),
		vm.Proc1("close0", func(_ *vm.Thread, fd descriptor.FD) error { return bridge.IOException(n.Table.Release(fd)) }),
		vm.Func1("soType0", func(_ *vm.Thread, fd descriptor.FD) (int32, error) {
			if kind, err := unix.GetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_TYPE); err == nil {
				return int32(kind), nil
			}
			return -1, nil
		}),
	}
}
