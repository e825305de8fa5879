package network

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// resolverNatives use Go's resolver, which reads /etc/hosts and /etc/resolv.conf. The family is "ip4" or "ip".
func resolverNatives(family string) []vm.Native {
	return []vm.Native{
		vm.Func1("getLocalHostName", func(t *vm.Thread, _ heap.Ref) (heap.Ref, error) { return t.NewString(hostName()) }),
		vm.Func2("lookupAllHostAddr", func(t *vm.Thread, _, host heap.Ref) (heap.Ref, error) {
			kept := t.Keep(host)
			preferIPv6, err := property(t, "java.net.preferIPv6Addresses")
			if err != nil {
				return heap.Null, err
			}
			order := map[string]int32{"system": 0, "true": ipv6First, "": ipv4First, "false": ipv4First}[strings.ToLower(preferIPv6)]
			return lookUp(t, family, kept.Get(), order)
		}),
		vm.Func3("lookupAllHostAddr", func(t *vm.Thread, _, host heap.Ref, policy int32) (heap.Ref, error) {
			return lookUp(t, [...]string{"ip", wantsIPv4: "ip4", wantsIPv6: "ip6", "ip"}[policy&(wantsIPv4|wantsIPv6)], host, policy)
		}),
		vm.Func2("getHostByAddr", nameOf),
	}
}

func hostName() string {
	if name, err := os.Hostname(); err == nil {
		return name
	}
	return "localhost"
}

func domainOf(host string) string {
	_, domain, _ := strings.Cut(host, ".")
	return domain
}

// The bits of a LookupPolicy.
const (
	wantsIPv4 = 1 << iota
	wantsIPv6
	ipv4First
	ipv6First
)

const unknownHost = "java/net/UnknownHostException"

func lookUp(t *vm.Thread, family string, host heap.Ref, policy int32) (heap.Ref, error) {
	name, kept := t.Text(host), t.Keep(host)
	addresses, err := bridge.Outside(t, func() ([]netip.Addr, error) {
		return net.DefaultResolver.LookupNetIP(context.Background(), family, name)
	})
	if failure, ok := errors.AsType[*net.DNSError](err); ok && !failure.IsNotFound {
		return heap.Null, vm.Throw(unknownHost, "%s: Temporary failure in name resolution", name)
	} else if err != nil {
		return heap.Null, vm.Throw(unknownHost, "%s: Name or service not known", name)
	}
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int {
		switch shorterFirst := a.Unmap().BitLen() - b.Unmap().BitLen(); {
		case policy&ipv4First != 0:
			return shorterFirst
		case policy&ipv6First != 0:
			return -shorterFirst
		}
		return 0
	})
	return build.Array("java/net/InetAddress", slices.Compact(addresses), func(address netip.Addr) build.Maker {
		return inetAddress(build.Kept(kept), address)
	})(t)
}

func nameOf(t *vm.Thread, _, array heap.Ref) (heap.Ref, error) {
	address := addressInArray(t, array)
	names, _ := bridge.Outside(t, func() ([]string, error) { return net.LookupAddr(address.String()) }) // Java is told no reason
	if len(names) == 0 {
		return heap.Null, vm.Throw(unknownHost, "")
	}
	return t.NewString(strings.TrimSuffix(names[0], "."))
}
