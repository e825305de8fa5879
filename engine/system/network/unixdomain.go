package network

import (
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (n *Network) unixDomainNatives() []vm.Native {
	return []vm.Native{
		vm.Constant("init", true),
		vm.Func0("socket0", func(*vm.Thread) (descriptor.FD, error) { return n.socket(unix.AF_UNIX, unix.SOCK_STREAM) }),
		vm.Proc2("bind0", func(t *vm.Thread, socket, path heap.Ref) error {
			to, err := unixAddress(t, path)
			if err != nil {
				return err
			}
			host := n.host(t, socket)
			return socketException(bridge.Syscall(t, func() error { return unix.Bind(host, to) }))
		}),
		vm.Func2("connect0", func(t *vm.Thread, socket, path heap.Ref) (int32, error) {
			to, err := unixAddress(t, path)
			if err != nil {
				return 0, err
			}
			return n.connect(t, socket, to)
		}),
		vm.Func3("accept0", n.acceptor(newSocketPath)),
		vm.Func1("localAddress0", func(t *vm.Thread, socket heap.Ref) (heap.Ref, error) {
			address, err := unix.Getsockname(n.host(t, socket))
			if err != nil {
				return heap.Null, socketException(err)
			}
			return newSocketPath(t, address)
		}),
	}
}

func unixAddress(t *vm.Thread, path heap.Ref) (unix.Sockaddr, error) {
	name := string(t.Bytes(path))
	if len(name)+1 >= len(unix.RawSockaddrUnix{}.Path) {
		return nil, vm.Throw("java/net/SocketException", "Unix domain path too long")
	}
	if strings.HasPrefix(name, "@") {
		name = "./" + name // to Go, but not to Java, "@" starts an abstract name
	}
	return &unix.SockaddrUnix{Name: name}, nil
}

// newSocketPath is empty for a socket that has no file.
func newSocketPath(t *vm.Thread, address unix.Sockaddr) (heap.Ref, error) {
	if a, ok := address.(*unix.SockaddrUnix); ok && !strings.HasPrefix(a.Name, "@") {
		return t.NewBytes([]byte(a.Name))
	}
	return t.NewBytes(nil)
}
