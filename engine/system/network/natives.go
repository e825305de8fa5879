// Package network holds the natives for sockets, host names and network interfaces,
// which are spread over sun.nio.ch, java.net and jdk.net.
package network

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Network is the sockets of one VM.
type Network struct{ Table *descriptor.Table }

// Natives lists the natives of a class.
func (n *Network) Natives(class string) []vm.Native {
	switch class {
	case "sun/nio/ch/Net":
		return slices.Concat(platformNatives(), n.socketNatives(), n.optionNatives(), n.multicastNatives())
	case "sun/nio/ch/UnixDomainSockets":
		return n.unixDomainNatives()
	case "sun/nio/ch/DatagramChannelImpl":
		return n.datagramNatives()
	case "sun/nio/ch/NativeSocketAddress":
		return socketAddressNatives()
	case "sun/nio/ch/UnixAsynchronousSocketChannelImpl":
		return []vm.Native{vm.Proc1("checkConnect", func(_ *vm.Thread, fd descriptor.FD) error {
			return socketException(connectionError(int(fd)))
		})}
	case "sun/nio/ch/InheritedChannel":
		return n.inheritedNatives()
	case "jdk/net/LinuxSocketOptions":
		return extendedOptionNatives()
	case "java/net/InetAddress":
		return []vm.Native{vm.Nothing("init"), vm.Func0("isIPv4Available", hasIPv4)}
	case "java/net/Inet4Address", "java/net/Inet6Address", "java/net/DatagramPacket":
		return []vm.Native{vm.Nothing("init")}
	case "java/net/InetAddressImplFactory":
		return []vm.Native{vm.Func0("isIPv6Supported", useIPv6)}
	case "java/net/Inet4AddressImpl":
		return append(resolverNatives("ip4"), vm.Func5("isReachable0", n.isReachable4))
	case "java/net/Inet6AddressImpl":
		return append(resolverNatives("ip"), vm.Func7("isReachable0", n.isReachable6))
	case "sun/net/dns/ResolverConfigurationImpl":
		return []vm.Native{vm.Func0("fallbackDomain0", func(t *vm.Thread) (heap.Ref, error) { return build.Symbol(domainOf(hostName()))(t) })}
	case "sun/net/PortConfig":
		return []vm.Native{vm.Func0("getLower0", ephemeralPort(0)), vm.Func0("getUpper0", ephemeralPort(1))}
	case "sun/net/spi/DefaultProxySelector":
		return []vm.Native{vm.Constant("init", false)} // the desktop's proxy settings are out of reach
	case "java/net/NetworkInterface":
		return interfaceNatives()
	}
	return nil
}

func (n *Network) host(t *vm.Thread, socket heap.Ref) int {
	return n.Table.Host(bridge.Number(t, socket))
}

// socketException chooses the class by the errno. It is nil if err is.
func socketException(err error) error {
	class := "java/net/SocketException"
	switch bridge.Errno(err) {
	case unix.EPROTO:
		class = "java/net/ProtocolException"
	case unix.ECONNREFUSED, unix.ETIMEDOUT, unix.ENOTCONN:
		class = "java/net/ConnectException"
	case unix.EHOSTUNREACH:
		class = "java/net/NoRouteToHostException"
	case unix.EADDRINUSE, unix.EADDRNOTAVAIL, unix.EACCES:
		class = "java/net/BindException"
	}
	return bridge.Exception(class, err)
}

// property reads a system property. It is a safepoint.
func property(t *vm.Thread, name string) (string, error) {
	// System.getProperty would ask the security manager.
	value, err := build.Call("getProperty", "(Ljava/lang/String;)Ljava/lang/String;",
		build.Ref(build.Static("java/lang/System", "props")), build.Ref(build.String(name)))(t)
	if err != nil {
		return "", err
	}
	return t.Text(value), nil
}

// useIPv6 reports whether the machine has an IPv6 address, and the program has not opted out.
func useIPv6(t *vm.Thread) (bool, error) {
	if only4, err := property(t, "java.net.preferIPv4Stack"); err != nil || strings.EqualFold(only4, "true") {
		return false, err
	}
	addresses, err := os.ReadFile("/proc/net/if_inet6")
	return err == nil && len(addresses) > 0, nil
}

func hasIPv4(*vm.Thread) (bool, error) {
	host, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|socketFlags, 0)
	return err == nil && unix.Close(host) == nil, nil
}

// ephemeralPort reads an end of the kernel's range. Given -1, the library uses its defaults.
func ephemeralPort(end int) func(*vm.Thread) (int32, error) {
	return func(*vm.Thread) (int32, error) {
		text, _ := os.ReadFile("/proc/sys/net/ipv4/ip_local_port_range")
		if ends := strings.Fields(string(text)); len(ends) == 2 {
			port, err := strconv.Atoi(ends[end])
			return int32(port), err
		}
		return -1, nil
	}
}
