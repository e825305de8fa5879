package network

import (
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
	return bridge.Status[int32](count, err, bridge.OfDatagrams(socketException))
}

func (n *Network) send(t *vm.Thread, socket heap.Ref, at bridge.Address, length int32, target bridge.Address, targetSize int32) (int32, error) {
	count, err := bridge.Call(t, n.Table, socket, unix.POLLOUT, func(host int) (int, error) {
		count, _, errno := unix.Syscall6(unix.SYS_SENDTO, uintptr(host), uintptr(at), uintptr(min(length, largestDatagram)), 0,
			uintptr(target), uintptr(targetSize))
		return outcome(count, errno)
	})
	return bridge.Status[int32](count, err, bridge.OfDatagrams(socketException))
}
