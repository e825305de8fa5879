package network

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"net/netip"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const echoPort = 7

// probe is one InetAddress.isReachable: an ICMP echo if the process may send one, and otherwise a TCP connection.
type probe struct {
	table    *descriptor.Table
	caller   descriptor.Caller
	to       netip.AddrPort
	from     netip.Addr // or none
	hops     int        // or zero
	deadline time.Time
}

// icmp is what differs between the two families.
type icmp struct {
	family, protocol, level, hopLimit int
	request, reply                    byte
}

func (p *probe) icmp() icmp {
	if p.to.Addr().Is4() {
		return icmp{unix.AF_INET, unix.IPPROTO_ICMP, unix.IPPROTO_IP, unix.IP_TTL, 8, 0}
	}
	return icmp{unix.AF_INET6, unix.IPPROTO_ICMPV6, unix.IPPROTO_IPV6, unix.IPV6_UNICAST_HOPS, 128, 129}
}

func (n *Network) isReachable4(t *vm.Thread, this, to heap.Ref, timeout int32, from heap.Ref, hops int32) (bool, error) {
	return n.isReachable6(t, this, to, 0, timeout, from, hops, 0)
}

func (n *Network) isReachable6(t *vm.Thread, _, to heap.Ref, scope, timeout int32, from heap.Ref, hops, fromScope int32) (bool, error) {
	p := probe{
		table: n.Table, caller: bridge.Caller(t), hops: int(hops), deadline: time.Now().Add(bridge.Millis(timeout)),
		to: netip.AddrPortFrom(withScope(addressInArray(t, to), uint32(max(scope, 0))), echoPort),
	}
	if from != heap.Null {
		p.from = withScope(addressInArray(t, from), uint32(max(fromScope, 0)))
	}
	reached, err := bridge.Outside(t, p.run)
	return reached, socketException(err)
}

func (p *probe) run() (bool, error) {
	icmp := p.icmp()
	for _, kind := range [...]int{unix.SOCK_DGRAM, unix.SOCK_RAW} {
		if host, err := unix.Socket(icmp.family, kind|socketFlags, icmp.protocol); err == nil {
			return p.through(host, p.ping)
		}
	}
	return p.byTCP()
}

func (p *probe) byTCP() (bool, error) {
	host, err := unix.Socket(p.icmp().family, unix.SOCK_STREAM|socketFlags, 0)
	if err != nil {
		return false, err
	}
	return p.through(host, func(fd descriptor.FD) (bool, error) { return finishConnecting(p.table, p.caller, fd, p.left()) })
}

// through connects a socket, awaits the host's answer and closes it.
func (p *probe) through(host int, await func(descriptor.FD) (bool, error)) (reached bool, err error) {
	fd := p.table.AdoptNonblocking(host)
	defer func() { err = errors.Join(err, p.table.Release(fd)) }()
	if icmp := p.icmp(); p.hops > 0 {
		err = unix.SetsockoptInt(host, icmp.level, icmp.hopLimit, p.hops)
	}
	if err == nil && p.from.IsValid() {
		err = unix.Bind(host, sockaddrOf(netip.AddrPortFrom(p.from, 0)))
	}
	if err != nil {
		return false, err
	}
	if err = unix.Connect(host, sockaddrOf(p.to)); err == nil || errors.Is(err, unix.EINPROGRESS) {
		reached, err = await(fd)
	}
	// A refusal is an answer too. Any other failure is the network's, and means no.
	return reached || errors.Is(err, unix.ECONNREFUSED), nil
}

func (p *probe) left() time.Duration { return max(time.Until(p.deadline), 0) }

// ping sends a request each second, until one is answered or the time is up.
func (p *probe) ping(fd descriptor.FD) (bool, error) {
	const header = 8
	icmp := p.icmp()
	request := append([]byte{icmp.request, header - 1: 0}, rand.Text()[:16]...)
	binary.BigEndian.PutUint16(request[2:], internetChecksum(request)) // the kernel replaces it, except on a raw IPv4 socket
	var packet [256]byte
	for resend := time.Now(); ; {
		if time.Until(resend) <= 0 {
			if _, err := unix.Write(int(fd), request); err != nil {
				return false, err
			}
			resend = time.Now().Add(time.Second)
		}
		if _, err := p.table.Poll(p.caller, fd, unix.POLLIN, min(p.left(), max(time.Until(resend), 0))); err != nil {
			return false, err
		}
		for {
			// A raw socket gets all the host's ICMP packets, with IPv4's header in front.
			n, err := unix.Read(int(fd), packet[:])
			if err != nil {
				break
			}
			if reply := packet[max(n-len(request), 0):n]; bytes.HasSuffix(reply, request[header:]) && reply[0] == icmp.reply {
				return true, nil
			}
		}
		if p.left() == 0 {
			return false, nil
		}
	}
}

// internetChecksum is RFC 1071's, for an even number of bytes.
func internetChecksum(data []byte) uint16 {
	var sum uint32
	for ; len(data) > 0; data = data[2:] {
		sum += uint32(binary.BigEndian.Uint16(data))
		sum = sum&0xffff + sum>>16
	}
	return ^uint16(sum)
}
