package network

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func platformNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Func0("isIPv6Available0", useIPv6),
		vm.Constant("isReusePortAvailable0", true),
		vm.Constant[int32]("isExclusiveBindAvailable", -1),
		vm.Constant("shouldSetBothIPv4AndIPv6Options0", true),
		vm.Constant("shouldShutdownWriteBeforeClose0", false),
		vm.Constant("canIPv6SocketJoinIPv4Group0", true),
		vm.Constant("canJoin6WithIPv4Group0", false),
		vm.Constant("canUseIPv6OptionsWithIPv4LocalAddress0", true),
		vm.Constant[int16]("pollinValue", unix.POLLIN),
		vm.Constant[int16]("polloutValue", unix.POLLOUT),
		vm.Constant[int16]("pollerrValue", unix.POLLERR),
		vm.Constant[int16]("pollhupValue", unix.POLLHUP),
		vm.Constant[int16]("pollnvalValue", unix.POLLNVAL),
		vm.Constant[int16]("pollconnValue", unix.POLLOUT),
	}
}

func (n *Network) socketNatives() []vm.Native {
	return []vm.Native{
		vm.Func4("socket0", n.inetSocket),
		vm.Proc5("bind0", func(t *vm.Thread, socket heap.Ref, ipv6, _ bool, address heap.Ref, port int32) error {
			to, err := socketAddress(t, ipv6, address, port)
			if err != nil {
				return err
			}
			return socketException(unix.Bind(n.host(t, socket), to))
		}),
		vm.Proc2("listen", func(t *vm.Thread, socket heap.Ref, backlog int32) error {
			return socketException(unix.Listen(n.host(t, socket), int(backlog)))
		}),
		vm.Func4("connect0", func(t *vm.Thread, ipv6 bool, socket, address heap.Ref, port int32) (int32, error) {
			to, err := socketAddress(t, ipv6, address, port)
			if err != nil {
				return 0, err
			}
			return n.connect(t, socket, to)
		}),
		vm.Func2("pollConnect", n.pollConnect),
		vm.Func3("accept", n.acceptor(newSocketAddress)),
		vm.Proc2("shutdown", func(t *vm.Thread, socket heap.Ref, how int32) error {
			if err := unix.Shutdown(n.host(t, socket), int(how)); !errors.Is(err, unix.ENOTCONN) {
				return socketException(err)
			}
			return nil
		}),
		vm.Func1("localPort", n.portFrom(unix.Getsockname)),
		vm.Func1("remotePort", n.portFrom(unix.Getpeername)),
		vm.Func1("localInetAddress", n.addressFrom(unix.Getsockname)),
		vm.Func1("remoteInetAddress", n.addressFrom(unix.Getpeername)),
		vm.Func3("poll", n.poll),
		vm.Func1("available", func(t *vm.Thread, socket heap.Ref) (int32, error) {
			count, err := n.Table.Pending(bridge.Number(t, socket))
			return count, socketException(err)
		}),
		vm.Func2("sendOOB", func(t *vm.Thread, socket heap.Ref, b int8) (int32, error) {
			sent, err := bridge.Call(t, n.Table, socket, unix.POLLOUT, func(host int) (int, error) {
				return 1, unix.Send(host, []byte{byte(b)}, unix.MSG_OOB)
			})
			return bridge.Status[int32](sent, err, bridge.IOException)
		}),
	}
}

const socketFlags = unix.SOCK_NONBLOCK | unix.SOCK_CLOEXEC

type setting struct{ level, name, value int }

func (n *Network) socket(family, kind int, settings ...setting) (descriptor.FD, error) {
	host, err := unix.Socket(family, kind|socketFlags, 0)
	if err != nil {
		return -1, socketException(err)
	}
	for _, s := range settings {
		// Old kernels and sandboxes lack some options, whose defaults then have to do.
		if err := unix.SetsockoptInt(host, s.level, s.name, s.value); err != nil && !errors.Is(err, unix.ENOPROTOOPT) {
			return -1, socketException(errors.Join(err, unix.Close(host)))
		}
	}
	return n.Table.AdoptNonblocking(host), nil
}

func (n *Network) inetSocket(_ *vm.Thread, ipv6, stream, reuse, _ bool) (descriptor.FD, error) {
	family, kind := unix.AF_INET, unix.SOCK_STREAM
	var settings []setting
	if ipv6 {
		family, settings = unix.AF_INET6, append(settings, setting{unix.IPPROTO_IPV6, unix.IPV6_V6ONLY, 0})
	}
	if reuse {
		settings = append(settings, setting{unix.SOL_SOCKET, unix.SO_REUSEADDR, 1})
	}
	if !stream {
		kind, settings = unix.SOCK_DGRAM, append(settings, setting{unix.IPPROTO_IP, unix.IP_MULTICAST_ALL, 0})
	}
	return n.socket(family, kind, settings...)
}

