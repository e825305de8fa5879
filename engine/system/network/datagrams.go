package network

import (
	"encoding/binary"
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const largestDatagram = 1 << 16

func (n *Network) datagramNatives() []vm.Native {
	return []vm.Native{
		vm.Func5("receive0", n.receive),
		vm.Func5("send0", n.send),
		vm.Proc2("disconnect0", func(t *vm.Thread, socket heap.Ref, _ bool) error {
			var nowhere unix.RawSockaddrInet6 // its family is AF_UNSPEC
			_, _, errno := unix.Syscall(unix.SYS_CONNECT, uintptr(n.host(t, socket)), uintptr(unsafe.Pointer(&nowhere)), unix.SizeofSockaddrInet6)
			_, err := outcome(0, errno)
			return socketException(err)
		}),
	}
}

// outcome is the result of a raw system call. The library hands over a struct sockaddr, which package unix cannot take.
func outcome(result uintptr, errno unix.Errno) (int, error) {
	if errno != 0 {
		return 0, errno
	}
	return int(result), nil
}

func (n *Network) receive(t *vm.Thread, socket heap.Ref, at bridge.Address, length int32, sender bridge.Address, connected bool) (int32, error) {
	count, err := bridge.Call(t, n.Table, socket, unix.POLLIN, func(host int) (int, error) {
		room := uint32(unix.SizeofSockaddrInet6)
		count, _, errno := unix.Syscall6(unix.SYS_RECVFROM, uintptr(host), uintptr(at), uintptr(min(length, largestDatagram)), 0,
			uintptr(sender), uintptr(unsafe.Pointer(&room)))
		if errno == unix.ECONNREFUSED && !connected {
			errno = unix.EINTR // it is about an earlier send, so try again
		}
		return outcome(count, errno)
	})
	return bridge.Status[int32](count, err, datagramException)
}

func (n *Network) send(t *vm.Thread, socket heap.Ref, at bridge.Address, length int32, target bridge.Address, targetSize int32) (int32, error) {
	count, err := bridge.Call(t, n.Table, socket, unix.POLLOUT, func(host int) (int, error) {
		count, _, errno := unix.Syscall6(unix.SYS_SENDTO, uintptr(host), uintptr(at), uintptr(min(length, largestDatagram)), 0,
			uintptr(target), uintptr(targetSize))
		return outcome(count, errno)
	})
	return bridge.Status[int32](count, err, datagramException)
}

func datagramException(err error) error {
	if errors.Is(err, unix.ECONNREFUSED) {
		return vm.Throw("java/net/PortUnreachableException", "")
	}
	return socketException(err)
}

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
