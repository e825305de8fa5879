package network

import (
	"cmp"
	"errors"
	"math"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (n *Network) optionNatives() []vm.Native {
	return []vm.Native{
		vm.Func4("getIntOption0", func(t *vm.Thread, socket heap.Ref, _ bool, level, name int32) (int32, error) {
			return getOption(n.host(t, socket), int(level), int(name))
		}),
		vm.Proc6("setIntOption0", func(t *vm.Thread, socket heap.Ref, _ bool, level, name, value int32, _ bool) error {
			return setOption(n.host(t, socket), int(level), int(name), value)
		}),
	}
}

func optionException(err error) error { return bridge.Exception("java/net/SocketException", err) }

func getOption(host, level, name int) (int32, error) {
	if level == unix.SOL_SOCKET && name == unix.SO_LINGER {
		linger, err := unix.GetsockoptLinger(host, level, name)
		if err != nil || linger.Onoff == 0 {
			return -1, optionException(err)
		}
		return linger.Linger, nil
	}
	value, err := unix.GetsockoptInt(host, level, name)
	if level == unix.SOL_SOCKET && (name == unix.SO_SNDBUF || name == unix.SO_RCVBUF) {
		value /= 2 // Linux doubles what was set, for its own bookkeeping
	}
	return int32(value), optionException(err)
}

func setOption(host, level, name int, value int32) error {
	if level == unix.SOL_SOCKET && name == unix.SO_LINGER {
		var linger unix.Linger
		if value >= 0 {
			linger = unix.Linger{Onoff: 1, Linger: value}
		}
		return optionException(unix.SetsockoptLinger(host, level, name, &linger))
	}
	return optionException(unix.SetsockoptInt(host, level, name, int(value)))
}

func extendedOptionNatives() []vm.Native {
	getter := func(native string, level, name int) vm.Native {
		return vm.Func1(native, func(_ *vm.Thread, fd descriptor.FD) (int32, error) { return getOption(int(fd), level, name) })
	}
	setter := func(native string, name int) vm.Native {
		return vm.Proc2(native, func(_ *vm.Thread, fd descriptor.FD, value int32) error {
			return setOption(int(fd), unix.IPPROTO_TCP, name, value)
		})
	}
	return []vm.Native{
		supported("keepAliveOptionsSupported0", unix.IPPROTO_TCP, unix.TCP_KEEPIDLE),
		supported("quickAckSupported0", unix.IPPROTO_TCP, unix.TCP_QUICKACK),
		supported("incomingNapiIdSupported0", unix.SOL_SOCKET, unix.SO_INCOMING_NAPI_ID),
		getter("getTcpKeepAliveProbes0", unix.IPPROTO_TCP, unix.TCP_KEEPCNT),
		getter("getTcpKeepAliveTime0", unix.IPPROTO_TCP, unix.TCP_KEEPIDLE),
		getter("getTcpKeepAliveIntvl0", unix.IPPROTO_TCP, unix.TCP_KEEPINTVL),
		getter("getIncomingNapiId0", unix.SOL_SOCKET, unix.SO_INCOMING_NAPI_ID),
		setter("setTcpKeepAliveProbes0", unix.TCP_KEEPCNT),
		setter("setTcpKeepAliveTime0", unix.TCP_KEEPIDLE),
		setter("setTcpKeepAliveIntvl0", unix.TCP_KEEPINTVL),
		vm.Func1("getQuickAck0", func(_ *vm.Thread, fd descriptor.FD) (bool, error) {
			value, err := getOption(int(fd), unix.IPPROTO_TCP, unix.TCP_QUICKACK)
			return value != 0, err
		}),
		vm.Proc2("setQuickAck0", func(_ *vm.Thread, fd descriptor.FD, on bool) error {
			return setOption(int(fd), unix.IPPROTO_TCP, unix.TCP_QUICKACK, int32(vm.Bits(on)))
		}),
		vm.Func2("getIpDontFragment0", func(_ *vm.Thread, fd descriptor.FD, ipv6 bool) (bool, error) {
			level, name := unix.IPPROTO_IP, unix.IP_MTU_DISCOVER
			if ipv6 {
				level, name = unix.IPPROTO_IPV6, unix.IPV6_MTU_DISCOVER
			}
			value, err := getOption(int(fd), level, name)
			return value == unix.IP_PMTUDISC_DO, err
		}),
		vm.Proc3("setIpDontFragment0", forbidFragments),
		vm.Func1("getSoPeerCred0", func(_ *vm.Thread, fd descriptor.FD) (int64, error) {
			peer, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
			if err == nil && peer.Uid == math.MaxUint32 {
				err = unix.ENOTCONN
			}
			if err != nil {
				return -1, optionException(err)
			}
			return int64(peer.Uid)<<32 | int64(peer.Gid), nil
		}),
	}
}

func forbidFragments(_ *vm.Thread, fd descriptor.FD, on, ipv6 bool) (err error) {
	value := int32(unix.IP_PMTUDISC_DONT)
	if on {
		value = unix.IP_PMTUDISC_DO
	}
	if ipv6 {
		err = setOption(int(fd), unix.IPPROTO_IPV6, unix.IPV6_MTU_DISCOVER, value)
	}
	return cmp.Or(err, setOption(int(fd), unix.IPPROTO_IP, unix.IP_MTU_DISCOVER, value))
}

// supported declares a native that asks the kernel whether a TCP socket has an option.
func supported(native string, level, name int) vm.Native {
	return vm.Func0(native, func(*vm.Thread) (bool, error) {
		host, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|socketFlags, 0)
		if err != nil {
			return false, nil
		}
		_, err = unix.GetsockoptInt(host, level, name)
		return errors.Join(err, unix.Close(host)) == nil, nil
	})
}
