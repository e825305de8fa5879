package network

import (
	"cmp"
	"encoding/binary"
	"net/netip"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// An IPv6 address's zone is its scope id in decimal.
func scopeOf(address netip.Addr) uint32 {
	scope, _ := strconv.ParseUint(address.Zone(), 10, 32) // no zone is scope 0
	return uint32(scope)
}

func withScope(address netip.Addr, scope uint32) netip.Addr {
	if scope == 0 {
		return address
	}
	return address.WithZone(strconv.FormatUint(uint64(scope), 10))
}

// addressIn reads an InetAddress.
func addressIn(t *vm.Thread, object heap.Ref) netip.Addr {
	const ipv4 = 1 // InetAddress.IPv4
	if holder := vm.Field[heap.Ref](t, object, "holder"); vm.Field[int32](t, holder, "family") == ipv4 {
		return netip.AddrFrom4(bytesOf(vm.Field[int32](t, holder, "address")))
	}
	holder := vm.Field[heap.Ref](t, object, "holder6")
	return withScope(addressInArray(t, vm.Field[heap.Ref](t, holder, "ipaddress")), uint32(vm.Field[int32](t, holder, "scope_id")))
}

func addressInArray(t *vm.Thread, array heap.Ref) netip.Addr {
	address, _ := netip.AddrFromSlice(t.Bytes(array)) // the library has checked the length
	return address
}

func bytesOf(ipv4 int32) (address [4]byte) {
	binary.BigEndian.PutUint32(address[:], uint32(ipv4))
	return address
}

// inetAddress makes an InetAddress. The host's name may be null.
func inetAddress(hostName build.Maker, address netip.Addr) build.Maker {
	if address = address.Unmap(); address.Is4() {
		return build.New("java/net/Inet4Address", "(Ljava/lang/String;I)V", build.Ref(hostName), build.Bits(int32(binary.BigEndian.Uint32(address.AsSlice()))))
	}
	const noScope = -1
	return build.New("java/net/Inet6Address", "(Ljava/lang/String;[BI)V",
		build.Ref(hostName), build.Ref(build.Bytes(address.AsSlice())), build.Bits(cmp.Or(int32(scopeOf(address)), noScope)))
}

// socketAddress is the form of an InetAddress and a port for an IPv6 socket, or for an IPv4 one.
func socketAddress(t *vm.Thread, ipv6 bool, object heap.Ref, port int32) (unix.Sockaddr, error) {
	switch address := addressIn(t, object); {
	case ipv6 && address.IsUnspecified():
		return &unix.SockaddrInet6{Port: int(port)}, nil
	case ipv6:
		return &unix.SockaddrInet6{Port: int(port), Addr: address.As16(), ZoneId: scopeOf(address)}, nil
	case address.Is4():
		return &unix.SockaddrInet4{Port: int(port), Addr: address.As4()}, nil
	}
	return nil, vm.Throw("java/net/SocketException", "Protocol family unavailable")
}

func sockaddrOf(endpoint netip.AddrPort) unix.Sockaddr {
	address, port := endpoint.Addr(), int(endpoint.Port())
	if address.Is4() {
		return &unix.SockaddrInet4{Port: port, Addr: address.As4()}
	}
	return &unix.SockaddrInet6{Port: port, Addr: address.As16(), ZoneId: scopeOf(address)}
}

func endpointOf(address unix.Sockaddr) netip.AddrPort {
	switch a := address.(type) {
	case *unix.SockaddrInet4:
		return netip.AddrPortFrom(netip.AddrFrom4(a.Addr), uint16(a.Port))
	case *unix.SockaddrInet6:
		return netip.AddrPortFrom(withScope(netip.AddrFrom16(a.Addr), a.ZoneId), uint16(a.Port))
	}
	return netip.AddrPortFrom(netip.IPv4Unspecified(), 0)
}

func newSocketAddress(t *vm.Thread, from unix.Sockaddr) (heap.Ref, error) {
	endpoint := endpointOf(from)
	return build.New("java/net/InetSocketAddress", "(Ljava/net/InetAddress;I)V",
		build.Ref(inetAddress(build.Null, endpoint.Addr())), build.Bits(int32(endpoint.Port())))(t)
}

// socketAddressNatives describe struct sockaddr, which datagram channels fill in themselves.
func socketAddressNatives() []vm.Native {
	var v4 unix.RawSockaddrInet4
	var v6 unix.RawSockaddrInet6
	fact := func(name string, value uintptr) vm.Native { return vm.Constant(name, int32(value)) }
	return []vm.Native{
		fact("AFINET", unix.AF_INET),
		fact("AFINET6", unix.AF_INET6),
		fact("sizeofSockAddr4", unix.SizeofSockaddrInet4),
		fact("sizeofSockAddr6", unix.SizeofSockaddrInet6),
		fact("sizeofFamily", unsafe.Sizeof(v4.Family)),
		fact("offsetFamily", unsafe.Offsetof(v4.Family)),
		fact("offsetSin4Port", unsafe.Offsetof(v4.Port)),
		fact("offsetSin4Addr", unsafe.Offsetof(v4.Addr)),
		fact("offsetSin6Port", unsafe.Offsetof(v6.Port)),
		fact("offsetSin6Addr", unsafe.Offsetof(v6.Addr)),
		fact("offsetSin6ScopeId", unsafe.Offsetof(v6.Scope_id)),
		fact("offsetSin6FlowInfo", unsafe.Offsetof(v6.Flowinfo)),
	}
}
