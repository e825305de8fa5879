package network

import (
	"encoding/binary"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// multicastNatives leave out source-specific membership.
func (n *Network) multicastNatives() []vm.Native {
	const unsupported = -2
	choose := func(join bool, add, drop int) int {
		if join {
			return add
		}
		return drop
	}
	return []vm.Native{
		vm.Func5("joinOrDrop4", func(t *vm.Thread, join bool, socket heap.Ref, group, via, source int32) (int32, error) {
			if source != 0 {
				return unsupported, nil
			}
			option := choose(join, unix.IP_ADD_MEMBERSHIP, unix.IP_DROP_MEMBERSHIP)
			request := unix.IPMreq{Multiaddr: bytesOf(group), Interface: bytesOf(via)}
			return 0, socketException(unix.SetsockoptIPMreq(n.host(t, socket), unix.IPPROTO_IP, option, &request))
		}),
		vm.Func5("joinOrDrop6", func(t *vm.Thread, join bool, socket, group heap.Ref, index int32, source heap.Ref) (int32, error) {
			if source != heap.Null {
				return unsupported, nil
			}
			option := choose(join, unix.IPV6_JOIN_GROUP, unix.IPV6_LEAVE_GROUP)
			request := unix.IPv6Mreq{Multiaddr: addressInArray(t, group).As16(), Interface: uint32(index)}
			return 0, socketException(unix.SetsockoptIPv6Mreq(n.host(t, socket), unix.IPPROTO_IPV6, option, &request))
		}),
		vm.Proc2("setInterface4", func(t *vm.Thread, socket heap.Ref, via int32) error {
			return socketException(unix.SetsockoptInet4Addr(n.host(t, socket), unix.IPPROTO_IP, unix.IP_MULTICAST_IF, bytesOf(via)))
		}),
		vm.Func1("getInterface4", func(t *vm.Thread, socket heap.Ref) (int32, error) {
			via, err := unix.GetsockoptInet4Addr(n.host(t, socket), unix.IPPROTO_IP, unix.IP_MULTICAST_IF)
			return int32(binary.BigEndian.Uint32(via[:])), socketException(err)
		}),
		vm.Proc2("setInterface6", func(t *vm.Thread, socket heap.Ref, index int32) error {
			return setOption(n.host(t, socket), unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF, index)
		}),
		vm.Func1("getInterface6", func(t *vm.Thread, socket heap.Ref) (int32, error) {
			return getOption(n.host(t, socket), unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF)
		}),
	}
}