// connect gives 1 or an IOStatus.
func (n *Network) connect(t *vm.Thread, socket heap.Ref, to unix.Sockaddr) (int32, error) {
	fd := bridge.Number(t, socket)
	const backlogRetry = time.Millisecond
	connected, err := bridge.Outside(t, func() (int, error) {
		for {
			switch err := unix.Connect(int(fd), to); {
			case errors.Is(err, unix.EAGAIN) && n.Table.Blocking(fd): // a Unix-domain listener is full, and no event tells of room
				if err := n.Table.Sleep(bridge.Caller(t), backlogRetry); err != nil {
					return 0, err
				}
			case !errors.Is(err, unix.EINPROGRESS):
				return 1, err
			case !n.Table.Blocking(fd):
				return 0, unix.EAGAIN
			default:
				_, err = finishConnecting(n.Table, bridge.Caller(t), fd, descriptor.Forever)
				return 1, err
			}
		}
	})
	return bridge.Status[int32](connected, err, socketException)
}

func finishConnecting(table *descriptor.Table, caller descriptor.Caller, fd descriptor.FD, timeout time.Duration) (done bool, err error) {
	happened, err := table.Poll(caller, fd, unix.POLLOUT, timeout)
	if happened == 0 {
		return false, err
	}
	if err = connectionError(int(fd)); err == nil && happened&unix.POLLHUP != 0 {
		err = unix.ENOTCONN
	}
	return err == nil, err
}

func connectionError(host int) error {
	errno, err := unix.GetsockoptInt(host, unix.SOL_SOCKET, unix.SO_ERROR)
	if err == nil && errno != 0 {
		return unix.Errno(errno)
	}
	return err
}

func (n *Network) pollConnect(t *vm.Thread, socket heap.Ref, timeout int64) (bool, error) {
	fd := bridge.Number(t, socket)
	done, err := bridge.Outside(t, func() (bool, error) { return finishConnecting(n.Table, bridge.Caller(t), fd, bridge.Millis(timeout)) })
	if errors.Is(err, unix.EINTR) {
		return false, nil
	}
	return done, socketException(err)
}

func (n *Network) poll(t *vm.Thread, socket heap.Ref, events int32, timeout int64) (int32, error) {
	fd := bridge.Number(t, socket)
	happened, err := bridge.Outside(t, func() (int16, error) {
		return n.Table.Poll(bridge.Caller(t), fd, int16(events), bridge.Millis(timeout))
	})
	if errors.Is(err, unix.EINTR) {
		return 0, nil
	}
	return int32(happened), socketException(err)
}

// acceptor makes an accept, which gives 1 or an IOStatus, and puts the peer's description in an array.
func (n *Network) acceptor(describe func(*vm.Thread, unix.Sockaddr) (heap.Ref, error)) func(*vm.Thread, heap.Ref, heap.Ref, heap.Ref) (int32, error) {
	return func(t *vm.Thread, listener, accepted, peers heap.Ref) (int32, error) {
		keptAccepted, keptPeers := t.Keep(accepted), t.Keep(peers)
		var peer unix.Sockaddr
		fd, err := bridge.Call(t, n.Table, listener, unix.POLLIN, func(listening int) (host int, err error) {
			if host, peer, err = unix.Accept4(listening, socketFlags); err == nil {
				return int(n.Table.AdoptNonblocking(host)), nil
			} else if errors.Is(err, unix.ECONNABORTED) {
				return 0, unix.EINTR // try the next one
			}
			return 0, err
		})
		if err != nil {
			return bridge.Status[int32](0, err, bridge.IOException)
		}
		vm.SetField(t, keptAccepted.Get(), "fd", descriptor.FD(fd))
		description, err := describe(t, peer)
		if err == nil {
			vm.SetElement(t, keptPeers.Get(), 0, description)
		}
		return 1, err
	}
}

func (n *Network) portFrom(ask func(int) (unix.Sockaddr, error)) func(*vm.Thread, heap.Ref) (int32, error) {
	return func(t *vm.Thread, socket heap.Ref) (int32, error) {
		address, err := ask(n.host(t, socket))
		return int32(endpointOf(address).Port()), socketException(err)
	}
}

func (n *Network) addressFrom(ask func(int) (unix.Sockaddr, error)) func(*vm.Thread, heap.Ref) (heap.Ref, error) {
	return func(t *vm.Thread, socket heap.Ref) (heap.Ref, error) {
		address, err := ask(n.host(t, socket))
		if err != nil {
			return heap.Null, socketException(err)
		}
		return inetAddress(build.Null, endpointOf(address).Addr())(t)
	}
}
